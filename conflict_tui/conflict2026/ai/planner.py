"""Builds a plan one order at a time, always taking the one that earns most over its cost."""

import heapq
from collections.abc import Sequence
from itertools import islice
from math import inf
from typing import NamedTuple

from conflict_tui.conflict2026.ai.scenario_model import Option
from conflict_tui.conflict2026.ai.valuation import OrderValuation, Pending
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.core.dice import Roller

_WORTH_A_STRIKE = 0.2
_PARTNERS = 4
"""How many of an action's targets among the side actors are weighed in full."""


class PlannedOrder(NamedTuple):
    option: Option
    order: Order
    profit: float


class PlanDraft:
    """A plan in the making, with what it has earned so far."""

    def __init__(self, valuation: OrderValuation) -> None:
        position = valuation.position
        self.valuation, self.position = valuation, position
        self.builder = PlanBuilder(position.scenario, position.board, position.side)
        self.steps: list[PlannedOrder] = []
        self._pending: Pending = {}
        self._wear: dict[str, float] = {}
        self._savings = position.savings()
        self._cost_share = min(1.0, position.horizon / position.weights.closing_weeks)

    @property
    def full(self) -> bool:
        return (
            self.builder.points <= 0 or len(self.steps) >= self.builder.scenario.rules.max_actions
        )

    @property
    def refuses_request(self) -> bool:
        """Whether it holds an order that the side was asked to leave out."""
        valuation = self.valuation
        return valuation.asked_to_refrain and any(
            valuation.bears_on_request(step.option) for step in self.steps
        )

    @property
    def worth(self) -> float:
        profit = sum([step.profit for step in self.steps])
        return profit - self.valuation.request_stake * self.refuses_request

    def profit(self, option: Option) -> float:
        return self.valuation.of(option, self._pending) - self._outlay(option)

    def _outlay(self, option: Option) -> float:
        position, stock, total = self.position, self.builder.stock, 0.0
        cost = option.cost
        if option.action.target == "building":
            cost = tuple(self.builder.cost(option.order).items())
        for resource, amount in cost:
            price, left = position.price[resource], stock[resource] - amount
            glut = left / position.weights.ample_stock
            total += price * amount * position.weights.spare_cost / (1 + glut * glut)
            if (
                option is not position.package
                and (dip := self._savings.get(resource, 0) - left) > 0
            ):
                total += (
                    price
                    * min(dip, amount)
                    * (position.weights.saved_cost - position.weights.spare_cost)
                )
        return total * self._cost_share

    def order_for(self, option: Option, dice: Roller | None = None) -> Order | None:
        """The option as an order that is legal now, at the least worn of its sites."""
        action = option.order.action
        if not self.builder.can_attempt(action):
            return None
        if not option.sites:
            return option.order if self.builder.can_aim(action, option.order.target) else None
        sites = dice.shuffled(option.sites) if dice else option.sites
        site = max(sites, key=self._condition)
        legal = self._condition(site) > 0 and self.builder.can_aim(action, site)
        return Order(action, site) if legal else None

    def _condition(self, site: str) -> float:
        return self.builder.board.condition(site) - self._wear.get(site, 0.0)

    def add(self, option: Option, order: Order, profit: float) -> None:
        self.builder.add(order)
        self.steps.append(PlannedOrder(option, order, profit))
        self.valuation.expect(option, self._pending)
        if option.sites and order.target:
            chance = self.position.estimates.chance(self.builder.side, option)
            mean = sum([sum(amounts) / len(amounts) for amounts in option.rolls.values()])
            wear = chance * mean * self.builder.scenario.rules.site_wear
            self._wear[order.target] = self._wear.get(order.target, 0.0) + wear
        if option is self.position.package:
            self._savings = {}


