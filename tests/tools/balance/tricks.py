"""The cheap tricks that a player would try, as bots. They ask the rules, and never a judge."""

from attrs import frozen

from conflict_tui.conflict2026.ai.levels import Opponent
from conflict_tui.conflict2026.rules.consequences import foresee, own_consequences
from conflict_tui.conflict2026.rules.decisions import Assign, Bid, Order, Pick, Plan
from conflict_tui.conflict2026.rules.market import uncovered_slots
from conflict_tui.conflict2026.rules.path_needs import build_order, buildings_for, movers
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.staffing import placed, vacancies
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.conflict2026.rules.tables import BUDGET
from conflict_tui.conflict2026.rules.triggers import at_city

TRICKS = ("bare_package", "one_package", "one_strike", "only_recover", "keep_offering")
STRIKES = ("air_strike", "missile_salvo", "drone_swarm", "cyber_attack")


@frozen
class OneIdea:
    """Builds for one action and gives it whenever it can. It never bids, repairs or foils.

    If it `sets_up`, its spare orders go on whatever makes the action stronger.
    """

    path: str
    action: str
    sets_up: bool = False

    def decide(self, view, dice):
        if view.phase is Phase.BID:
            return Bid(0)
        if view.phase is Phase.DRAFT:
            return Pick(max(view.board.market, key=lambda kind: self._want(view, kind)))
        if view.phase is Phase.ASSIGN:
            return Assign(self._staffing(view))
        return Plan(self._orders(view))

    def _makers(self, view):
        """Buildings whose output the action uses, those that lag furthest first."""
        scenario, cost = view.scenario, view.scenario.actions[self.action].cost
        lag = {
            key: cost[made] - level
            for key, level in view.nation.buildings.items()
            for made in scenario.buildings[key].produces
            if made in cost and made != BUDGET and not scenario.buildings[key].advanced
        }
        return sorted(lag, key=lag.get, reverse=True)

    def _want(self, view, kind):
        scenario, empty = view.scenario, uncovered_slots(view.scenario, view.nation)
        fits = [key for key in empty if kind in scenario.buildings[key].staff]
        lacks = kind == scenario.actions[self.action].needs.specialist
        return (
            lacks and not view.nation.specialists[kind],
            bool({*fits} & {*self._makers(view)}),
            len(fits),
        )

    def _staffing(self, view):
        scenario, nation, staffing = view.scenario, view.nation, {}
        action = scenario.actions[self.action]
        can_pay = all(nation.stock[key] >= amount for key, amount in action.cost.items())
        for kind in scenario.specialists:
            for _ in range(
                nation.specialists[kind] - (can_pay and kind == action.needs.specialist)
            ):
                if slots := vacancies(scenario, nation, staffing, kind):
                    staffing = placed(staffing, slots[0], kind)
        return staffing

    def _orders(self, view):
        scenario, board, side = view.scenario, view.board, view.side
        plan, action = PlanBuilder(scenario, board, side), scenario.actions[self.action]
        aims = [
            o for o in plan.legal_orders() if o.action == self.action and not at_city(scenario, o)
        ]
        wanted = {condition.what for condition in scenario.paths[self.path].conditions}

        def blow(order, before=()):
            damages = foresee(scenario, board, side, order, before).damages
            return sum(each.amounts[0] for each in damages if each.gauge in wanted)

        main = [max(aims, key=blow)] if aims else []
        while main and not plan.obstacles(main[0]):
            plan.add(main[0])
        needed = buildings_for(scenario, action.needs.buildings)
        missing = [key for key, level in needed.items() if view.nation.buildings[key] < level]
        for key in [*missing[:1], *self._makers(view)[: not missing]]:
            if not plan.obstacles(order := build_order(scenario, side, key)):
                plan.add(order)
        first = []
        for order in plan.legal_orders() if self.sets_up and not missing else ():
            kept = {} if main else action.cost
            spare = all(
                plan.stock[r] - n >= kept.get(r, 0) / 2 for r, n in plan.cost(order).items()
            )
            if spare and not plan.obstacles(order) and self._feeds(view, order):
                plan.add(order)
                first.append(order)
        return first + plan.orders[: len(plan.orders) - len(first)]

    def _feeds(self, view, order):
        """Whether it raises a counter of the path, or what the action reads."""
        scenario, side = view.scenario, view.side
        if order.action in scenario.lookups.packages[side] or at_city(scenario, order):
            return False
        listed = own_consequences(scenario, side, Order(self.action)).success
        read = {key for each in listed if each.per for key in each.per.keys}
        outcome = foresee(scenario, view.board, side, order)
        return any(
            scenario.counter_rule(each.what).path == self.path
            if each.kind == "counters"
            else (each.what in read and view.nation.influence.get(each.what, 0) in range(1, 6))
            or ((each.kind, len(read)) == ("relations", 1) and each.what in read)
            for each in outcome.launch + outcome.success
            if each.amounts[0] > 0
        )


def contestant(name, scenario, board, side, seed):
    """A trick by name. The seed picks its path, and its variant."""
    path = Opponent("", "", seed).doctrine_in(scenario, side)
    action = {
        "one_strike": STRIKES[seed // 4 % len(STRIKES)],
        "only_recover": "restore_order",
        "keep_offering": "offer_ceasefire",
    }.get(name) or movers(scenario, board, path)[0].action
    return OneIdea(path, action, name == "one_package")
