"""The path that a side aims at, the one it must stop, and what each number is worth to it."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy

from conflict_tui.conflict2026.ai.path_estimates import (
    LOOKAHEAD,
    NEVER,
    ExpectedUse,
    PathEstimate,
    estimate_paths,
)
from conflict_tui.conflict2026.ai.scenario_model import Key, Option, level
from conflict_tui.conflict2026.ai.weights import HeuristicWeights
from conflict_tui.conflict2026.rules.effects import ESCALATION
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Board
from conflict_tui.conflict2026.rules.tables import BUDGET, ECONOMY, ENEMY, MAX_INDEX

_DOCTRINE_WEEKS = 8
"""The weeks over which the AI becomes willing to leave its doctrine for a shorter path."""
_NEARLY_WON_WEEKS = 3
"""A path that is this few weeks from its end is taken, whatever the doctrine."""
LONG_WAR = 40
_PEACE_BELOW = 0.35
"""The chance of winning below which it wants a ceasefire. Under a half, since that is rough."""
_INDEX_WORTH = 0.04
"""A point of any index, for the paths and crises that cannot be foreseen."""
_UNCERTAINTY = 0.15
"""The likely error in one side's lead, as a share of the weeks left."""


def _distance(threat: PathEstimate) -> float:
    """Least for the enemy's likeliest path. Progress already made is the best sign of that."""
    return threat.unopposed / (0.6 + threat.done)


