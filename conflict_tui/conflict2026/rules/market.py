"""The weekly market of specialists."""

from conflict_tui.conflict2026.rules.arithmetic import share_of
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Board, Nation
from conflict_tui.core.dice import Roller
from conflict_tui.core.frozen import thaw


def uncovered_slots(scenario: Scenario, nation: Nation) -> list[str]:
    """A building for each slot that stays empty however the side arranges its specialists."""
    free = thaw(nation.specialists)
    seated: dict[str, list[str]] = {kind: [] for kind in free}

    def seat(building: str, tried: list[str]) -> bool:
        kinds = scenario.buildings[building].staff
        for kind in kinds:
            if free[kind]:
                free[kind] -= 1
                seated[kind].append(building)
                return True
        for kind in kinds:
            if kind not in tried:
                tried.append(kind)
                for place, other in enumerate(seated[kind]):
                    if seat(other, tried):
                        seated[kind][place] = building
                        return True
        return False

    return [
        building
        for building, level in nation.buildings.items()
        for _ in range(level)
        if not seat(building, [])
    ]


def draw_market(scenario: Scenario, board: Board, dice: Roller) -> tuple[str, ...]:
    rules = scenario.rules
    weights = dict.fromkeys(scenario.specialists, rules.market_base_weight)
    demand = 0
    for nation in board.nations.values():
        slots = uncovered_slots(scenario, nation)
        demand += len(slots) + rules.package_demand
        for building in slots:
            for kind in scenario.buildings[building].staff:
                weights[kind] += rules.market_demand_weight
    size = max(1, share_of(demand, rules.market_share))
    drawn = [dice.weighted(weights, "market") for _ in range(size)]
    return tuple(sorted(drawn, key=list(weights).index))


def without(market: tuple[str, ...], specialist: str) -> tuple[str, ...]:
    place = market.index(specialist)
    return market[:place] + market[place + 1 :]


def draw_veterans(scenario: Scenario, board: Board, dice: Roller) -> tuple[str, ...]:
    """Those who come in the board's week, from all whom neither side holds."""
    rules, nations = scenario.rules, board.nations.values()
    if not rules.veterans_every or board.week % rules.veterans_every:
        return ()
    free = [key for key in scenario.veterans if not any(n.specialists[key] for n in nations)]
    count = min(rules.veterans_offered, len(free))
    return tuple([free.pop(dice.below(len(free), "veteran")) for _ in range(count)])
