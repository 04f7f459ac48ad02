"""How far each side is from winning by each path, as anybody can work out from the board."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from conflict_tui.conflict2026.ai.scenario_model import Key, Option, PathModel, level, model_of
from conflict_tui.conflict2026.rules.arenas import controlled
from conflict_tui.conflict2026.rules.income import income
from conflict_tui.conflict2026.rules.odds import odds
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Board
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES
from conflict_tui.conflict2026.rules.victory import progress as share_done

LOOKAHEAD = 8
"""The weeks over which a pace is measured."""
NEVER = 99.0
_GROWTH = 0.7
"""The weekly income of each resource that a side is assumed to add if it needs to."""
_RELATIONS_POINT = 4.0
"""A point of relations, in points of damage."""
_ACTION_POINT = 3
"""An Action Point, in resources."""
_BUILDING_WEEKS = 0.5
"""What each level that a package still needs adds to a path."""
_SEVERAL_CONDITIONS = 0.75
"""The share of the pace that counts while several conditions are unmet, as some is wasted."""
_LAG = 0.5
"""How much more the condition that lags counts, and how much less the one that leads."""


class ExpectedUse(NamedTuple):
    """How often a side can be expected to give an order, and what that does for a path."""

    option: Option
    chance: float
    progress: float
    """What a success is worth to the path."""
    weekly: float
    """How often the side can afford it, once it has paid for better ones."""


class PathEstimate(NamedTuple):
    """How soon one victory path can be completed, and by which orders."""

    model: PathModel
    weeks: float
    unopposed: float
    """The weeks that it would take if the enemy let it be."""
    gap: float
    """The points of progress that are still needed."""
    point_worth: Mapping[Key, float]
    """What one more point on each condition is worth to the path's side."""
    pace: float
    """Expected progress in a week, before the enemy's remedies."""
    burst: float
    """The same for this week alone, from the stock in hand."""
    attacks: Sequence[ExpectedUse]
    remedies: Sequence[ExpectedUse]
    repair: float
    """What the enemy can be expected to undo in a week."""
    surplus: Mapping[str, float]
    """The resources that the attacks would leave unspent."""
    done: float
    """How far the side has come, from 0 to 1."""


