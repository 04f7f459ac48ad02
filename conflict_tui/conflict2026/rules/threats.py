"""Which victories are within a side's reach this week, from what everybody can see."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, count, islice, product

from attrs import evolve

from conflict_tui.conflict2026.rules.consequences import consequences_of, own_consequences, tried
from conflict_tui.conflict2026.rules.crisis import crisis_chance, crisis_losses
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.escalation import side_actor_share
from conflict_tui.conflict2026.rules.initiative import highest_bid
from conflict_tui.conflict2026.rules.ledger import Ledger
from conflict_tui.conflict2026.rules.odds import odds
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.setup import set_up
from conflict_tui.conflict2026.rules.side_actors import open_actions, side_served, side_targets
from conflict_tui.conflict2026.rules.state import Aftermath, Board
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES, Condition, VictoryPath
from conflict_tui.conflict2026.rules.triggers import clauses_at, tally
from conflict_tui.conflict2026.rules.victory import advance, condition_key, readings, shortfall
from conflict_tui.core.frozen import EMPTY, freeze

Orders = tuple[Order, ...]
Chances = Mapping[int, float]
"""The chance of each number of points."""

_LEAST_CHANCES = (0.005, 0.02, 0.08)
"""Of help from side actors and a crisis, to be counted on top of 0, 1 and more lucky orders."""
_MOST_PLANS = 200
"""The plans tried for one path. If that does not settle it, the path counts as within reach."""


def could_win(scenario: Scenario, board: Board, side: str, *, staffed: bool = False) -> list[str]:
    """The paths that the side's best plan could complete, at full luck and with outside help.

    Until the week's assignments are `staffed`, it may yet free or draft whomever it needs.
    """
    board = _at_best(scenario, board, side, staffed=staffed)
    return [
        key
        for key, path in scenario.paths.items()
        if path.side == side
        and board.tracks[key].streak + 1 >= path.checks
        and _Reach(scenario, board, path).is_won()
    ]


def _at_best(scenario: Scenario, board: Board, side: str, *, staffed: bool) -> Board:
    """With what is undecided going its way, and with all that the enemy's attacks may provoke."""
    if not staffed:
        nation = board.nations[side]
        owned = {kind: n + board.market.count(kind) for kind, n in nation.specialists.items()}
        nation = evolve(nation, specialists=freeze(owned), staffing=EMPTY)
        board = evolve(board, nations=freeze({**board.nations, side: nation}))
    ledger, enemy = Ledger(scenario, board), PlanBuilder(scenario, board, ENEMY[side])
    if board.initiative is None:
        ledger.apply(tally(scenario, side, "bid", highest_bid(scenario, board, side)))
    for action in scenario.lookups.actions[enemy.side]:
        for target in enemy.candidates(action)[-1:] if scenario.actions[action].attacks else ():
            while enemy.can_attempt(action) and enemy.can_aim(action, target):
                enemy.add(order := Order(action, target))
                ledger.fire(own_consequences(scenario, enemy.side, order).clauses["launch"])
    return ledger.close()


