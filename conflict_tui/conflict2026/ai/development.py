"""What buildings and specialists are worth to a side, and where the specialists work."""

from collections.abc import Mapping

from conflict_tui.conflict2026.ai.position_values import PositionValues
from conflict_tui.conflict2026.rules.decisions import Staffing
from conflict_tui.conflict2026.rules.market import uncovered_slots
from conflict_tui.conflict2026.rules.staffing import placed, reserve
from conflict_tui.conflict2026.rules.tables import BUDGET, Building

_IDLED = 0.04
"""The share of its packages' worth that a side can expect to lose to an idled building."""
_SECOND_VACANCY = 0.4
"""Each slot that already waits for the same staff makes a new one this much less likely to fill."""


def weekly_output(position: PositionValues, building: Building) -> float:
    """The worth of one staffed slot."""
    price = position.price
    made = sum([price[resource] * amount for resource, amount in building.produces.items()])
    return made + building.coordination / 25


def bonus_worth(position: PositionValues, attack: Mapping[str, int], enemy: bool = False) -> float:
    """The worth of points of chance, given by contest or by action, for the rest of the game."""
    if not attack:
        return 0.0
    odds_worth = position.enemy_odds_worth if enemy else position.odds_worth
    return sum(
        [
            point * (attack.get(option.action.contest, 0) + attack.get(option.order.action, 0))
            for option, point in odds_worth.items()
        ]
    )


def investments(position: PositionValues) -> dict[str, float]:
    """The worth of the next level of each building, before its cost."""
    scenario, nation = position.scenario, position.nation
    idle = reserve(nation)
    empty = [key for key, n in nation.buildings.items() if n > len(nation.staffing.get(key, ()))]
    weeks = max(0.0, position.horizon - position.weights.slot_delay) * position.weights.production
    worths = {}
    for key, built in nation.buildings.items():
        building = scenario.buildings[key]
        if built >= building.max_level:
            continue
        staffed = 1.0
        if not any(idle[kind] for kind in building.staff):
            staffed = position.weights.staffing_chance
            for other in empty:
                if scenario.buildings[other].staff[:1] == building.staff[:1] or other == key:
                    staffed *= _SECOND_VACANCY
            if building.advanced and any(nation.specialists[kind] for kind in building.staff):
                # Somebody can always be moved up from a basic building.
                staffed = (1 + staffed) / 2
        worths[key] = (
            staffed * weeks * weekly_output(position, building)
            + bonus_worth(position, building.attack)
            + bonus_worth(position, building.defense, enemy=True)
        )
    _credit_package(position, worths)
    _credit_prerequisites(position, worths)
    return worths


def _credit_package(position: PositionValues, worths: dict[str, float]) -> None:
    """The building that the package needs; and a spare level, if the enemy can idle one."""
    goal, package, weights = position.goal, position.package, position.weights
    if goal is None or package is None:
        return
    use = next(use for use in goal.attacks if use.option is package)
    progress, raids = use.chance * use.progress, position.estimates.model.raids[position.enemy]
    for key, least in package.action.needs.buildings.items():
        built = position.nation.buildings[key]
        if key in worths and built < least:
            worths[key] += progress * weights.package_building * 2
        elif key in worths and built == least and any(key in option.takes for option in raids):
            worths[key] += progress * use.weekly * position.horizon * weights.margin * _IDLED


def _credit_prerequisites(position: PositionValues, worths: dict[str, float]) -> None:
    built, credits = position.nation.buildings, dict[str, float]()
    for key, worth in worths.items():
        building = position.scenario.buildings[key]
        if missing := [need for need, n in building.needs.items() if built.get(need, 0) < n]:
            profit = worth - _outlay(position, key)
            share = position.weights.prerequisites * max(0.0, profit) / len(missing)
            for need in (need for need in missing if need in worths):
                credits[need] = max(share, credits.get(need, 0.0))
    for key, credit in credits.items():
        worths[key] += credit


def _outlay(position: PositionValues, key: str) -> float:
    cost, price = position.scenario.buildings[key].cost, position.price
    each = sum([price[resource] * amount for resource, amount in cost.items()])
    return each * (position.nation.buildings[key] + 1) * position.weights.spare_cost


