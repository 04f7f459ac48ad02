"""The one place where numbers on the board change, and where they are kept in range."""

from collections.abc import Iterable, Sequence
from types import MappingProxyType
from typing import Any

from attrs import evolve

from conflict_tui.conflict2026.rules.effects import Adjustment
from conflict_tui.conflict2026.rules.events import Change, ChangeKind
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import IDLE, Board, Nation
from conflict_tui.conflict2026.rules.tables import MAX_CONDITION, MAX_INDEX, MAX_RELATIONS
from conflict_tui.core.frozen import thaw

_NATIONAL: tuple[ChangeKind, ...] = (
    "indexes",
    "stock",
    "buildings",
    "specialists",
    "relations",
    "influence",
    "status",
)
_SHARED: tuple[ChangeKind, ...] = ("strengths", "sites", "turns")
CEILINGS = {
    "indexes": MAX_INDEX,
    "strengths": MAX_INDEX,
    "relations": MAX_RELATIONS,
    "sites": MAX_CONDITION,
}
# These tables leave out an entry that has its default value.
_DEFAULTS = {"status": 0, "sites": MAX_CONDITION, "turns": 0}


class Ledger:
    """A private copy of a board for one step to write on, noting each change.

    `board` shows every change but escalation's at once. `close` hands it over, frozen for good.
    """

    def __init__(
        self, scenario: Scenario, board: Board, kinds: Sequence[ChangeKind] = _NATIONAL + _SHARED
    ) -> None:
        """Only the tables of these `kinds` are copied, and can be written."""
        self.scenario = scenario
        self.escalation = board.escalation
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

    def add(self, kind: ChangeKind, side: str, what: str, amount: int) -> None:
        table = self._tables[side][kind]
        before = table.get(what, _DEFAULTS.get(kind, 0))
        after = before + amount
        if after < 0:
            after = 0
        elif kind in CEILINGS:
            after = min(after, CEILINGS[kind])
        if after != before:
            self.write(Change(kind, side, what, before, after))

    def apply(self, adjustments: Iterable[Adjustment], severity: int = 0) -> None:
        """A status is raised to its amount, so a second blockade renews the first."""
        for kind, side, what, amounts, rolled in adjustments:
            amount = amounts[severity if rolled else 0]
            if kind == "escalation":
                self.escalate(amount)
                continue
            if kind == "status":
                if what.startswith(IDLE):
                    amount = self.board.nations[side].built_of(what.removeprefix(IDLE), amount)
                amount = max(0, amount - self._tables[side][kind].get(what, 0))
            elif kind == "buildings":
                room = self.scenario.buildings[what].max_level - self._tables[side][kind][what]
                amount = min(amount, room)
            if what:
                self.add(kind, side, what, amount)

    def escalate(self, amount: int) -> None:
        after = max(0, min(self.escalation + amount, self.scenario.rules.max_escalation))
        if after != self.escalation:
            self.write(Change("escalation", "", "", self.escalation, after))

    def write(self, change: Change) -> None:
        self._changes.append(change)
        if change.kind == "escalation":
            self.escalation = change.after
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
        return evolve(self.board, escalation=self.escalation, **fields)
