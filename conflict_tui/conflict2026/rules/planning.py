"""Step 6: what a plan may hold. The menu, the AI and the resolver all ask here."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from conflict_tui.conflict2026.rules.arenas import controlled, controls
from conflict_tui.conflict2026.rules.consequences import use_of
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.events import Obstacle
from conflict_tui.conflict2026.rules.measures import count, probe
from conflict_tui.conflict2026.rules.obstacles import explain
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.staffing import reserve
from conflict_tui.conflict2026.rules.state import Board
from conflict_tui.conflict2026.rules.tables import ENEMY, Action, Measure
from conflict_tui.core.errors import IllegalDecision
from conflict_tui.core.frozen import thaw


class PlanBuilder:
    """A plan in the making, and the points, stock and reserve that it leaves."""

    def __init__(
        self, scenario: Scenario, board: Board, side: str, orders: Iterable[Order] = ()
    ) -> None:
        self.scenario, self.board, self.side = scenario, board, side
        self.nation = board.nations[side]
        self.orders: list[Order] = []
        self.points = scenario.rules.action_points
        self.stock = thaw(self.nation.stock)
        self._reserve: dict[str, int] | None = None
        for order in orders:
            self.add(order)

    @property
    def reserve(self) -> dict[str, int]:
        """Counted when first asked for, since most orders need no specialist."""
        if self._reserve is None:
            self._reserve = reserve(self.nation)
        return self._reserve

    def add(self, order: Order) -> None:
        """Adds an order without checking it: `obstacles` does that."""
        action = self.scenario.actions[order.action]
        for resource, amount in self.cost(order).items():
            self.stock[resource] -= amount
        if action.needs.specialist:
            self.reserve[action.needs.specialist] -= 1
        self.points -= action.points
        self.orders.append(order)

    def next_level(self, building: str) -> int:
        """The level that one more investment would build."""
        planned = sum(order.target == building for order in self.orders)
        return self.nation.buildings[building] + planned + 1

    def cost(self, order: Order) -> Mapping[str, int]:
        action = self.scenario.actions[order.action]
        if action.target != "building" or order.target is None:
            return action.cost
        level, cost = self.next_level(order.target), dict(action.cost)
        for resource, amount in self.scenario.buildings[order.target].cost.items():
            cost[resource] = cost.get(resource, 0) + amount * level
        return cost

    def candidates(self, action_id: str) -> Sequence[str | None]:
        """Every target that the action can ever have, whether or not it is open now."""
        lookups, side = self.scenario.lookups, self.side
        match self.scenario.actions[action_id].target:
            case "site" | "own_site":
                return lookups.sites[side][action_id]
            case "actor":
                return lookups.partners[side][action_id]
            case "enemy":
                return (ENEMY[side],)
            case "building":
                return lookups.buildings[side]
            case "actor_or_enemy":
                return (ENEMY[side], *lookups.partners[side][action_id])
            case "friend":
                return (side,)
        return (None,)

    def targets(self, action_id: str) -> list[str | None]:
        """The targets at which the action can be added now."""
        if not self.can_attempt(action_id):
            return []
        return [t for t in self.candidates(action_id) if self.can_aim(action_id, t)]

    def legal_orders(self) -> list[Order]:
        actions = self.scenario.lookups.actions[self.side]
        return [Order(action, target) for action in actions for target in self.targets(action)]

    def can_attempt(self, action_id: str) -> bool:
        """Whether the action is open, leaving its target aside."""
        for resource, amount in self.scenario.actions[action_id].cost.items():
            if amount > self.stock[resource]:
                return False  # by far the commonest reason, and no Obstacle need be made for it
        return next(self._action_obstacles(action_id), None) is None

    def can_aim(self, action_id: str, target: str | None) -> bool:
        """Whether one of an action's candidates is open."""
        return next(self._target_obstacles(action_id, target), None) is None

    def obstacles(self, order: Order) -> tuple[Obstacle, ...]:
        """All that stands in the way of adding this order; nothing if it is legal."""
        action = self.scenario.actions.get(order.action)
        if action is None:
            return (Obstacle("unknown_action", order.action),)
        if self.side not in action.sides:
            return (Obstacle("faction"),)
        if order.target not in self.candidates(order.action):
            return (Obstacle("bad_target", order.target or ""),)
        return (
            *self._action_obstacles(order.action),
            *self._target_obstacles(order.action, order.target),
        )

    def missing(self, action_id: str) -> tuple[Obstacle, ...]:
        """Why an action has no legal target, for its dimmed card; nothing if it has one."""
        general = tuple(self._action_obstacles(action_id))
        targets = self.candidates(action_id)
        if any(self.can_aim(action_id, target) for target in targets):
            return general
        each = [tuple(self._target_obstacles(action_id, target)) for target in targets]
        nearest = min(each, key=_distance, default=(Obstacle("no_target"),))
        return (*general, *nearest)

    def _action_obstacles(self, action_id: str) -> Iterator[Obstacle]:
        scenario, nation = self.scenario, self.nation
        action = scenario.actions[action_id]
        if len(self.orders) >= scenario.rules.max_actions:
            yield Obstacle("plan_full")
        elif action.points > self.points:
            yield Obstacle("points", amount=action.points - self.points)
        if action.target != "building" and (short := self._shortfall(action.cost)):
            yield from short
        needs = action.needs
        if needs.specialist and self.reserve[needs.specialist] < 1:
            yield Obstacle("specialist", needs.specialist, 1)
        if needs.buildings:
            yield from self._unbuilt(needs.buildings) or self._idled(needs.buildings)
        if needs.arena and not controls(scenario, self.board, self.side, needs.arena):
            yield Obstacle("arena", needs.arena)
        if needs.any_arena and not controlled(scenario, self.board, self.side):
            yield Obstacle("arena")
        if needs.unlock and not nation.counters.get(needs.unlock):
            yield Obstacle("unlock", needs.unlock)
        if action.limit == "weekly" and any(order.action == action_id for order in self.orders):
            yield Obstacle("repeated")
        for effect in action.on_success:
            if effect.do == "offer_ceasefire" and nation.offers_ceasefire:
                yield Obstacle("offer_stands")
            elif effect.do == "unlock" and nation.counters.get(effect.what):
                yield Obstacle("already_unlocked", effect.what)

    def _target_obstacles(self, action_id: str, target: str | None) -> Iterator[Obstacle]:
        action = self.scenario.actions[action_id]
        if action.limit in ("weekly_per_target", "once_per_target"):
            for order in self.orders:
                if order.action == action_id and order.target == target:
                    yield Obstacle("repeated", target or "")
        if action.limit == "once_per_target" and use_of(action_id, target) in self.nation.counters:
            yield Obstacle("used", target or "")
        for measure in action.needs.only_if:
            if not self._count(measure, target):
                yield Obstacle("unlock", measure.what)
        for measure in action.needs.unless:
            if self._count(measure, target):
                yield Obstacle("shut", ":".join(filter(None, (measure.what, measure.at))))
        if target is None:
            return
        if action.target == "site":
            if not self.board.condition(target) and action.strikes:
                yield Obstacle("destroyed", target)
        elif action.target == "building":
            yield from self._building_obstacles(action_id, target)
        elif not self._close_enough(action, target):
            yield Obstacle("relations", target, action.partners.relations)

    def _count(self, measure: Measure, target: str | None) -> int:
        return count(self.scenario, self.board, probe(self.scenario, measure, self.side, target))

    def _close_enough(self, action: Action, target: str) -> bool:
        least = action.partners.relations
        return self.nation.relations.get(target, least) >= least

    def _building_obstacles(self, action_id: str, key: str) -> Iterator[Obstacle]:
        building = self.scenario.buildings[key]
        if self.next_level(key) > building.max_level:
            yield Obstacle("max_level", key)
        else:
            yield from self._unbuilt(building.needs)
            yield from self._shortfall(self.cost(Order(action_id, key)))

    def _unbuilt(self, levels: Mapping[str, int]) -> list[Obstacle]:
        """Prerequisites count as they stood when planning began."""
        built = self.nation.buildings
        return [Obstacle("building", key, n) for key, n in levels.items() if built.get(key, 0) < n]

    def _idled(self, levels: Mapping[str, int]) -> list[Obstacle]:
        working = self.nation.working_level
        return [Obstacle("idled", key, n) for key, n in levels.items() if working(key) < n]

    def _shortfall(self, cost: Mapping[str, int]) -> list[Obstacle]:
        stock, short = self.stock, []
        for resource, amount in cost.items():
            if amount > stock[resource]:
                short.append(Obstacle("resource", resource, amount - stock[resource]))
        return short


def _distance(obstacles: tuple[Obstacle, ...]) -> tuple[bool, int, int]:
    """Least for the obstacles that are easiest to overcome, and most for permanent ones."""
    final = any(obstacle.code in ("max_level", "used") for obstacle in obstacles)
    return final, len(obstacles), sum(obstacle.amount for obstacle in obstacles)


def check_plan(scenario: Scenario, board: Board, side: str, orders: Iterable[Order]) -> None:
    builder = PlanBuilder(scenario, board, side)
    for place, order in enumerate(orders, 1):
        if not is_order(order):
            raise IllegalDecision(f"Entry {place} of the plan is not an order: {order!r}.")
        if obstacles := builder.obstacles(order):
            reasons = "; ".join(explain(scenario, obstacle) for obstacle in obstacles)
            raise IllegalDecision(f"Order {place}, {scenario.name_of(order.action)}: {reasons}.")
        builder.add(order)


def is_order(order: object) -> bool:
    return (
        isinstance(order, Order)
        and isinstance(order.action, str)
        and (order.target is None or isinstance(order.target, str))
    )
