"""One side's reading of the board: its path, the threat, and what everything is worth to it."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy

from conflict_tui.conflict2026.ai.race import LOOKAHEAD, NEVER, PathProspect, Use, race_on
from conflict_tui.conflict2026.ai.scenario_model import Key, Option, level
from conflict_tui.conflict2026.ai.weights import Style
from conflict_tui.conflict2026.rules.effects import ESCALATION
from conflict_tui.conflict2026.rules.scenario import BUDGET, ECONOMY, ENEMY, MAX_INDEX, Scenario
from conflict_tui.conflict2026.rules.state import Board

_SETTLING_WEEKS = 8
"""Until then the board says too little for a doctrine to be given up lightly."""
_IN_SIGHT = 3
"""A path that is this few weeks from its end is taken, whatever the doctrine."""
LONG_WAR = 40
_PEACE_BELOW = 0.35
"""Under a half, since its reading of the race is rough."""
_INDEX_WORTH = 0.04
"""A point of any index, for the paths and crises that cannot be foreseen."""
_DOUBT = 0.15
"""How uncertain the race is: the spread of its lead, as a share of the weeks left."""


def _distance(threat: PathProspect) -> float:
    """Ground already gained is the best sign of which path the enemy means to take."""
    return threat.unopposed / (0.6 + threat.done)


class Appraisal:
    def __init__(
        self, scenario: Scenario, board: Board, side: str, style: Style, doctrine: str = ""
    ) -> None:
        self.scenario, self.board, self.side, self.style = scenario, board, side, style
        self.race = race = race_on(scenario, board)
        self.enemy, self.nation = ENEMY[side], board.nations[side]
        self.goal = self._chosen_path(doctrine)
        threats = race.prospects[self.enemy]
        self.threat = min(threats, key=_distance, default=None)
        self.weeks_to_win = self.goal.weeks if self.goal else NEVER
        self.weeks_to_lose = min([prospect.weeks for prospect in threats], default=NEVER)
        left = min(self.weeks_to_win, self.weeks_to_lose) * style.pessimism
        self.horizon = max(0.0, min(left - 0.5, style.foresight))
        """The weeks after this one in which anything can still pay."""

        self.worth: dict[Key, float] = {ESCALATION: -style.restraint}
        """Of one more point."""
        self.edge: dict[Option, float] = {}
        """The worth of one more point of chance, from now on, for each of its own options."""
        self.enemy_edge: dict[Option, float] = {}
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
        self._weigh_odds(side, self.edge, 1)
        self._weigh_odds(self.enemy, self.enemy_edge, -1)
        self.package = self._package()

    def on(self, board: Board) -> "Appraisal":
        """The same judgments, for a board that differs only in its staffing."""
        other = copy(self)
        other.board, other.nation = board, board.nations[self.side]
        return other

    def _chosen_path(self, doctrine: str) -> PathProspect | None:
        settled = min(1.0, self.board.week / _SETTLING_WEEKS)
        loyalty = self.style.loyalty * settled * settled

        def length(prospect: PathProspect) -> float:
            kept = prospect.model.path == doctrine and prospect.weeks < NEVER
            beyond = max(0.0, prospect.weeks - _IN_SIGHT * settled)
            return prospect.weeks - beyond * (1 - loyalty) * kept

        return min(self.race.prospects[self.side], key=length, default=None)

    def _weigh_paths(self) -> None:
        style, goal = self.style, self.goal
        for prospect in self.race.prospects[self.side]:
            nearness = min(1.0, self.weeks_to_win / prospect.weeks)
            share = 1.0 if prospect is goal else style.sideline * nearness * nearness
            self._add(prospect.weights.items(), share * (1 - self._absorbed(prospect)))
        if goal is not None:
            self._note_edges(self.edge, goal.attacks, style.upkeep)

        # The side that is behind in the race has to buy time; the one ahead need not.
        odds = (self.weeks_to_win + style.calm) / (self.weeks_to_lose + style.calm)
        urgency = min(2.0, max(0.35, odds))
        self.danger = style.caution * urgency
        for prospect in self.race.prospects[self.enemy]:
            assert self.threat is not None
            nearness = _distance(self.threat) / _distance(prospect)
            share = 1.0 if prospect is self.threat else style.vigilance * nearness * nearness
            share *= min(1.0, style.suspicion + prospect.done / style.alarm)
            if prospect.weeks < 3:
                share = max(share, 0.8)
            self._add(prospect.weights.items(), -share * self.danger)
            for key in prospect.weights:
                self.incoming[key] = share * min(prospect.burst, prospect.pace) / 2
            if prospect is self.threat:
                self._note_edges(self.enemy_edge, prospect.attacks, style.sabotage * urgency)
                self._note_edges(self.edge, prospect.remedies, style.upkeep * self.danger / 2)

    def _absorbed(self, prospect: PathProspect) -> float:
        """The share of this week's blows that a remedy, otherwise idle, would simply undo."""
        condition, *others = prospect.model.conditions
        if others or not prospect.burst:
            return 0.0
        idle = prospect.repair * self.style.patience - (
            MAX_INDEX - level(self.board, condition.key)
        )
        return min(0.8, max(0.0, idle) / prospect.burst)

    def _add(self, weights: Iterable[tuple[Key, float]], share: float) -> None:
        for key, weight in weights:
            self.worth[key] = self.worth.get(key, 0.0) + share * weight

    def _note_edges(self, edges: dict[Option, float], uses: Sequence[Use], share: float) -> None:
        for use in uses:
            if use.weekly:
                worth = share * use.weekly * use.progress * self.horizon / 100
                edges[use.option] = edges.get(use.option, 0.0) + worth

    def _weigh_odds(self, whose: str, edges: dict[Option, float], sign: int) -> None:
        """An index is also worth what it does to the chances of the orders still to come."""
        other, worth = ENEMY[whose], self.worth
        for option, edge in edges.items():
            action = option.action
            if not action.contest:
                continue
            contest = self.scenario.contests[action.contest]
            powers = (action.contest_index,) if action.contest_index else contest.attack_indexes
            attack = (action.base_attack or contest.attack[whose]) / 100 / len(powers)
            for index in powers:
                key = ("indexes", whose, index)
                worth[key] = worth.get(key, 0.0) + sign * edge * attack
            if contest.defense_index:
                key = ("indexes", other, action.contest_index or contest.defense_index)
                worth[key] = worth.get(key, 0.0) - sign * edge * contest.defense[other] / 100
        revenue = self.price[BUDGET] * self.horizon / self.scenario.rules.economy_per_budget
        self._add([(("indexes", whose, ECONOMY), revenue)], sign * self.style.upkeep / 2)

    def _prices(self) -> dict[str, float]:
        """A resource is worth its share of the best order that it buys, the scarcer the more."""
        style, supply = self.style, self.race.supply[self.side]
        price = {resource: style.floor * 10 / (4 + amount) for resource, amount in supply.items()}
        price[BUDGET] = style.money + style.interest * self.horizon / style.foresight
        if self.goal is not None:
            for use in self.goal.attacks:
                share = style.zeal if use.option.is_package else style.appetite
                self._bid_up(price, supply, use, share, self.goal.surplus)
        for use in self.threat.remedies if self.threat else ():
            # A remedy goes once a week, so it only bids for what it is short of.
            share = self.danger * style.provision * (1.15 - use.weekly)
            self._bid_up(price, supply, use, share, {})
        return price

    def _enemy_prices(self) -> dict[str, float]:
        style, supply = self.style, self.race.supply[self.enemy]
        price = {resource: style.floor * 5 / (4 + amount) for resource, amount in supply.items()}
        price[BUDGET] = (style.money + style.interest * self.horizon / style.foresight) / 2
        if self.threat is not None:
            for use in self.threat.attacks:
                self._bid_up(price, supply, use, 1.0, self.threat.surplus)
        share = style.raiding * self.danger
        # Near the end, what matters is the stock with which the enemy could hold out.
        for use in self.goal.remedies if self.goal and self.weeks_to_win < 4 else ():
            self._bid_up(price, supply, use, style.provision, {})
        return {resource: share * each for resource, each in price.items()}

    def _bid_up(
        self,
        price: dict[str, float],
        supply: Mapping[str, float],
        use: Use,
        share: float,
        surplus: Mapping[str, float],
    ) -> None:
        option = use.option
        worth = share * use.chance * use.progress
        strain = sum([amount / (supply[resource] + 2) for resource, amount in option.cost])
        for resource, _ in option.cost:
            offer = worth / strain / (supply[resource] + 2)
            offer /= 1 + surplus.get(resource, 0.0) / self.style.surplus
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
        stock, income = self.nation.stock, self.race.income[self.side]
        wait = max((n - stock[r]) / max(income[r], 0.5) for r, n in self.package.cost)
        wait = max(1, -int(-wait // 1))
        if wait > min(self.horizon + 0.5, LOOKAHEAD):
            return {}
        exposed = {what for option in self.race.model.takers[self.enemy] for what in option.takes}
        margin = self.style.margin
        return {r: n + margin * (r in exposed) - income[r] * wait for r, n in self.package.cost}

    @property
    def chances(self) -> float:
        """A rough chance of winning, from the weeks that each side needs."""
        best = min((prospect.weeks for prospect in self.race.prospects[self.side]), default=NEVER)
        lead = (self.weeks_to_lose - best) / (1.5 + _DOUBT * (best + self.weeks_to_lose))
        return 0.5 + 0.5 * lead / (1 + abs(lead))

    @property
    def wants_peace(self) -> bool:
        """Whether it would rather have half a win: it is losing, or nobody is getting anywhere."""
        best = min((prospect.weeks for prospect in self.race.prospects[self.side]), default=NEVER)
        # The opening weeks say too little of the race to give up on it.
        shown = min(1.0, 2 * self.threat.done) if self.threat else 0.0
        stalled = self.board.week >= LONG_WAR and min(best, self.weeks_to_lose) >= LONG_WAR / 4
        return stalled or self.chances < _PEACE_BELOW * shown
