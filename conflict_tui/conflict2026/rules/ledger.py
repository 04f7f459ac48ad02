"""The one place where numbers on the board change, and where they are kept in range."""

from collections.abc import Iterable, Sequence
from types import MappingProxyType
from typing import Any

from attrs import evolve

from conflict_tui.conflict2026.rules.effects import Adjustment
from conflict_tui.conflict2026.rules.events import Change, ChangeKind
from conflict_tui.conflict2026.rules.measures import Probe, count
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Board, Nation
from conflict_tui.conflict2026.rules.tables import (
    BLOCKADE,
    IDLE,
    MAX_CONDITION,
    MAX_INDEX,
    MAX_RELATIONS,
)
from conflict_tui.conflict2026.rules.triggers import Clause
from conflict_tui.core.frozen import thaw

_NATIONAL: tuple[ChangeKind, ...] = (
    "indexes",
    "stock",
    "buildings",
    "specialists",
    "relations",
    "influence",
    "counters",
)
_SHARED: tuple[ChangeKind, ...] = ("strengths", "sites", "turns")
_CEILINGS = {
    "indexes": MAX_INDEX,
    "strengths": MAX_INDEX,
    "relations": MAX_RELATIONS,
    "sites": MAX_CONDITION,
}
# These tables leave out an entry that has its default value.
_DEFAULTS = {"counters": 0, "sites": MAX_CONDITION, "turns": 0}


def ceiling(scenario: Scenario, kind: str, what: str) -> int:
    """The most that a number on the board can be."""
    if kind == "counters":
        return scenario.counter_rule(what).cap
    if kind == "buildings":
        return scenario.buildings[what].max_level
    return scenario.rules.max_escalation if kind == "escalation" else _CEILINGS.get(kind, 10**9)


def renews(kind: str, what: str) -> bool:
    """Whether a new amount replaces a smaller one, as a second blockade does the first."""
    return kind == "counters" and (what == BLOCKADE or what.startswith(IDLE))


class Ledger:
    """A private copy of a board for one step to write on, noting each change.

    `board` shows every change at once. `close` hands it over, frozen for good.
    """

    def __init__(
        self, scenario: Scenario, board: Board, kinds: Sequence[ChangeKind] = _NATIONAL + _SHARED
    ) -> None:
        """Only the tables of these `kinds` are copied, and can be written."""
        self.scenario = scenario
        self.boosts: dict[str, int] = {}
        """What traits have added to the order that is running."""
        self._changes: list[Change] = []
        self._tables: dict[str, dict[str, dict[str, int]]] = {}
        national = [kind for kind in kinds if kind in _NATIONAL]
        nations = {
            side: evolve(nation, **self._copy(side, nation, national))
            for side, nation in board.nations.items()
        }
        shared = self._copy("", board, [kind for kind in kinds if kind in _SHARED])
        self.board = evolve(board, nations=MappingProxyType(nations), **shared)

    def _copy(self, side: str, owner: Nation | Board, kinds: Sequence[str]) -> dict[str, Any]:
        """Copies an owner's tables, and returns read-only views of the copies."""
        tables = self._tables[side] = {}
        views = {}
        for kind in kinds:
            tables[kind] = thaw(getattr(owner, kind))
            views[kind] = MappingProxyType(tables[kind])
        return views

    @property
    def escalation(self) -> int:
        return self.board.escalation

    def _read(self, kind: ChangeKind, side: str, what: str) -> int:
        if kind == "escalation":
            return self.board.escalation
        return self._tables[side][kind].get(what, _DEFAULTS.get(kind, 0))

    def add(self, kind: ChangeKind, side: str, what: str, amount: int, trait: str = "") -> None:
        before = self._read(kind, side, what)
        after = max(0, before + amount)
        if after > before:
            after = min(after, ceiling(self.scenario, kind, what))
        if after != before:
            self.write(Change(kind, side, what, before, after, trait))

    def count(self, reading: Probe | None) -> int:
        return count(self.scenario, self.board, reading) if reading else 0

    def apply(
        self, adjustments: Iterable[Adjustment], severity: int = 0, boost: int = 0
    ) -> list[Adjustment]:
        """Each reads the board as the last one left it. Returns them with the amounts so found.

        `boost` strengthens the first that moves an index or an actor's strength.
        """
        done = []
        for each in adjustments:
            extra = 0
            if each.per and each.counted is None:
                counted = self.count(each.per)
                each, extra = each._replace(counted=counted), each.plus * counted
            if boost and each.kind in ("indexes", "strengths"):
                extra, boost = extra + (-boost if each.amounts[0] < 0 else boost), 0
            each = each.shifted(extra) if extra else each
            kind, side, what, amount = *each.key, each.at(severity)
            if amount > 0 and renews(kind, what):
                if what.startswith(IDLE):
                    amount = self.board.nations[side].built_of(what.removeprefix(IDLE), amount)
                amount = max(0, amount - self._read(kind, side, what))
            if what or kind == "escalation":
                self.add(kind, side, what, amount, each.trait)
            if any(each.amounts):
                done.append(each)
        return done

    def fire(self, clauses: Iterable[Clause]) -> list[Adjustment]:
        """Runs, in turn, each clause whose gates are open when its turn comes."""
        done = []
        for gates, adjustments, boosts, trait in clauses:
            if all(map(self.count, gates)):
                for amount, plus, per in boosts:
                    if boost := amount + plus * self.count(per):
                        self.boosts[trait] = self.boosts.get(trait, 0) + boost
                done += self.apply(adjustments)
        return done

    def write(self, change: Change) -> None:
        self._changes.append(change)
        if change.kind == "escalation":
            self.board = evolve(self.board, escalation=change.after)
        elif change.after == _DEFAULTS.get(change.kind):
            self._tables[change.side][change.kind].pop(change.what, None)
        else:
            self._tables[change.side][change.kind][change.what] = change.after

    def take_changes(self) -> tuple[Change, ...]:
        """Those made since the last call."""
        changes = tuple(self._changes)
        self._changes.clear()
        return changes

    def close(self, **fields: Any) -> Board:
        """The finished board, with any of its other fields replaced."""
        self._tables = {}
        return evolve(self.board, **fields)
