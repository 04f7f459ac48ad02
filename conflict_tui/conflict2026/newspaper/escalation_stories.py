"""Escalation rising into a band or easing, and ceasefire offers that are attacked or lapse."""

from collections.abc import Iterator

from conflict_tui.conflict2026.newspaper.stories import Item, Line, only, report
from conflict_tui.conflict2026.newspaper.week_facts import WeekFacts
from conflict_tui.conflict2026.rules.escalation import band_at, entry_price
from conflict_tui.conflict2026.rules.tables import ENEMY
from conflict_tui.conflict2026.text import names

_EASING = 12
"""The fall in one week that is news, even within a band."""
_UNNAMED_STEPS = ("rising_", "grave_", "peak_")
"""The stories for each third of the scale, in a scenario that names no bands."""


def escalation_items(week: WeekFacts) -> Iterator[Item]:
    if not week.final:
        rises = list(_band_entered(week) if week.scenario.bands else _step_reached(week))
        yield from rises or _easing(week)
        yield from _offers(week)


def _band_entered(week: WeekFacts) -> Iterator[Item]:
    """The band that was entered and still holds, by whose order, and what that side paid."""
    scenario = week.scenario
    reached = band_at(scenario, week.board.escalation)
    entries = [each for each in week.results if each.entered[-1:] == (reached,)]
    for result in sorted(entries, key=lambda each: each.actor == each.side)[-1:]:
        key, pays = result.entered[-1], result.actor == result.side
        band, price = scenario.bands[key], entry_price(scenario, result.side, key) if pays else []
        again = f"band {key}" in week.milestones
        week.milestones[f"band {key}"] = 1
        facts = {
            **names.side_facts(scenario, result.side),
            "band": band.name,
            "cause": names.order_phrase(scenario, result),
            "price": names.things_changed(scenario, price),
        }
        sources, prefix = only(f"band_{key}", "band"), "again_" if again else ""
        sentences = (
            Line(sources, f"{prefix}body", facts, band.summary),
            Line(sources, "cause", facts, f"The line was crossed by {facts['cause']}."),
            Line(sources, "price", facts),
        )
        headline = Line(sources, f"{prefix}headline", facts, f"Escalation reaches {band.name}")
        weight = 4 if again else 10 + 4 * list(scenario.bands).index(key)
        yield Item(weight, "escalation", "", result.side, headline, sentences)


def _step_reached(week: WeekFacts) -> Iterator[Item]:
    steps, top = len(_UNNAMED_STEPS), week.scenario.rules.max_escalation
    highest = week.milestones.setdefault("escalation", week.before.escalation * steps // top)
    if (step := week.board.escalation * steps // top) > highest:
        week.milestones["escalation"] = step
        headline, body = report(only("escalation"), _UNNAMED_STEPS[step - 1], {})
        yield Item(3 + 2 * step, "tide", "", None, headline, (body,))


def _easing(week: WeekFacts) -> Iterator[Item]:
    scenario, before, now = week.scenario, week.before.escalation, week.board.escalation
    left_band = now < before and band_at(scenario, now) != band_at(scenario, before)
    if left_band or before - now >= _EASING:
        headline, body = report(only("escalation"), "easing_", {})
        yield Item(6 if left_band else 3, "tide", "", None, headline, (body,))


def _offers(week: WeekFacts) -> Iterator[Item]:
    scenario = week.scenario
    for side, nation in week.board.nations.items():
        breaches = [each for each in week.results if each.breached and each.side == ENEMY[side]]
        if breaches:
            facts = {
                **names.side_facts(scenario, ENEMY[side]),
                "cause": names.order_phrase(scenario, breaches[0]),
            }
            sources = only("breach")
            plain = f"{facts['side']} attacks despite a ceasefire offer"
            sentences = (
                Line(sources, "body", facts, f"{facts['cause']} went ahead while the offer stood."),
                Line(sources, "stands" if nation.offers_ceasefire else "withdrawn", facts),
            )
            headline = Line(sources, "headline", facts, plain)
            yield Item(15, "ceasefire", "", ENEMY[side], headline, sentences)
        elif week.before.nations[side].offers_ceasefire and not nation.offers_ceasefire:
            headline, body = report(only("ceasefire"), "lapsed_", names.side_facts(scenario, side))
            yield Item(7, "political", "", side, headline, (body,))
