"""What the paper knows about one week: its results, and running totals from earlier weeks.

It weighs how much each action matters. A point of damage weighs about 1.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from conflict_tui.conflict2026.newspaper.writer import Line, Subject, subject
from conflict_tui.conflict2026.rules import events as ev
from conflict_tui.conflict2026.rules import tables as t
from conflict_tui.conflict2026.rules.playback import board_after
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.setup import set_up
from conflict_tui.conflict2026.text.changes import notable
from conflict_tui.conflict2026.text.counters import is_shown
from conflict_tui.conflict2026.text.names import name, side_facts, stock_noun
from conflict_tui.conflict2026.text.placeholders import Name
from conflict_tui.core.wording import listed

_HEAVY_LOSS = 9
# A level is not quoted while it is above this, or after a smaller move than that.
_QUOTED_BELOW, _QUOTED_AFTER = 90, 2
SIGNIFICANT = 2.0
"""The weight that an item needs to lead an edition."""

BRIEF = 4.0
"""A side actor's action that weighs less gets at most a sentence."""

_WEIGHTS = {"relations": 1.0, "influence": 0.7, "stock": 0.4, "escalation": 0.25}
_STATUS_WEIGHTS = {t.BLOCKADE: 3.0, t.CEASEFIRE_OFFER: 10.0}
_UNLOCK_WEIGHT, _RUIN_WEIGHT, _REPAIR_WEIGHT, _IDLE_WEIGHT = 16.0, 2.0, 0.45, 1.5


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
        self.foils = [foil for side in t.SIDES if (foil := self._foil_against(side, events))]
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

    def about(self, side: str, *stories: str, **facts: str | Name) -> Subject:
        return subject(*stories, **side_facts(self.scenario, side), **facts)

    def about_gauge(self, side: str, gauge: str) -> Subject:
        named, level = name(self.scenario, gauge), str(self.level(side, gauge))
        if gauge in self.scenario.actors:
            return self.about(side, "strength", actor=named, level=level)
        return self.about(side, f"index_{gauge}", "index", index=named, level=level)

    def weight(self, result: ev.ActionResolved) -> float:
        """A failure matters for what it might have done."""
        changes = notable(self.scenario, result.changes)
        weight = sum(_change_weight(self.scenario, change) for change in changes)
        return weight if result.success else 0.6 * weight + 0.35 * result.expected

    def merged_weight(self, results: Sequence[ev.ActionResolved]) -> float:
        """The strongest counts in full, so that many small things never outweigh a large one."""
        strongest, *rest = sorted(map(self.weight, results), reverse=True)
        return strongest + min(0.4 * sum(rest), 0.5 * strongest)

    def level(self, side: str, gauge: str) -> int:
        """An index, or a side actor's strength, at the end of the week."""
        if gauge in self.board.strengths:
            return self.board.strengths[gauge]
        return self.board.nations[side].indexes[gauge]

    def main_move(self, results: Iterable[ev.ActionResolved], aim: str = "") -> GaugeMove | None:
        """The move in the gauge aimed at, else the largest, but never the actions' own price."""
        totals: Counter[tuple[str, str]] = Counter()
        for result in results:
            for change in result.changes:
                if change.kind == "strengths":
                    side = t.ENEMY[result.side] if change.delta < 0 else result.side
                    totals[side, change.what] += change.delta
                elif change.kind == "indexes" and (change.side != result.side or change.delta > 0):
                    totals[change.side, change.what] += change.delta
        moves = (GaugeMove(side, gauge, delta) for (side, gauge), delta in totals.items())
        return max(moves, key=lambda move: (move.gauge == aim, abs(move.delta)), default=None)

    def consequence(self, move: GaugeMove) -> Line:
        side, gauge, delta = move
        part = "helped" if delta > 0 else "hurt_badly" if move.is_heavy else "hurt"
        once = f"{'helped' if delta > 0 else 'hurt'} {side} {gauge}"
        return self.about_gauge(side, gauge).line(part, once=once)

    def level_left(self, move: GaugeMove) -> list[Line]:
        """The level that is left, if that is worth quoting."""
        side, gauge, delta = move
        if abs(delta) < _QUOTED_AFTER or not 0 < self.level(side, gauge) <= _QUOTED_BELOW:
            return []
        return [self.about_gauge(side, gauge).line("level", optional=True, once=gauge + side)]

    def loss_lines(self, results: Sequence[ev.ActionResolved], optional: bool) -> Iterator[Line]:
        """What one side's orders took from the enemy: a sentence for stock, one for buildings."""
        scenario, side = self.scenario, results[0].side
        changes = [each for result in results for each in result.changes if each.side != side]
        lost = (each.what for each in changes if each.kind == "stock" and each.delta < 0)
        idled = (each.what.removeprefix(t.IDLE) for each in changes if each.what.startswith(t.IDLE))
        stock = listed(stock_noun(scenario, each) for each in dict.fromkeys(lost))
        buildings = listed(map(scenario.name_of, dict.fromkeys(idled)))
        loss = self.about(side, "loss", stock=stock, building=buildings)
        enemy = scenario.name_of(t.ENEMY[side])
        if stock:
            yield loss.line("stock", f"{enemy} lost {stock}.", optional=optional)
        if buildings:
            plain = f"{enemy} lost a week's work at its {buildings}."
            yield loss.line("idled", plain, optional=optional)


def _change_weight(scenario: Scenario, change: ev.Change) -> float:
    if change.kind in ("indexes", "strengths"):
        urgency = 2 - change.after / t.MAX_INDEX
        return urgency * (-change.delta if change.delta < 0 else _REPAIR_WEIGHT * change.delta)
    if change.kind == "counters" and is_shown(scenario, change.what):
        return 0  # It has a story of its own.
    if change.kind == "counters" and change.what.startswith(t.IDLE):
        return _IDLE_WEIGHT
    if change.kind == "counters":
        return _STATUS_WEIGHTS.get(change.what, _UNLOCK_WEIGHT) if change.delta > 0 else 0
    if change.kind == "sites":
        return 0 if change.after else _RUIN_WEIGHT
    return _WEIGHTS.get(change.kind, 0) * abs(change.delta)
