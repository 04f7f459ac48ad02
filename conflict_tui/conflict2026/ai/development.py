"""What buildings and specialists are worth to a side, and where the specialists work."""

from collections.abc import Mapping

from conflict_tui.conflict2026.ai.appraisal import Appraisal
from conflict_tui.conflict2026.rules.decisions import Staffing
from conflict_tui.conflict2026.rules.market import uncovered_slots
from conflict_tui.conflict2026.rules.scenario import BUDGET, Building
from conflict_tui.conflict2026.rules.staffing import placed, reserve

_IDLED = 0.04
"""The share of its packages' worth that a side can expect to lose to an idled building."""
_SECOND_VACANCY = 0.4
"""Each slot that already waits for the same staff makes a new one this much less likely to fill."""


def weekly_output(appraisal: Appraisal, building: Building) -> float:
    """The worth of one staffed slot."""
    price = appraisal.price
    made = sum([price[resource] * amount for resource, amount in building.produces.items()])
    return made + building.coordination / 25


def bonus_worth(appraisal: Appraisal, attack: Mapping[str, int], enemy: bool = False) -> float:
    """Of points of chance, given by contest or by action, for the rest of the game."""
    if not attack:
        return 0.0
    edges = appraisal.enemy_edge if enemy else appraisal.edge
    return sum(
        [
            edge * (attack.get(option.action.contest, 0) + attack.get(option.order.action, 0))
            for option, edge in edges.items()
        ]
    )


def investments(appraisal: Appraisal) -> dict[str, float]:
    """The worth of the next level of each building, before its cost."""
    scenario, nation = appraisal.scenario, appraisal.nation
    idle = reserve(nation)
    empty = [key for key, n in nation.buildings.items() if n > len(nation.staffing.get(key, ()))]
    weeks = max(0.0, appraisal.horizon - appraisal.style.delay) * appraisal.style.growth
    worths = {}
    for key, built in nation.buildings.items():
        building = scenario.buildings[key]
        if built >= building.max_level:
            continue
        staffed = 1.0
        if not any(idle[kind] for kind in building.staff):
            staffed = appraisal.style.hope
            for other in empty:
                if scenario.buildings[other].staff[:1] == building.staff[:1] or other == key:
                    staffed *= _SECOND_VACANCY
            if building.advanced and any(nation.specialists[kind] for kind in building.staff):
                # Somebody can always be moved up from a basic building.
                staffed = (1 + staffed) / 2
        worths[key] = (
            staffed * weeks * weekly_output(appraisal, building)
            + bonus_worth(appraisal, building.attack)
            + bonus_worth(appraisal, building.defense, enemy=True)
        )
    _credit_package(appraisal, worths)
    _credit_prerequisites(appraisal, worths)
    return worths


def _credit_package(appraisal: Appraisal, worths: dict[str, float]) -> None:
    """The building that the package needs; and a spare level, if the enemy can idle one."""
    goal, package, style = appraisal.goal, appraisal.package, appraisal.style
    if goal is None or package is None:
        return
    use = next(use for use in goal.attacks if use.option is package)
    blow, takers = use.chance * use.progress, appraisal.race.model.takers[appraisal.enemy]
    for key, least in package.action.needs.buildings.items():
        built = appraisal.nation.buildings[key]
        if key in worths and built < least:
            worths[key] += blow * style.readiness * 2
        elif key in worths and built == least and any(key in option.takes for option in takers):
            worths[key] += blow * use.weekly * appraisal.horizon * style.margin * _IDLED


def _credit_prerequisites(appraisal: Appraisal, worths: dict[str, float]) -> None:
    built, credits = appraisal.nation.buildings, dict[str, float]()
    for key, worth in worths.items():
        building = appraisal.scenario.buildings[key]
        if missing := [need for need, n in building.needs.items() if built.get(need, 0) < n]:
            profit = worth - _outlay(appraisal, key)
            share = appraisal.style.groundwork * max(0.0, profit) / len(missing)
            for need in (need for need in missing if need in worths):
                credits[need] = max(share, credits.get(need, 0.0))
    for key, credit in credits.items():
        worths[key] += credit


def _outlay(appraisal: Appraisal, key: str) -> float:
    cost, price = appraisal.scenario.buildings[key].cost, appraisal.price
    each = sum([price[resource] * amount for resource, amount in cost.items()])
    return each * (appraisal.nation.buildings[key] + 1) * appraisal.style.thrift


