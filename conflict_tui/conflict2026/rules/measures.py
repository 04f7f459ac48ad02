"""Amounts that read the board: where a measure looks, and what it counts there."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from conflict_tui.conflict2026.rules.arenas import controls
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Board
from conflict_tui.conflict2026.rules.tables import ENEMY, THIS_WEEK, WEEKLY_READINGS, Measure


class Probe(NamedTuple):
    """A measure, as one side reads it for one target."""

    measure: Measure
    kind: str
    """A table of a nation or the board, as in a Change; or "arenas", "staffing" or "week"."""
    side: str
    keys: tuple[str, ...]
    tallies: bool = False
    """Whether it counts the keys that are above 0. Otherwise it reads its only key."""


def probe(scenario: Scenario, measure: Measure, side: str, target: str | None = None) -> Probe:
    what, whose = measure.what, side if measure.of == "self" else ENEMY[side]
    site = measure.at or (target if target in scenario.sites else "")
    if (counter := scenario.lookups.counters.get(what)) and counter.site_kinds:
        sites = [site] if site else counter_sites(scenario, what)
        return Probe(measure, "counters", whose, tuple(f"{what}:{s}" for s in sites), not site)
    if what in WEEKLY_READINGS or what in scenario.actions:
        return Probe(measure, "counters", whose, (THIS_WEEK + what,))
    if what == "arenas":
        return Probe(measure, "arenas", whose, scenario.lookups.arenas, True)
    if what == "condition":
        return Probe(measure, "sites", "", (site,) if site else (), not site)
    if what in ("escalation", "week"):
        return Probe(measure, what, "", ("",))
    for kind, table in (
        ("indexes", scenario.indexes),
        ("stock", scenario.resources),
        ("buildings", scenario.buildings),
        ("relations", scenario.actors),
    ):
        if what in table:
            return Probe(measure, kind, whose, (what,))
    return Probe(measure, "counters", whose, (what,))


def present(kind: str, side: str, what: str) -> Probe:
    """Counts 1 or more while that one number is above 0."""
    return Probe(Measure(what), kind, side, (what,), kind == "arenas")


@lru_cache(maxsize=64)
def counter_sites(scenario: Scenario, counter: str) -> Sequence[str]:
    kinds = scenario.lookups.counters[counter].site_kinds
    return [key for key, site in scenario.sites.items() if site.kind in kinds]


def count(scenario: Scenario, board: Board, reading: Probe) -> int:
    measure, kind, side, keys, tallies = reading
    values = [_read(scenario, board, kind, side, key) for key in keys]
    value = sum([each > 0 for each in values]) if tallies else values[0]
    span = measure.under - value if measure.under else value - measure.over
    return min(max(0, span) // measure.each, measure.most)


def _read(scenario: Scenario, board: Board, kind: str, side: str, key: str) -> int:
    if kind == "arenas":
        return controls(scenario, board, side, key)
    if kind == "sites":
        return board.condition(key)
    if kind == "staffing":
        return len(board.nations[side].staffing.get(key, ()))
    number: int = getattr(board.nations[side], kind).get(key, 0) if side else getattr(board, kind)
    return number