class _Reach:
    """Looks for a plan that completes one path: small orders, before or after any one package."""

    def __init__(self, scenario: Scenario, board: Board, path: VictoryPath) -> None:
        self._scenario, self._path, self._tried = scenario, path, count()
        self._boards: dict[Orders, Board] = {(): board}
        self._help = [_outside_help(scenario, board, path, each) for each in path.conditions]
        self._keys = {condition_key(path, each) for each in path.conditions}
        self._week_end = clauses_at(scenario, "week_end")
        if not any(e.key in self._keys for clause in self._week_end for e in clause.adjustments):
            self._week_end = ()

    def is_won(self) -> bool:
        scenario, builder = self._scenario, self._builder(())
        packages = [
            (order,)
            for action in scenario.lookups.packages[builder.side]
            for target in builder.targets(action)
            if self._gain(self._readings(()), self._readings((order := Order(action, target),)))
        ]
        return any(
            self._closes(package, (), self._options(package), self._gap(package))
            for package in (*packages, ())
        )

    def _builder(self, plan: Orders) -> PlanBuilder:
        return PlanBuilder(self._scenario, self._boards[()], self._path.side, plan)

    def _after(self, plan: Orders) -> Board:
        """With every order a hit at the highest severity."""
        if plan not in self._boards:
            ledger = Ledger(self._scenario, self._after(plan[:-1]))
            tried(ledger, own_consequences(self._scenario, self._path.side, plan[-1]), -1)
            self._boards[plan] = ledger.close()
        return self._boards[plan]

    def _readings(self, plan: Orders) -> tuple[int, ...]:
        if not self._week_end:
            return readings(self._after(plan), self._path)
        (ledger := Ledger(self._scenario, self._after(plan))).fire(self._week_end)
        return readings(ledger.board, self._path)

    def _gap(self, plan: Orders) -> int:
        gaps, lucky = map(shortfall, self._path.conditions, self._readings(plan)), len(plan)
        return sum([max(0, n - h[: lucky + 1][-1]) for n, h in zip(gaps, self._help, strict=True)])

    def _options(self, package: Orders) -> list[tuple[int, Order]]:
        """Each small order that helps, with the most that one more of it adds. Largest first."""
        gains, start = dict[Order, int](), self._readings(package)
        for order in dict.fromkeys(self._aimed_orders(package)):
            builder, old = self._builder(package), start
            while not builder.obstacles(order):
                builder.add(order)
                new = self._readings((*builder.orders[len(package) :], *package))
                if (gain := self._gain(old, new)) <= gains.get(order, 0):
                    break
                gains[order], old = gain, new
        return sorted([(gain, order) for order, gain in gains.items()], key=lambda each: -each[0])

    def _gain(self, before: Sequence[int], after: Sequence[int]) -> int:
        moves = zip(self._path.conditions, before, after, strict=True)
        return sum([max(0, condition.way * (new - old)) for condition, old, new in moves])

    def _aimed_orders(self, package: Orders) -> Iterator[Order]:
        """Each action at its best target for each number that the path or the package reads."""
        scenario, side, builder = self._scenario, self._path.side, self._builder(package)
        outcomes = [own_consequences(scenario, side, order) for order in package]
        clauses = [*self._week_end, *(c for each in outcomes for c in each.clauses["hit"])]
        held, probes = builder.nation.specialists, [e.per for o in outcomes for e in o.success]
        for gates, adjustments, boosts, trait in clauses:
            if held.get(trait, 1):
                probes += [*gates, *(e.per for e in adjustments), *(e.per for e in boosts)]
        read = {(each.kind, each.side, key) for each in probes if each for key in each.keys}
        for action in scenario.lookups.actions[side]:
            is_rival = action in scenario.lookups.packages[side] and not package
            if not is_rival and builder.can_attempt(action):
                for key, targets in _moved_by(scenario, side, side, action).items():
                    if key in self._keys or key in read:
                        aimed = (Order(action, t) for t in targets if builder.can_aim(action, t))
                        yield from islice(aimed, 1)

    def _closes(
        self, package: Orders, small: Orders, options: list[tuple[int, Order]], gap: int
    ) -> bool:
        """`gap` is what is left if each small order adds its most. Only the rules can confirm."""
        if next(self._tried) >= _MOST_PLANS:
            return True
        if gap <= 0 and not (self._gap(small + package) and self._gap(package + small)):
            return True
        builder = self._builder(package + small)
        room = self._scenario.rules.max_actions - len(builder.orders)
        return any(
            self._closes(package, (*small, order), options[first:], gap - gain)
            for first, (gain, order) in enumerate(options)
            if gain * room >= gap and not builder.obstacles(order)
        )