def recruits(
    position: PositionValues, market: tuple[str, ...], denial: float | None = None
) -> list[tuple[float, str]]:
    """The worth of each specialist on offer, best first. A second of a kind is worth less."""
    scenario, nation, weights = position.scenario, position.nation, position.weights
    weeks = position.horizon * weights.specialists
    empty = uncovered_slots(scenario, nation)
    wanted = uncovered_slots(scenario, position.board.nations[position.enemy])
    found = []
    for kind in dict.fromkeys(market):
        posts = [
            weeks * weekly_output(position, scenario.buildings[key])
            for key in empty
            if kind in scenario.buildings[key].staff
        ]
        for key, built in nation.buildings.items():
            building = scenario.buildings[key]
            if kind in building.staff and built < building.max_level:
                later = max(0.0, weeks - 1.5) * weekly_output(position, building)
                ready = all(nation.buildings.get(k, 0) >= n for k, n in building.needs.items())
                posts.append((later - _outlay(position, key)) * (0.7 if ready else 0.25))
        idle = reserve(nation)[kind] if nation.staffing else 0
        posts.sort(reverse=True)
        posts = posts[idle:]
        rivals = sum([kind in scenario.buildings[key].staff for key in wanted])
        for copy in range(market.count(kind)):
            worth = max(0.0, posts[copy]) if copy < len(posts) else 0.0
            if copy == 0:
                worth += _worth_in_reserve(position, kind)
            if copy < rivals:
                worth += (weights.denial if denial is None else denial) * weeks
            found.append((worth, kind))
    found.sort(key=lambda entry: -entry[0])
    return found


def _worth_in_reserve(position: PositionValues, kind: str) -> float:
    package = position.package
    if package is None or package.action.needs.specialist != kind:
        return 0.0
    if not position.nation.specialists[kind]:
        return 6 + position.horizon / 2
    return position.horizon / 8


def posts(position: PositionValues, reserved: str) -> Staffing:
    """Fills the most productive slots first, keeping back one specialist if a kind is named."""
    scenario, nation = position.scenario, position.nation
    idle = dict(nation.specialists)
    if reserved:
        idle[reserved] -= 1
    slots = [key for key, built in nation.buildings.items() for _ in range(built)]
    slots.sort(key=lambda key: -weekly_output(position, scenario.buildings[key]))
    staffing: Staffing = {}
    while slots:
        key = slots.pop(0)
        kinds = [kind for kind in scenario.buildings[key].staff if idle[kind] > 0]
        if len(kinds) > 1:
            kinds.sort(key=lambda kind: _loss(position, slots, kind, idle[kind]))
        if kinds:
            idle[kinds[0]] -= 1
            staffing = placed(staffing, key, kinds[0])
    return staffing


def _loss(position: PositionValues, slots: list[str], kind: str, idle: int) -> float:
    """What the last idle specialist of a kind would have made elsewhere."""
    buildings = position.scenario.buildings
    own = [key for key in slots if kind in buildings[key].staff]
    return weekly_output(position, buildings[own[idle - 1]]) if idle <= len(own) else 0.0


def needed_in_reserve(position: PositionValues) -> str:
    """The kind of specialist that a package, affordable now, has to have."""
    package, nation = position.package, position.nation
    if package is None or any(nation.stock[resource] < n for resource, n in package.cost):
        return ""
    if position.estimates.unbuilt(position.side, package.action.needs.buildings):
        return ""
    kind = package.action.needs.specialist
    return kind if kind and nation.specialists[kind] else ""


def spare_budget(position: PositionValues) -> int:
    """The Budget that neither this week's package nor a remedy against the threat will need."""
    stock, needs = position.nation.stock, []
    if position.package is not None and needed_in_reserve(position):
        needs.append(position.package)
    if position.threat is not None and position.weeks_to_lose < 3:
        needs += [use.option for use in position.threat.remedies[:1]]
    return max(0, stock[BUDGET] - sum(option.action.cost.get(BUDGET, 0) for option in needs))