def recruits(
    appraisal: Appraisal, market: tuple[str, ...], denial: float | None = None
) -> list[tuple[float, str]]:
    """The worth of each specialist on offer, best first. A second of a kind is worth less."""
    scenario, nation, style = appraisal.scenario, appraisal.nation, appraisal.style
    weeks = appraisal.horizon * style.talent
    empty = uncovered_slots(scenario, nation)
    wanted = uncovered_slots(scenario, appraisal.board.nations[appraisal.enemy])
    found = []
    for kind in dict.fromkeys(market):
        posts = [
            weeks * weekly_output(appraisal, scenario.buildings[key])
            for key in empty
            if kind in scenario.buildings[key].staff
        ]
        for key, built in nation.buildings.items():
            building = scenario.buildings[key]
            if kind in building.staff and built < building.max_level:
                later = max(0.0, weeks - 1.5) * weekly_output(appraisal, building)
                ready = all(nation.buildings.get(k, 0) >= n for k, n in building.needs.items())
                posts.append((later - _outlay(appraisal, key)) * (0.7 if ready else 0.25))
        idle = reserve(nation)[kind] if nation.staffing else 0
        posts.sort(reverse=True)
        posts = posts[idle:]
        rivals = sum([kind in scenario.buildings[key].staff for key in wanted])
        for copy in range(market.count(kind)):
            worth = max(0.0, posts[copy]) if copy < len(posts) else 0.0
            if copy == 0:
                worth += _worth_in_reserve(appraisal, kind)
            if copy < rivals:
                worth += (style.denial if denial is None else denial) * weeks
            found.append((worth, kind))
    found.sort(key=lambda entry: -entry[0])
    return found


def _worth_in_reserve(appraisal: Appraisal, kind: str) -> float:
    package = appraisal.package
    if package is None or package.action.needs.specialist != kind:
        return 0.0
    if not appraisal.nation.specialists[kind]:
        return 6 + appraisal.horizon / 2
    return appraisal.horizon / 8


def posts(appraisal: Appraisal, reserved: str) -> Staffing:
    """Fills the most productive slots first, keeping back one specialist if a kind is named."""
    scenario, nation = appraisal.scenario, appraisal.nation
    idle = dict(nation.specialists)
    if reserved:
        idle[reserved] -= 1
    slots = [key for key, built in nation.buildings.items() for _ in range(built)]
    slots.sort(key=lambda key: -weekly_output(appraisal, scenario.buildings[key]))
    staffing: Staffing = {}
    while slots:
        key = slots.pop(0)
        kinds = [kind for kind in scenario.buildings[key].staff if idle[kind] > 0]
        if len(kinds) > 1:
            kinds.sort(key=lambda kind: _loss(appraisal, slots, kind, idle[kind]))
        if kinds:
            idle[kinds[0]] -= 1
            staffing = placed(staffing, key, kinds[0])
    return staffing


def _loss(appraisal: Appraisal, slots: list[str], kind: str, idle: int) -> float:
    """What the last idle specialist of a kind would have made elsewhere."""
    buildings = appraisal.scenario.buildings
    own = [key for key in slots if kind in buildings[key].staff]
    return weekly_output(appraisal, buildings[own[idle - 1]]) if idle <= len(own) else 0.0


def needed_in_reserve(appraisal: Appraisal) -> str:
    """The kind of specialist that a package, affordable now, has to have."""
    package, nation = appraisal.package, appraisal.nation
    if package is None or any(nation.stock[resource] < n for resource, n in package.cost):
        return ""
    if appraisal.race.unbuilt(appraisal.side, package.action.needs.buildings):
        return ""
    kind = package.action.needs.specialist
    return kind if kind and nation.specialists[kind] else ""


def spare_budget(appraisal: Appraisal) -> int:
    """The Budget that neither this week's package nor a remedy against the threat will need."""
    stock, needs = appraisal.nation.stock, []
    if appraisal.package is not None and needed_in_reserve(appraisal):
        needs.append(appraisal.package)
    if appraisal.threat is not None and appraisal.weeks_to_lose < 3:
        needs += [use.option for use in appraisal.threat.remedies[:1]]
    return max(0, stock[BUDGET] - sum(option.action.cost.get(BUDGET, 0) for option in needs))