class PositionValues:
    """One side's values for one board, in points of progress on its `goal` path."""

    def __init__(
        self,
        scenario: Scenario,
        board: Board,
        side: str,
        weights: HeuristicWeights,
        doctrine: str = "",
    ) -> None:
        self.scenario, self.board, self.side, self.weights = scenario, board, side, weights
        self.estimates = estimates = estimate_paths(scenario, board)
        self.enemy, self.nation = ENEMY[side], board.nations[side]
        self.goal = self._chosen_path(doctrine)
        threats = estimates.by_side[self.enemy]
        self.threat = min(threats, key=_distance, default=None)
        self.weeks_to_win = self.goal.weeks if self.goal else NEVER
        self._fewest_weeks = min([each.weeks for each in estimates.by_side[side]], default=NEVER)
        self.weeks_to_lose = min([estimate.weeks for estimate in threats], default=NEVER)
        left = min(self.weeks_to_win, self.weeks_to_lose) * weights.horizon_scale
        self.horizon = max(0.0, min(left - 0.5, weights.max_horizon))
        """The weeks after this one in which anything can still pay."""

        self.worth: dict[Key, float] = {ESCALATION: -weights.escalation}
        """What one more point of each number on the board is worth."""
        self.odds_worth: dict[Option, float] = {}
        """The worth of one more point of chance, from now on, for each of its own options."""
        self.enemy_odds_worth: dict[Option, float] = {}
        self.incoming: dict[Key, float] = {}
        """The loss to be expected this week on each of the enemy's conditions."""
        self.danger = 0.0
        """The worth of undoing a point of the main threat."""
        for whose, sign in ((side, 1), (self.enemy, -1)):
            for index, start in self.scenario.sides[whose].indexes.items():
                self.worth["indexes", whose, index] = sign * _INDEX_WORTH if start else 0.0
        self._weigh_paths()
        self.price = self._prices()
        self.enemy_price = self._enemy_prices()
        """What it is worth to destroy a point of each of the enemy's resources."""
        self._weigh_odds(side, self.odds_worth, 1)
        self._weigh_odds(self.enemy, self.enemy_odds_worth, -1)
        self.package = self._package()

    def on(self, board: Board) -> "PositionValues":
        """The same values, for a board that differs only in its staffing."""
        other = copy(self)
        other.board, other.nation = board, board.nations[self.side]
        return other

    def _chosen_path(self, doctrine: str) -> PathEstimate | None:
        settled = min(1.0, self.board.week / _DOCTRINE_WEEKS)
        loyalty = self.weights.path_loyalty * settled * settled

        def length(estimate: PathEstimate) -> float:
            kept = estimate.model.path == doctrine and estimate.weeks < NEVER
            beyond = max(0.0, estimate.weeks - _NEARLY_WON_WEEKS * settled)
            return estimate.weeks - beyond * (1 - loyalty) * kept

        return min(self.estimates.by_side[self.side], key=length, default=None)

    def _weigh_paths(self) -> None:
        weights, goal = self.weights, self.goal
        for estimate in self.estimates.by_side[self.side]:
            nearness = min(1.0, self.weeks_to_win / estimate.weeks)
            share = 1.0 if estimate is goal else weights.other_paths * nearness * nearness
            self._add(estimate.point_worth.items(), share * (1 - self._absorbed(estimate)))
        if goal is not None:
            self._add_odds_worth(self.odds_worth, goal.attacks, weights.own_odds)

        # The side that needs more weeks to win has to defend more.
        damping = weights.lead_damping
        behind = (self.weeks_to_win + damping) / (self.weeks_to_lose + damping)
        urgency = min(2.0, max(0.35, behind))
        self.danger = weights.defence * urgency
        for estimate in self.estimates.by_side[self.enemy]:
            assert self.threat is not None
            nearness = _distance(self.threat) / _distance(estimate)
            share = 1.0 if estimate is self.threat else weights.other_threats * nearness * nearness
            share *= min(1.0, weights.unstarted_threat + estimate.done / weights.full_threat_at)
            if estimate.weeks < 3:
                share = max(share, 0.8)
            self._add(estimate.point_worth.items(), -share * self.danger)
            for key in estimate.point_worth:
                self.incoming[key] = share * min(estimate.burst, estimate.pace) / 2
            if estimate is self.threat:
                self._add_odds_worth(
                    self.enemy_odds_worth, estimate.attacks, weights.enemy_odds * urgency
                )
                self._add_odds_worth(
                    self.odds_worth, estimate.remedies, weights.own_odds * self.danger / 2
                )

    def _absorbed(self, estimate: PathEstimate) -> float:
        """The share of this week's damage that the enemy's unused remedies would undo."""
        condition, *others = estimate.model.conditions
        if others or not estimate.burst:
            return 0.0
        idle = estimate.repair * self.weights.remedy_weeks - (
            MAX_INDEX - level(self.board, condition.key)
        )
        return min(0.8, max(0.0, idle) / estimate.burst)

    def _add(self, worths: Iterable[tuple[Key, float]], share: float) -> None:
        for key, worth in worths:
            self.worth[key] = self.worth.get(key, 0.0) + share * worth

    def _add_odds_worth(
        self, odds_worth: dict[Option, float], uses: Sequence[ExpectedUse], share: float
    ) -> None:
        for use in uses:
            if use.weekly:
                worth = share * use.weekly * use.progress * self.horizon / 100
                odds_worth[use.option] = odds_worth.get(use.option, 0.0) + worth

    def _weigh_odds(self, whose: str, odds_worth: dict[Option, float], sign: int) -> None:
        """An index is also worth what it does to the chances of the orders still to come."""
        other, worth = ENEMY[whose], self.worth
        for option, point in odds_worth.items():
            action = option.action
            if not action.contest:
                continue
            contest = self.scenario.contests[action.contest]
            powers = (action.contest_index,) if action.contest_index else contest.attack_indexes
            attack = (action.base_attack or contest.attack[whose]) / 100 / len(powers)
            for index in powers:
                key = ("indexes", whose, index)
                worth[key] = worth.get(key, 0.0) + sign * point * attack
            if contest.defense_index:
                key = ("indexes", other, action.contest_index or contest.defense_index)
                worth[key] = worth.get(key, 0.0) - sign * point * contest.defense[other] / 100
        revenue = self.price[BUDGET] * self.horizon / self.scenario.rules.economy_per_budget
        self._add([(("indexes", whose, ECONOMY), revenue)], sign * self.weights.own_odds / 2)

    def _prices(self) -> dict[str, float]:
        """A resource is worth its share of the best order that it buys, the scarcer the more."""
        weights, supply = self.weights, self.estimates.supply[self.side]
        price = {
            resource: weights.base_price * 10 / (4 + amount) for resource, amount in supply.items()
        }
        price[BUDGET] = (
            weights.budget_price + weights.budget_premium * self.horizon / weights.max_horizon
        )
        if self.goal is not None:
            for use in self.goal.attacks:
                share = weights.package_pricing if use.option.is_package else weights.attack_pricing
                self._raise_prices(price, supply, use, share, self.goal.surplus)
        for use in self.threat.remedies if self.threat else ():
            # A remedy goes once a week, so it only raises the price of what it lacks.
            share = self.danger * weights.remedy_pricing * (1.15 - use.weekly)
            self._raise_prices(price, supply, use, share, {})
        return price

    def _enemy_prices(self) -> dict[str, float]:
        weights, supply = self.weights, self.estimates.supply[self.enemy]
        price = {
            resource: weights.base_price * 5 / (4 + amount) for resource, amount in supply.items()
        }
        price[BUDGET] = (
            weights.budget_price + weights.budget_premium * self.horizon / weights.max_horizon
        ) / 2
        if self.threat is not None:
            for use in self.threat.attacks:
                self._raise_prices(price, supply, use, 1.0, self.threat.surplus)
        share = weights.enemy_stock * self.danger
        # Near the end, what matters is the stock with which the enemy could hold out.
        for use in self.goal.remedies if self.goal and self.weeks_to_win < 4 else ():
            self._raise_prices(price, supply, use, weights.remedy_pricing, {})
        return {resource: share * each for resource, each in price.items()}

    def _raise_prices(
        self,
        price: dict[str, float],
        supply: Mapping[str, float],
        use: ExpectedUse,
        share: float,
        surplus: Mapping[str, float],
    ) -> None:
        option = use.option
        worth = share * use.chance * use.progress
        strain = sum([amount / (supply[resource] + 2) for resource, amount in option.cost])
        for resource, _ in option.cost:
            offer = worth / strain / (supply[resource] + 2)
            offer /= 1 + surplus.get(resource, 0.0) / self.weights.ample_surplus
            price[resource] = max(price[resource], offer)

    def _package(self) -> Option | None:
        """The costly order that does most for the path, if it is any better than the cheap ones."""
        uses = self.goal.attacks if self.goal else ()
        packages = [use for use in uses if use.option.is_package and use.weekly]
        return max(packages, key=lambda use: use.progress).option if packages else None

    def savings(self) -> dict[str, float]:
        """The stock to keep, so that the package is not put off and has a margin."""
        if self.package is None:
            return {}
        stock, income = self.nation.stock, self.estimates.income[self.side]
        wait = max((n - stock[r]) / max(income[r], 0.5) for r, n in self.package.cost)
        wait = max(1, -int(-wait // 1))
        if wait > min(self.horizon + 0.5, LOOKAHEAD):
            return {}
        exposed = {
            what for option in self.estimates.model.raids[self.enemy] for what in option.takes
        }
        margin = self.weights.margin
        return {r: n + margin * (r in exposed) - income[r] * wait for r, n in self.package.cost}

    @property
    def chances(self) -> float:
        """A rough chance of winning, from the weeks that each side needs."""
        best = self._fewest_weeks
        lead = (self.weeks_to_lose - best) / (1.5 + _UNCERTAINTY * (best + self.weeks_to_lose))
        return 0.5 + 0.5 * lead / (1 + abs(lead))

    @property
    def wants_peace(self) -> bool:
        """Whether it would rather have half a win: it is losing, or nobody is getting anywhere."""
        best = self._fewest_weeks
        # It does not give up before the enemy has made real progress.
        shown = min(1.0, 2 * self.threat.done) if self.threat else 0.0
        stalled = self.board.week >= LONG_WAR and min(best, self.weeks_to_lose) >= LONG_WAR / 4
        return stalled or self.chances < _PEACE_BELOW * shown
