"""A crisis as the lead story: its kind, side, area, grade and cause, and no figures."""

from collections.abc import Iterator
from math import inf

from conflict_tui.conflict2026.newspaper.stories import Item, Line, only, report
from conflict_tui.conflict2026.newspaper.week_facts import WeekFacts
from conflict_tui.conflict2026.newspaper.weights import SIGNIFICANT
from conflict_tui.conflict2026.rules.events import CrisisRolled
from conflict_tui.conflict2026.rules.tables import CIVILIAN_DEATHS
from conflict_tui.conflict2026.text import names
from conflict_tui.conflict2026.text.placeholders import Name


def crisis_items(week: WeekFacts) -> Iterator[Item]:
    """This week's crisis, or else what has come of last week's."""
    if roll := week.crisis:
        facts, sources = _facts(week, roll), only(f"crisis_{roll.crisis}", "crisis")
        facts["cause"] = cause = _cause(week, roll)
        headline, body = report(sources, "", facts, f"{facts['side']}: {facts['kind']}")
        sentences = (
            body,
            Line(sources, "cause", facts, f"The cause was {cause}." if cause else ""),
            Line(sources, "damage", facts, f"The damage to {facts['area']} is {facts['grade']}."),
        )
        yield Item(inf, "crisis", roll.side or "", roll.side, headline, sentences)
    elif (roll := week.last_crisis) and not week.final:
        headline, body = report(only(f"crisis_{roll.crisis}"), "after_", _facts(week, roll))
        yield Item(SIGNIFICANT * 0.99, "crisis", "", roll.side, headline, (body,))


def _facts(week: WeekFacts, roll: CrisisRolled) -> dict[str, str | Name]:
    scenario, crisis = week.scenario, week.scenario.crises[roll.crisis or ""]
    return {
        **names.side_facts(scenario, roll.side or ""),
        "kind": crisis.name,
        "area": crisis.area,
        "grade": scenario.rules.crisis_grades[roll.grade or ""].name,
    }


def _cause(week: WeekFacts, roll: CrisisRolled) -> str:
    """The order to blame, as a noun. Empty if none was drawn, or it cannot have done the harm."""
    deadly = roll.crisis == CIVILIAN_DEATHS or week.scenario.crises[roll.crisis or ""].needs_hit
    suspects = [
        result
        for result in week.results
        if (result.actor, result.action) == (roll.cause_actor, roll.cause_action)
        and (
            not deadly
            or (result.success and week.scenario.action_of(result.actor, result.action).bombards)
        )
    ]
    worst = max(suspects, key=lambda result: (result.risk, week.weight(result)), default=None)
    return names.order_phrase(week.scenario, worst) if worst else ""
