"""The exact chance that a pair of plans completes a victory path at this week's check."""

from collections.abc import Mapping, Sequence

from conflict_tui.conflict2026.ai.race import Race
from conflict_tui.conflict2026.ai.scenario_model import ConditionModel, Option, PathModel, level
from conflict_tui.conflict2026.rules.resolution import running_order
from conflict_tui.conflict2026.rules.scenario import MAX_INDEX, MAX_RELATIONS

_FIRST_CHECK = 0.5
"""What it is worth, against a win, to hold a path that needs further checks."""
_REACH = 2.5
"""A path is out of reach if its gap is this many times what the week is expected to bring."""


def roads_in_reach(race: Race, side: str) -> list[PathModel]:
    return [p.road for p in race.prospects[side] if p.gap <= _REACH * p.burst + 1]


def in_turn(plans: Mapping[str, Sequence[Option]], initiative: str) -> list[tuple[str, Option]]:
    left = {side: iter(plan) for side, plan in plans.items()}
    orders = {side: tuple(option.order for option in plan) for side, plan in plans.items()}
    return [(side, next(left[side])) for side, _ in running_order(orders, initiative)]


def victory(race: Race, roads: Sequence[PathModel], turns: Sequence[tuple[str, Option]]) -> float:
    """The chance of completing any of these paths; a first check of two counts in part."""
    escape = 1.0
    for road in roads:
        chance = 1.0 if race.board.tracks[road.path].streak + 1 >= road.checks else _FIRST_CHECK
        for front in road.fronts:
            chance *= _chance_to_hold(race, front, turns)
        escape *= 1 - chance
    return 1 - escape


def _chance_to_hold(
    race: Race, front: ConditionModel, turns: Sequence[tuple[str, Option]]
) -> float:
    """Follows every value that the front can take, since a floor or a cap makes order matter."""
    key = front.key
    ceiling = MAX_RELATIONS if key[0] == "relations" else MAX_INDEX
    spread = {level(race.board, key): 1.0}
    for side, option in turns:
        launch, failure, success = (
            int(sum([amount for changed, amount in changes if changed == key]))
            for changes in (option.launch, option.failure, option.success)
        )
        hits = [-damage for damage in option.rolls.get(key, ())] or [success]
        if not (launch or failure or hits[-1]):
            continue
        chance = race.chance(side, option)
        outcomes = [(failure, 1 - chance), *((hit, chance / len(hits)) for hit in hits)]
        after: dict[int, float] = {}
        for value, weight in spread.items():
            for change, share in outcomes:
                moved = max(0, min(value + launch + change, ceiling))
                after[moved] = after.get(moved, 0.0) + weight * share
        spread = after
    return sum([p for value, p in spread.items() if front.sign * (value - front.goal) >= 0])
