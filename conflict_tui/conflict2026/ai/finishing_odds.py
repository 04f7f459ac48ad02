"""The chance that a pair of plans completes a victory path at this week's check."""

from collections.abc import Sequence

from conflict_tui.conflict2026.ai.path_estimates import PathEstimates
from conflict_tui.conflict2026.ai.scenario_model import ConditionModel, Option, PathModel, level
from conflict_tui.conflict2026.rules.ledger import CEILINGS

_FIRST_CHECK = 0.5
"""What it is worth, against a win, to hold a path that needs further checks."""
_GAP_IN_REACH = 2.5
"""A path is out of reach if its gap is this many times what the week is expected to bring."""


def paths_in_reach(estimates: PathEstimates, side: str) -> list[PathModel]:
    return [p.model for p in estimates.by_side[side] if p.gap <= _GAP_IN_REACH * p.burst + 1]


def victory(
    estimates: PathEstimates, paths: Sequence[PathModel], turns: Sequence[tuple[str, Option]]
) -> float:
    """The chance of completing any of these paths; a first check of two counts in part."""
    none_completed, chances = 1.0, _chances(estimates, turns) if paths else []
    for model in paths:
        chance = (
            1.0 if estimates.board.tracks[model.path].streak + 1 >= model.checks else _FIRST_CHECK
        )
        for condition in model.conditions:
            chance *= _chance_to_hold(estimates, condition, turns, chances)
        none_completed *= 1 - chance
    return 1 - none_completed


def _chances(estimates: PathEstimates, turns: Sequence[tuple[str, Option]]) -> list[float]:
    """Each order's chance of success, less the chance that one earlier hit has foiled it."""
    nations, found = estimates.board.nations, list[float]()
    left = {side: {**nation.stock, **nation.buildings} for side, nation in nations.items()}
    for place, (side, option) in enumerate(turns):
        margins = {key: left[side][key] - n for key, n in option.action.needs.buildings.items()}
        for resource, amount in option.cost:
            margins[resource] = left[side][resource] = left[side][resource] - amount
        chance = estimates.chance(side, option)
        for (other, earlier), hit in zip(turns[:place], found, strict=True):
            taken = earlier.takes_on(estimates.board) if other != side else {}
            if any(amount > margins.get(what, amount) for what, amount in taken.items()):
                chance *= 1 - hit
        found.append(chance)
    return found


def _chance_to_hold(
    estimates: PathEstimates,
    condition: ConditionModel,
    turns: Sequence[tuple[str, Option]],
    chances: list[float],
) -> float:
    """Follows every value that a condition can take, since a floor or cap makes order matter."""
    key = condition.key
    ceiling = CEILINGS[key[0]]
    spread = {level(estimates.board, key): 1.0}
    for (_, option), chance in zip(turns, chances, strict=True):
        launch, failure, success = (
            int(sum([amount for changed, amount in changes if changed == key]))
            for changes in (option.launch, option.failure, option.success)
        )
        hits = [-damage for damage in option.rolls.get(key, ())] or [success]
        if not (launch or failure or hits[-1]):
            continue
        outcomes = [(failure, 1 - chance), *((hit, chance / len(hits)) for hit in hits)]
        after: dict[int, float] = {}
        for value, weight in spread.items():
            for change, share in outcomes:
                moved = max(0, min(value + launch + change, ceiling))
                after[moved] = after.get(moved, 0.0) + weight * share
        spread = after
    return sum([p for value, p in spread.items() if condition.sign * (value - condition.goal) >= 0])
