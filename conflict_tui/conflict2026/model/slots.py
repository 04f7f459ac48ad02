"""Where each number of a scenario's board stands in the flat array that the model works on."""

from array import array
from collections.abc import Iterable

from conflict_tui.conflict2026.model import rows
from conflict_tui.conflict2026.rules.effects import ESCALATION
from conflict_tui.conflict2026.rules.initiative import first_player
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.staffing import reserve
from conflict_tui.conflict2026.rules.state import Asked, Board
from conflict_tui.conflict2026.rules.tables import SIDES

Name = tuple[str, str, str]
"""A kind, a side and an id. The rules' keys are among them."""


class Slots:
    """A name gets its slot when it is first asked for."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.known: dict[Name, int] = {ESCALATION: rows.ESCALATION, ("week", "", ""): rows.WEEK}
        self.count = rows.FIXED_SLOTS
        self.requests = [
            Asked(key, side) for key, request in scenario.requests.items() for side in request.sides
        ]
        self.recruits = [*scenario.specialists, *scenario.veterans]
        self._run("market", "", self.recruits)
        for side in SIDES:
            self._run("specialists", side, self.recruits)
            self._run("reserve", side, scenario.specialists)
        self.people = rows.Span(rows.FIXED_SLOTS, self.count)
        for side in SIDES:
            self._run("indexes", side, scenario.indexes)
            for kind in ("stock", "coming"):
                self._run(kind, side, scenario.resources)

    def _run(self, kind: str, side: str, ids: Iterable[str]) -> None:
        for each in ids:
            self(kind, side, each)

    def __call__(self, kind: str, side: str, what: str) -> int:
        slot = self.known.get((kind, side, what))
        if slot is None:
            slot = self.known[kind, side, what] = self.count
            self.count += 1
        return slot

    def flatten(self, board: Board) -> rows.Board:
        flat, known = array("i", [0]) * self.count, self.known

        def write(kind: str, side: str, numbers: Iterable[tuple[str, int]]) -> None:
            for what, number in numbers:
                flat[known.get((kind, side, what), rows.NOWHERE)] = number

        for side, nation in board.nations.items():
            for kind in ("indexes", "stock", "buildings", "specialists"):
                write(kind, side, getattr(nation, kind).items())
            for kind in ("relations", "influence", "counters"):
                write(kind, side, getattr(nation, kind).items())
            write("reserve", side, reserve(nation).items())
            write("staffing", side, ((key, len(staff)) for key, staff in nation.staffing.items()))
        write("strengths", "", board.strengths.items())
        write("turns", "", board.turns.items())
        write("sites", "", ((site, board.condition(site)) for site in self.scenario.sites))
        write("market", "", ((kind, board.market.count(kind)) for kind in board.market))
        write("streak", "", ((key, track.streak) for key, track in board.tracks.items()))
        flat[rows.NOWHERE], flat[rows.FULL] = 0, 100
        flat[rows.WEEK], flat[rows.ESCALATION] = board.week, board.escalation
        flat[rows.TIE_WINNER] = SIDES.index(first_player(self.scenario, board.week))
        flat[rows.INITIATIVE] = SIDES.index(board.initiative or SIDES[flat[rows.TIE_WINNER]])
        if board.request in self.requests:
            flat[rows.REQUEST] = self.requests.index(board.request) + 1
        return flat
