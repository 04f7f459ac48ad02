"""Crises, escalation, ceasefire offers that are attacked or lapse, and side actors' requests."""

from collections.abc import Iterator
from math import inf

from conflict_tui.conflict2026.newspaper.week_facts import SIGNIFICANT, WeekFacts
from conflict_tui.conflict2026.newspaper.writer import Item, Subject, as_written, subject
from conflict_tui.conflict2026.rules.escalation import band_at, entry_price
from conflict_tui.conflict2026.rules.events import CrisisRolled, RequestJudged
from conflict_tui.conflict2026.rules.requests import request_result
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Asked
from conflict_tui.conflict2026.rules.tables import CIVILIAN_DEATHS
from conflict_tui.conflict2026.text import names

_EASING = 12
"""The fall in one week that is news, even within a band."""
_UNNAMED_STEPS = ("rising_", "grave_", "peak_")
"""The stories for each third of the scale, in a scenario that names no bands."""


def crisis_items(week: WeekFacts) -> Iterator[Item]:
    """This week's crisis, which leads and has no figures, or else what has come of last week's."""
    if (roll := week.crisis or week.last_crisis) is None:
        return
    crisis = week.scenario.crises[roll.crisis or ""]
    side, own = roll.side or "", f"crisis_{roll.crisis}"
    grade = week.scenario.rules.crisis_grades[roll.grade or ""].name
    facts = {"kind": crisis.name, "area": crisis.area, "grade": grade}
    if week.crisis:
        cause = _cause(week, roll, deadly=crisis.needs_hit or roll.crisis == CIVILIAN_DEATHS)
        about = week.about(side, own, "crisis", cause=cause, **facts)
        lines = about.report("", f"{about.facts['side']}: {crisis.name}")
        lines.append(about.line("cause", cause and f"The cause was {cause}."))
        lines.append(about.line("damage", f"The damage to {crisis.area} is {grade}."))
        yield Item(lines, side, inf, "crisis", side)
    elif not week.final:
        lines = week.about(side, own, **facts).report("after_")
        yield Item(lines, side, SIGNIFICANT * 0.99, "crisis")


def _cause(week: WeekFacts, roll: CrisisRolled, *, deadly: bool) -> str:
    """The order to blame, as a noun. Empty if none was drawn, or it cannot have done the harm."""
    suspects = [
        each
        for each in week.results
        if (each.actor, each.action) == (roll.cause_actor, roll.cause_action)
        if not deadly
        or (each.success and week.scenario.action_of(each.actor, each.action).bombards)
    ]
    worst = max(suspects, key=lambda result: (result.risk, week.weight(result)), default=None)
    return names.order_phrase(week.scenario, worst) if worst else ""


def escalation_items(week: WeekFacts) -> Iterator[Item]:
    if not week.final:
        rises = list(_band_entered(week) if week.scenario.bands else _step_reached(week))
        yield from rises or _easing(week)
        yield from _offers(week)


def _band_entered(week: WeekFacts) -> Iterator[Item]:
    """The band that was entered and still holds, by whose order, and what that side paid."""
    scenario, reached = week.scenario, band_at(week.scenario, week.board.escalation)
    entries = [each for each in week.results if each.entered[-1:] == (reached,)]
    for result in sorted(entries, key=lambda each: each.actor == each.side)[-1:]:
        key, side, cause = result.entered[-1], result.side, names.order_phrase(scenario, result)
        band, again = scenario.bands[key], f"band {key}" in week.milestones
        week.milestones[f"band {key}"] = 1
        paid = entry_price(scenario, side, key) if result.actor == side else []
        price = names.things_changed(scenario, paid)
        about = week.about(side, f"band_{key}", "band", band=band.name, cause=cause, price=price)
        plain = f"Escalation reaches {band.name}"
        lines = about.report("again_" if again else "", plain, band.summary)
        lines += [about.line("cause", f"The line was crossed by {cause}."), about.line("price")]
        weight = 4 if again else 10 + 4 * list(scenario.bands).index(key)
        yield Item(lines, side, weight, "escalation")


def _step_reached(week: WeekFacts) -> Iterator[Item]:
    steps, top = len(_UNNAMED_STEPS), week.scenario.rules.max_escalation
    highest = week.milestones.setdefault("escalation", week.before.escalation * steps // top)
    if (step := week.board.escalation * steps // top) > highest:
        week.milestones["escalation"] = step
        lines = subject("escalation").report(_UNNAMED_STEPS[step - 1])
        yield Item(lines, None, 3 + 2 * step, "tide")


def _easing(week: WeekFacts) -> Iterator[Item]:
    scenario, before, now = week.scenario, week.before.escalation, week.board.escalation
    left_band = now < before and band_at(scenario, now) != band_at(scenario, before)
    if left_band or before - now >= _EASING:
        yield Item(subject("escalation").report("easing_"), None, 6 if left_band else 3, "tide")


def _offers(week: WeekFacts) -> Iterator[Item]:
    for side, nation in week.board.nations.items():
        if breach := next((e for e in week.results if e.breached and e.side != side), None):
            cause = names.order_phrase(week.scenario, breach)
            about = week.about(breach.side, "breach", cause=cause)
            headline = f"{about.facts['side']} attacks despite a ceasefire offer"
            lines = about.report("", headline, f"{cause} went ahead while the offer stood.")
            lines.append(about.line("stands" if nation.offers_ceasefire else "withdrawn"))
            yield Item(lines, breach.side, 15, "ceasefire")
        elif week.before.nations[side].offers_ceasefire and not nation.offers_ceasefire:
            yield Item(week.about(side, "ceasefire").report("lapsed_"), side, 7, "political")


def request_item(scenario: Scenario, asked: Asked) -> Item:
    about, request = _about_request(scenario, asked), scenario.requests[asked.request]
    headline = about.line("headline", f"A request to {about.facts['side']}: {request.name}")
    return Item([headline, as_written(request.summary), about.line("terms")], asked.side)


def answer_items(week: WeekFacts) -> Iterator[Item]:
    for judged in (each for each in week.events if isinstance(each, RequestJudged)):
        about = _about_request(week.scenario, judged.asked)
        prefix, verb = ("heeded_", "heeds") if judged.heeded else ("refused_", "refuses")
        plain = f"{about.facts['side']} {verb} the request “{about.facts['request']}”"
        lines = about.report(prefix, plain, f"{plain}.")
        lines.append(about.line("reward" if judged.heeded else "price"))
        yield Item(lines, judged.asked.side, 9, "request")


def _about_request(scenario: Scenario, asked: Asked) -> Subject:
    request = scenario.requests[asked.request]
    return subject(
        "request",
        **names.side_facts(scenario, asked.side),
        actor=names.name(scenario, request.actor),
        request=request.name,
        reward=names.things_changed(scenario, request_result(scenario, asked, heeded=True)),
        price=names.things_changed(scenario, request_result(scenario, asked, heeded=False)),
    )
