"""What the paper knows about one week: its results, and running totals from earlier weeks."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from conflict_tui.conflict2026.newspaper.stories import Line, Sources, only
from conflict_tui.conflict2026.newspaper.weights import weight_of
from conflict_tui.conflict2026.rules import events as ev
from conflict_tui.conflict2026.rules.playback import board_after
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.setup import set_up
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES
from conflict_tui.conflict2026.text.names import name, side_facts
from conflict_tui.conflict2026.text.placeholders import Name

_HEAVY_LOSS = 9
# A level is not quoted while it is above this, or after a smaller move than that.
_QUOTED_BELOW, _QUOTED_AFTER = 90, 2


class GaugeMove(NamedTuple):
    """A move in one of a side's indexes, or in the strength of an actor on its side."""

    side: str
    gauge: str
    delta: int

    @property
    def is_heavy(self) -> bool:
        return -self.delta >= _HEAVY_LOSS


class FoiledOrders(NamedTuple):
    cause: ev.ActionResolved
    called_off: list[ev.ActionResolved]
    """All of the opponent's foiled orders, starting with the costliest, which `cause` stopped."""


class WeekFacts:
    """Advanced through a game one week at a time. The totals include the current week."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.before = self.board = set_up(scenario)
        self.results: list[ev.ActionResolved] = []
        self.foils: list[FoiledOrders] = []
        self.request: ev.RequestJudged | None = None
        self.last_results: list[ev.ActionResolved] = []
        self.crisis: ev.CrisisRolled | None = None
        self.last_crisis: ev.CrisisRolled | None = None
        self.events: Sequence[ev.Event] = ()
        self.final = False
        self.successes: Counter[tuple[str, str]] = Counter()
        """By actor and action."""
        self.times_foiled: Counter[tuple[str, str]] = Counter()
        """By side and action."""
        self.weeks_hit: Counter[str | None] = Counter()
        """By target."""
        self.weeks_ruined: Counter[str] = Counter()
        self.milestones: dict[str, int] = {}
        """The furthest milestone reported for each trend, so that each is reported once."""

    def advance(self, events: Sequence[ev.Event]) -> None:
        self.before, self.board = self.board, board_after(self.scenario, self.board, events)
        self.events, self.last_results, self.last_crisis = events, self.results, self.crisis
        self.results = [e for e in events if isinstance(e, ev.ActionResolved) and not e.obstacle]
        self.crisis = next((e for e in events if isinstance(e, ev.CrisisRolled) and e.crisis), None)
        self.foils = [foil for side in SIDES if (foil := self._foil_against(side, events))]
        self.request = next((e for e in events if isinstance(e, ev.RequestJudged)), None)
        self.final = any(isinstance(event, ev.GameEnded) for event in events)
        done = [result for result in self.results if result.success]
        self.successes.update((result.actor, result.action) for result in done)
        self.times_foiled.update((f.called_off[0].side, f.called_off[0].action) for f in self.foils)
        self.weeks_hit.update({result.target for result in done})
        self.weeks_ruined.update(site for site, left in self.board.sites.items() if not left)

    def _foil_against(self, side: str, events: Sequence[ev.Event]) -> FoiledOrders | None:
        orders = [e for e in events if isinstance(e, ev.ActionResolved)]
        foiled = [each for each in orders if each.foiled_by and each.side == side]
        foiled.sort(key=lambda each: -sum(self.scenario.actions[each.action].cost.values()))
        for earlier in reversed(orders[: orders.index(foiled[0])] if foiled else []):
            same = earlier.order == foiled[0].foiled_by
            if same and earlier.success and earlier.side != side:
                return FoiledOrders(earlier, foiled)
        return None

    @property
    def other_results(self) -> list[ev.ActionResolved]:
        """Those that no story of a foiled order reports."""
        return [each for each in self.results if all(each is not f.cause for f in self.foils)]

    def weight(self, result: ev.ActionResolved) -> float:
        return weight_of(self.scenario, result)

    def level(self, side: str, gauge: str) -> int:
        """An index, or a side actor's strength, at the end of the week."""
        if gauge in self.board.strengths:
            return self.board.strengths[gauge]
        return self.board.nations[side].indexes[gauge]

    def gauge_facts(self, side: str, gauge: str) -> dict[str, str | Name]:
        subject = "actor" if gauge in self.scenario.actors else "index"
        return {
            **side_facts(self.scenario, side),
            subject: name(self.scenario, gauge),
            "level": str(self.level(side, gauge)),
        }

    def gauge_sources(self, gauge: str) -> Sources:
        stories = ("strength",) if gauge in self.scenario.actors else (f"index_{gauge}", "index")
        return only(*stories)

    def main_move(self, results: Iterable[ev.ActionResolved], aim: str = "") -> GaugeMove | None:
        """The move in the gauge aimed at, else the largest, but never the actions' own price."""
        totals: Counter[tuple[str, str]] = Counter()
        for result in results:
            for change in result.changes:
                if change.kind == "strengths":
                    side = ENEMY[result.side] if change.delta < 0 else result.side
                    totals[side, change.what] += change.delta
                elif change.kind == "indexes" and (change.side != result.side or change.delta > 0):
                    totals[change.side, change.what] += change.delta
        moves = (GaugeMove(side, gauge, delta) for (side, gauge), delta in totals.items())
        return max(moves, key=lambda move: (move.gauge == aim, abs(move.delta)), default=None)

    def consequence(self, move: GaugeMove) -> Line:
        side, gauge, delta = move
        part = "helped" if delta > 0 else "hurt_badly" if move.is_heavy else "hurt"
        once = f"{'helped' if delta > 0 else 'hurt'} {side} {gauge}"
        return Line(self.gauge_sources(gauge), part, self.gauge_facts(side, gauge), once=once)

    def level_left(self, move: GaugeMove) -> list[Line]:
        """The level that is left, if that is worth quoting."""
        side, gauge, delta = move
        if abs(delta) < _QUOTED_AFTER or not 0 < self.level(side, gauge) <= _QUOTED_BELOW:
            return []
        facts = self.gauge_facts(side, gauge)
        return [Line(self.gauge_sources(gauge), "level", facts, optional=True, once=gauge + side)]