def open_options(draft: PlanDraft) -> list[Option]:
    """Those that can be afforded, less the targets that do not matter."""
    position, builder, found = draft.position, draft.builder, []
    interest = {actor: draft.valuation.of_courting(actor) for actor in builder.board.strengths}
    for action, options in position.estimates.model.options[builder.side].items():
        if not options or not builder.can_attempt(action):
            continue
        if options[0].sites:
            found += [option for option in options if _matters(draft, option)]
        elif options[0].action.target == "building":
            found += [option for option in options if builder.can_aim(action, option.order.target)]
        else:
            ranked = sorted(options, key=lambda o: -interest.get(o.order.target or "", inf))
            legal = (option for option in ranked if builder.can_aim(action, option.order.target))
            shortlist = list(islice(legal, _PARTNERS))
            found += shortlist
            if draft.valuation.request:
                found += [
                    o for o in options if draft.valuation.is_asked_for(o) and o not in shortlist
                ]
    return found


def _matters(draft: PlanDraft, strike: Option) -> bool:
    worth = draft.position.worth
    if not strike.rolls or any(worth.get(key, 0.0) < -_WORTH_A_STRIKE for key in strike.rolls):
        return True
    return bool(draft.position.weights.enemy_stock and strike.takes_on(draft.builder.board))


def best_draft(valuation: OrderValuation, dice: Roller, first: Option | None = None) -> PlanDraft:
    """It holds `first` if that is legal. Asked to refrain from something, it plans both ways."""

    def begun() -> PlanDraft:
        draft = PlanDraft(valuation)
        if first and (order := draft.order_for(first)):
            draft.add(first, order, draft.profit(first))
        return draft

    draft = begun()
    options = open_options(draft)
    fill(draft, options, dice)
    if not draft.refuses_request:
        return draft
    allowed = [option for option in options if not valuation.bears_on_request(option)]
    return max(fill(begun(), allowed, dice), draft, key=lambda each: each.worth)


def fill(draft: PlanDraft, options: Sequence[Option], dice: Roller) -> PlanDraft:
    """Adds orders while any is worth its cost."""
    queue = [(-draft.profit(option), place) for place, option in enumerate(options)]
    queue = [entry for entry in queue if entry[0] < 0]
    heapq.heapify(queue)
    mistakes = draft.position.weights.mistake_percent
    while queue and not draft.full:
        place = heapq.heappop(queue)[1]
        option = options[place]
        order = draft.order_for(option, dice)
        if order is None or (profit := draft.profit(option)) <= 0:
            continue
        if not queue or profit >= -queue[0][0]:
            if mistakes and dice.chance(mistakes):
                _make_mistake(draft, options, dice)
                continue
            draft.add(option, order, profit)
        heapq.heappush(queue, (-profit, place))
    return draft


def _make_mistake(draft: PlanDraft, options: Sequence[Option], dice: Roller) -> None:
    """Takes any order that does some good, whatever it costs, in place of the best."""
    option = dice.choice(options)
    if (order := draft.order_for(option, dice)) and draft.valuation.of(option, {}) > 0:
        draft.add(option, order, 0.0)


def in_running_order(draft: PlanDraft) -> list[PlannedOrder]:
    """What has to come before the enemy's orders goes first: a foil, or a package at risk.

    What has to stand at the victory check goes last: a remedy, or a winning attack that is safe.
    """
    counterplay = draft.valuation.counterplay
    position = draft.position
    conditions = position.goal.point_worth if position.goal else {}
    finishing = position.weeks_to_win <= min(2.5, position.weeks_to_lose)

    has_initiative = position.board.initiative == position.side
    foil = next((s for s in draft.steps if counterplay.stops(s.option, counterplay.theirs)), None)

    def place(step: PlannedOrder) -> tuple[int, float]:
        option = step.option
        if counterplay.stops(option, counterplay.theirs):
            return (-3 if step is foil and has_initiative else -1), -step.profit
        if option.is_package and counterplay.exposure:
            return -2, 0.0
        if option.offers_ceasefire:
            return 4, 0.0
        if progress := sum([n * conditions.get(key, 0.0) for key, n in option.success]):
            return (3 if finishing else 1), progress
        mends = any(n > 0 and key in position.incoming for key, n in option.success)
        return (2, step.profit) if mends else (0, 0.0)

    return sorted(draft.steps, key=place)
