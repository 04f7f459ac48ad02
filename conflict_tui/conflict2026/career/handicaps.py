"""The career's handicaps: small changes to a scenario, each laid on top of those before it."""

from collections import Counter
from collections.abc import Mapping
from functools import cache

from attrs import frozen

from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import Signed
from conflict_tui.conflict2026.scenarios.changes import changed
from conflict_tui.core.errors import ConflictError
from conflict_tui.storage.files.locations import scenario_root
from conflict_tui.storage.files.problems import BadFile
from conflict_tui.storage.files.schema import read_file
from conflict_tui.storage.files.versions import FileFormat


@frozen
class Handicap:
    name: str
    summary: str
    add: Mapping[str, Signed]
    """By dotted key, in which `own` is the player's side and `enemy` the other."""


@frozen
class _File:
    handicaps: tuple[Handicap, ...]


@cache
def handicaps() -> tuple[Handicap, ...]:
    return read_file(_File, scenario_root() / "career" / "handicaps.toml", FileFormat()).handicaps


def handicapped(scenario: Scenario, side: str, number: int) -> Scenario:
    """With handicaps 1 to `number` on `side`."""
    if not number:
        return scenario
    sums: Counter[str] = Counter()
    for handicap in handicaps()[:number]:
        sums.update(handicap.add)
    try:
        return changed(scenario, sums, side)
    except BadFile as error:
        raise ConflictError(f"Handicap {number} does not fit this scenario: {error}") from None


def handicap_lines(number: int) -> list[str]:
    """All that is in force at that handicap, the latest first."""
    lines = [f"{n}. {each.name}: {each.summary}" for n, each in enumerate(handicaps()[:number], 1)]
    return lines[::-1]