class PathEstimates:
    """For every path. They ignore specialists and the market, so they serve a whole draft."""

    def __init__(self, scenario: Scenario, board: Board, chances: dict[str, float]) -> None:
        self.scenario, self.board = scenario, board
        self.model = model_of(scenario)
        self.income = {side: income(scenario, board, side) for side in SIDES}
        self.arenas = {side: controlled(scenario, board, side) for side in SIDES}
        self.chances = chances
        self.supply = {
            side: {
                resource: held + (LOOKAHEAD - 1) * (self.income[side][resource] + _GROWTH)
                for resource, held in board.nations[side].stock.items()
            }
            for side in SIDES
        }
        self.by_side: dict[str, list[PathEstimate]] = {side: [] for side in SIDES}
        for path in self.model.paths:
            self.by_side[path.side].append(self._estimate(path))

    def chance(self, side: str, option: Option) -> float:
        chance = self.chances.get(option.odds_class)
        if chance is None:
            percent = odds(self.scenario, self.board, side, option.order).chance
            chance = self.chances[option.odds_class] = 1.0 if percent is None else percent / 100
        return chance

    def within_reach(self, side: str, option: Option) -> bool:
        """Whether the side has what an option needs, or can build, hire or save for it."""
        needs, nation = option.action.needs, self.board.nations[side]
        if needs.arena and needs.arena not in self.arenas[side]:
            return False
        if needs.any_arena and not self.arenas[side]:
            return False
        if needs.unlock and not nation.status.get(needs.unlock):
            return False
        return all(
            key in nation.buildings
            and max(nation.buildings[key], self.scenario.buildings[key].max_level) >= least
            for key, least in needs.buildings.items()
        )

    def unbuilt(self, side: str, levels: Mapping[str, int]) -> int:
        """How many levels the side has yet to build for these, prerequisites included."""
        built, missing = self.board.nations[side].buildings, 0
        for key, least in levels.items():
            if (short := least - built.get(key, 0)) > 0:
                missing += short + self.unbuilt(side, self.scenario.buildings[key].needs)
        return missing

    def _estimate(self, model: PathModel) -> PathEstimate:
        side, enemy = model.side, ENEMY[model.side]
        units = [_RELATIONS_POINT if condition.sign > 0 else 1.0 for condition in model.conditions]
        values = tuple([level(self.board, condition.key) for condition in model.conditions])
        gaps = [
            max(0, condition.sign * (condition.goal - value)) * unit
            for condition, value, unit in zip(model.conditions, values, units, strict=True)
        ]
        gap = sum(gaps)
        if gap and len(gaps) > 1:
            units = [
                unit * (1 + _LAG * (own * len(gaps) / gap - 1)) if own else 0.0
                for unit, own in zip(units, gaps, strict=True)
            ]
        attacks = self._ranked(side, model.attacks, units)
        surplus = dict(self.supply[side])
        uses, total = self._spend(attacks, surplus, LOOKAHEAD)
        unbuilt = [self.unbuilt(side, entry[1].action.needs.buildings) for entry in attacks]
        ready = [entry for entry, missing in zip(attacks, unbuilt, strict=True) if not missing]
        lead_time = model.checks + _BUILDING_WEEKS * max(unbuilt, default=0)
        burst = self._spend(ready, dict(self.board.nations[side].stock), 1)[1]
        ranked_remedies = self._ranked(enemy, model.remedies, units)
        remedies, undone = self._spend(ranked_remedies, dict(self.supply[enemy]), LOOKAHEAD)
        pace, repair = total / LOOKAHEAD, undone / LOOKAHEAD
        if all(gaps) and len(gaps) > 1:
            pace *= _SEVERAL_CONDITIONS
        weeks = unopposed = NEVER
        if not gap:
            weeks = unopposed = max(1, model.checks - self.board.tracks[model.path].streak)
        elif pace:
            # Remedies slow an attack down without stopping it, since they cost the enemy too.
            net = pace / (1 + (share := repair / pace) + share * share)
            weeks = min(NEVER - 1, lead_time + max(0.0, gap + repair / 2 - burst) / net)
            unopposed = min(NEVER - 1, lead_time + max(0.0, gap - burst) / pace)
        point_worth = {
            c.key: c.sign * unit for c, unit in zip(model.conditions, units, strict=True)
        }
        done = share_done(self.scenario, self.scenario.paths[model.path], values)
        return PathEstimate(
            model=model,
            weeks=weeks,
            unopposed=unopposed,
            gap=gap,
            point_worth=point_worth,
            pace=pace,
            burst=burst,
            attacks=uses,
            remedies=remedies,
            repair=repair,
            surplus=surplus,
            done=done,
        )

    def _ranked(
        self, side: str, options: Sequence[tuple[Option, tuple[float, ...]]], units: list[float]
    ) -> list[tuple[float, Option, float, float]]:
        """Each option's yield, chance and progress; those that do most for their cost first."""
        ranked = []
        for option, moves in options:
            progress = moves[0] * units[0]
            for condition in range(1, len(moves)):
                progress += moves[condition] * units[condition]
            if progress > 0:
                chance = self.chance(side, option)
                open_now = self.within_reach(side, option)
                worth = chance * progress / (option.bulk + _ACTION_POINT) if open_now else 0.0
                ranked.append((worth, option, chance, progress))
        ranked.sort(key=lambda entry: -entry[0])
        return ranked

    def _spend(
        self,
        ranked: list[tuple[float, Option, float, float]],
        left: dict[str, float],
        weeks: int,
    ) -> tuple[list[ExpectedUse], float]:
        """Spends `left` on the options in turn: how each was used, and the progress made."""
        turns = float(weeks * self.scenario.rules.max_actions)
        uses, total = [], 0.0
        for worth, option, chance, progress in ranked:
            times = turns if worth else 0.0
            if option.action.limit != "none" and times > weeks:
                times = weeks
            for resource, amount in option.cost:
                if left[resource] < times * amount:
                    times = left[resource] / amount
            if weeks == 1:
                times = int(times)
            if times:
                for resource, amount in option.cost:
                    left[resource] -= times * amount
                turns -= times
                total += times * chance * progress
            if weeks > 1:
                uses.append(ExpectedUse(option, chance, progress, times / weeks))
        return uses, total


_latest: list[PathEstimates] = []


def estimate_paths(scenario: Scenario, board: Board) -> PathEstimates:
    """A week's decisions are made on much the same board, so what still holds is used again."""
    chances: dict[str, float] = {}
    for estimates in _latest:
        if estimates.scenario is scenario and _inputs(estimates.board) == _inputs(board):
            if all(
                estimates.board.nations[side].stock == board.nations[side].stock for side in SIDES
            ):
                return estimates
            chances = estimates.chances
    estimates = PathEstimates(scenario, board, chances)
    _latest[:] = [estimates]
    return estimates


def _inputs(board: Board) -> list[object]:
    """All that the estimates depend on, except the stock."""
    tables: list[object] = [board.week, board.strengths, board.tracks]
    for n in board.nations.values():
        tables += (n.indexes, n.staffing, n.buildings, n.relations, n.influence, n.status)
    return tables