def _outside_help(
    scenario: Scenario, board: Board, path: VictoryPath, condition: Condition
) -> list[int]:
    """The most that side actors and a crisis add to a condition, at each of the least chances."""
    totals: Chances = {0: 1.0}
    sources = [_from_actor(scenario, board, path, condition, actor) for actor in scenario.actors]
    for source in filter(None, [*sources, _from_crisis(scenario, board, path, condition)]):
        sums: dict[int, float] = defaultdict(float)
        for more, share in (*source.items(), (0, 1 - sum(source.values()))):
            for total, chance in totals.items():
                sums[total + more] += chance * share
        totals = sums
    most = sorted(totals, reverse=True)
    tails = list(accumulate(totals[points] for points in most))
    return [most[bisect(tails, least)] for least in _LEAST_CHANCES]


def _from_actor(
    scenario: Scenario, board: Board, path: VictoryPath, condition: Condition, actor: str
) -> Chances:
    """It is taken to choose by the listed weights, and to blame the path's enemy for the week."""
    found: dict[int, float] = defaultdict(float)
    weights, week = scenario.lookups.repertoire[actor], Aftermath(escalated={ENEMY[path.side]: 1})
    share = side_actor_share(scenario, board.escalation, week, actor, path.side)
    actions = open_actions(scenario, board, actor)
    total = sum([weights[action] for action in actions])
    for action in actions:
        moves = _moved_by(scenario, actor, path.side, action).get(condition_key(path, condition))
        if not (weights[action] and moves):
            continue
        targets = side_targets(scenario, board, week, actor, action)
        chosen = scenario.rules.activation / 100 * weights[action] / total
        for order in (Order(action, target) for target in targets if target in moves):
            if side_served(scenario, board, actor, order) == path.side:
                hit = (odds(scenario, board, actor, order).chance or 100) / 100
                outcome = consequences_of(scenario, actor, path.side, action, order.target, share)
                for severity in (severities := range(len(scenario.rules.severities))):
                    points = advance(path, condition, outcome.launch + outcome.success, severity)
                    found[points] += chosen * hit / len(targets) / len(severities)
    return found


def _from_crisis(
    scenario: Scenario, board: Board, path: VictoryPath, condition: Condition
) -> Chances:
    """Either side is as likely to suffer one, after a week with a risk in every slot of a plan."""
    found: dict[int, float] = defaultdict(float)
    grades = scenario.rules.crisis_grades
    chance = crisis_chance(scenario, board.escalation, scenario.rules.max_actions) / 100 / 2
    for crisis, grade in product(scenario.crises.values(), grades):
        if condition.what in crisis.indexes:
            losses = crisis_losses(scenario, board.escalation, ENEMY[path.side], crisis, grade)
            found[advance(path, condition, losses)] += chance / len(scenario.crises) / len(grades)
    return found


@lru_cache(maxsize=512)
def _moved_by(
    scenario: Scenario, actor: str, side: str, action: str
) -> Mapping[tuple[str, ...], Sequence[str | None]]:
    """Each number that a hit can move, with the targets at which it does. Furthest first."""
    targets: Sequence[str | None] = (None, *SIDES)
    if actor == side:
        targets = PlanBuilder(scenario, set_up(scenario), actor).candidates(action)
    elif scenario.action_of(actor, action).target == "site":
        targets = scenario.lookups.targets[side]
    moves: dict[tuple[str, ...], dict[str | None, int]] = defaultdict(Counter)
    for target in targets:
        outcome = consequences_of(scenario, actor, side, action, target)
        clauses = outcome.clauses["launch"] + outcome.clauses["hit"]
        fired = [each for clause in clauses for each in clause.adjustments]
        for each in (*outcome.launch, *outcome.success, *outcome.tallies, *fired):
            moves[each.key][target] += abs(each.at(-1))
    return {key: sorted(by, key=by.__getitem__, reverse=True) for key, by in moves.items()}
