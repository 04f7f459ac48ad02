"""Looks in a sketch for a side's best plan, one change at a time."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from conflict_tui.conflict2026.puzzles.sketch import Orders, Sketch
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.core.dice import Roller

Allowed = Callable[[Orders], bool]
_PER_ORDER = 0.0005
"""Taken from a plan's score for each order, so that it holds none that is useless."""
_RANDOM_STARTS = 12


class SketchSearch:
    def __init__(self, sketch: Sketch, side: str, seed: int = 0) -> None:
        self._sketch, self._side = sketch, side
        self._additions: dict[frozenset[Order], list[Order]] = {}
        dice = Roller(seed)
        self._starts = [self._random_plan(dice) for _ in range(_RANDOM_STARTS)]

    def best(
        self, replies: Sequence[Orders], allowed: Allowed = lambda _: True, near: Orders = ()
    ) -> tuple[Orders, float]:
        """The allowed plan that does best against the worst of the replies, and its score.

        The search starts from random plans, and from those close to `near`.
        """
        best: Orders = ()
        most, plans = -np.inf, [*self._starts, *([near, *self._one_change(near)] if near else [])]
        plans += [()] * (not any(map(allowed, plans)))
        while plans := [plan for plan in dict.fromkeys(plans) if allowed(plan)]:
            lengths = _PER_ORDER * np.array([len(plan) for plan in plans])
            worst, alive = np.full(len(plans), np.inf), np.arange(len(plans))
            for reply in reversed(replies):
                scores = self._sketch.scores(self._side, [plans[n] for n in alive], reply)
                worst[alive] = np.minimum(worst[alive], scores - lengths[alive])
                if not len(alive := alive[worst[alive] > most]):
                    return best, most + _PER_ORDER * len(best)
            winner = alive[worst[alive].argmax()]
            best, most = plans[winner], float(worst[winner])
            plans = list(self._one_change(best))
        return best, most + _PER_ORDER * len(best)

    def _one_change(self, plan: Orders) -> Iterator[Orders]:
        """An order added, dropped, moved or replaced."""
        shorter = [(plan[:n] + plan[n + 1 :], plan[n]) for n in range(len(plan))]
        for order in self._addable(plan):
            yield from (_with(plan, n, order) for n in range(len(plan) + 1))
        for place, (rest, dropped) in enumerate(shorter):
            yield rest
            yield from (_with(rest, n, dropped) for n in range(len(plan)))
            yield from (_with(rest, n, new) for new in self._addable(rest) for n in (0, place))

    def _addable(self, plan: Orders) -> list[Order]:
        """One order of each group. No site is struck twice, since the first hit empties it."""
        if (key := frozenset(plan)) not in self._additions:
            sketch, found = self._sketch, list[Order]()
            builder = PlanBuilder(sketch.scenario, sketch.board, self._side, plan)
            struck = {order.target for order in plan} & sketch.scenario.sites.keys()
            for group in sketch.options[self._side]:
                if builder.can_attempt(group[0].action):
                    fresh = (o for o in group if o not in key and o.target not in struck)
                    legal = (o for o in fresh if builder.can_aim(o.action, o.target))
                    found += filter(None, [next(legal, None)])
            self._additions[key] = found
        return self._additions[key]

    def _random_plan(self, dice: Roller) -> Orders:
        plan: Orders = ()
        while addable := self._addable(plan):
            plan += (dice.choice(addable),)
        return plan


def _with(plan: Orders, place: int, order: Order) -> Orders:
    return (*plan[:place], order, *plan[place:])
