"""A scenario as the AI reads it: every order as a cost and a list of expected changes.

No AI knows an action by name, so an edited scenario is played as it is written.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from attrs import frozen

from conflict_tui.conflict2026.rules import consequences
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.effects import Adjustment
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.resolution import cancels_ceasefire
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.setup import set_up
from conflict_tui.conflict2026.rules.state import CEASEFIRE_OFFER, Board
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES, Action
from conflict_tui.conflict2026.rules.victory import condition_key

Key = tuple[str, str, str]
"""A number on the board, as in `rules.effects`, or a note that the AI keeps beside them."""
Changes = tuple[tuple[Key, float], ...]


@frozen(eq=False)
class Option:
    """An order, standing also for the same action at other sites where it does the same."""

    order: Order
    action: Action
    sites: tuple[str, ...]
    cost: tuple[tuple[str, int], ...]
    launch: Changes
    success: Changes
    """With damage at its mean."""
    failure: Changes
    rolls: Mapping[Key, tuple[int, ...]]
    """The damage at each severity."""
    risk: int
    odds_class: str
    """Options of one class always have the same chance."""
    bulk: int
    """The resources that it costs, all told."""
    offers_ceasefire: bool
    cancels_ceasefire: bool
    is_package: bool
    takes: Mapping[str, int]
    """The enemy's stock and building levels that a success takes, at an undamaged site."""
    takes_anywhere: Mapping[str, int]
    """The part of that which does not come from a site."""

    def takes_on(self, board: Board) -> Mapping[str, int]:
        """What a success would take as the board stands."""
        return (
            self.takes if consequences.is_stocked(board, self.order.target) else self.takes_anywhere
        )


@frozen
class ConditionModel:
    """One condition of a victory path."""

    key: Key
    sign: int
    """The way in which the path's side wants it to move."""
    goal: int


@frozen(eq=False)
class PathModel:
    """A victory path, the options that advance it and the enemy's that set it back."""

    path: str
    side: str
    checks: int
    conditions: tuple[ConditionModel, ...]
    attacks: tuple[tuple[Option, tuple[float, ...]], ...]
    """The best option of each action, with how far a success moves each condition."""
    remedies: tuple[tuple[Option, tuple[float, ...]], ...]


@frozen(eq=False)
class ScenarioModel:
    scenario: Scenario
    options: Mapping[str, Mapping[str, tuple[Option, ...]]]
    """By side and action."""
    paths: tuple[PathModel, ...]
    raids: Mapping[str, tuple[Option, ...]]
    """Each side's options that take something from the enemy."""

    def option_for(self, side: str, order: Order) -> Option:
        options = self.options[side][order.action]
        return next(o for o in options if o.order == order or order.target in o.sites)


@lru_cache(maxsize=2)
def model_of(scenario: Scenario) -> ScenarioModel:
    options = {side: _options(scenario, side) for side in SIDES}
    paths = tuple(_path_model(scenario, path, options) for path in scenario.paths)
    raids = {
        side: tuple(option for each in options[side].values() for option in each if option.takes)
        for side in SIDES
    }
    return ScenarioModel(scenario, options, paths, raids)


def level(board: Board, key: Key) -> int:
    kind, side, what = key
    if kind == "strengths":
        return board.strengths[what]
    return int(getattr(board.nations[side], kind).get(what, 0))


def means(adjustments: Iterable[Adjustment]) -> Changes:
    """Each adjustment at its mean, escalation last. The wear on a site is worth nothing."""
    valued = [each for each in adjustments if each.kind != "sites"]
    valued.sort(key=lambda each: each.kind == "escalation")
    return tuple((each.key, each.mean) for each in valued)


def _options(scenario: Scenario, side: str) -> dict[str, tuple[Option, ...]]:
    builder, found = PlanBuilder(scenario, set_up(scenario), side), {}
    for action in scenario.lookups.actions[side]:
        groups: dict[object, list[str | None]] = {}
        for target in builder.candidates(action):
            site = scenario.sites.get(target or "")
            alike: object = target
            if site and not site.holds:
                alike = site.owner, site.kind, site.profile, site.on_hit
            groups.setdefault(alike, []).append(target)
        found[action] = tuple(_option(scenario, side, action, each) for each in groups.values())
    return found


def _option(scenario: Scenario, side: str, action_id: str, targets: list[str | None]) -> Option:
    order, action = Order(action_id, targets[0]), scenario.actions[action_id]
    site = consequences.target_site(scenario, action, order)
    outcome = consequences.own_consequences(scenario, side, order)
    owner = scenario.actors.get(site.owner) if site else None
    cover = owner.territory.defense_share if owner else 100
    return Option(
        order=order,
        action=action,
        sites=tuple(target for target in targets if site and target),
        cost=tuple((resource, amount) for resource, amount in action.cost.items() if amount),
        launch=means(outcome.launch),
        success=means(outcome.success),
        failure=means(outcome.failure),
        rolls={a.key: tuple(-n for n in a.amounts) for a in outcome.success if a.is_damage},
        risk=outcome.risk,
        odds_class=f"{side} {action_id} {site.profile if site else ''} {cover}",
        bulk=sum(action.cost.values()),
        offers_ceasefire=any(a.key == ("status", side, CEASEFIRE_OFFER) for a in outcome.success),
        cancels_ceasefire=cancels_ceasefire(action),
        is_package=action_id in scenario.lookups.packages[side],
        takes=consequences.taken_from_enemy(side, outcome.success + outcome.holdings),
        takes_anywhere=consequences.taken_from_enemy(side, outcome.success),
    )


def _path_model(
    scenario: Scenario, key: str, options: Mapping[str, Mapping[str, tuple[Option, ...]]]
) -> PathModel:
    path = scenario.paths[key]
    conditions = tuple(
        ConditionModel(
            condition_key(path, condition),
            1 if condition.kind == "relations" else -1,
            condition.goal,
        )
        for condition in path.conditions
    )
    attacks = _best_for_path(options[path.side], conditions, 1)
    remedies = _best_for_path(options[ENEMY[path.side]], conditions, -1)
    return PathModel(key, path.side, path.checks, conditions, attacks, remedies)


def _best_for_path(
    options: Mapping[str, tuple[Option, ...]], conditions: tuple[ConditionModel, ...], way: int
) -> tuple[tuple[Option, tuple[float, ...]], ...]:
    def moves(option: Option) -> tuple[float, ...]:
        return tuple(
            way * condition.sign * sum(n for key, n in option.success if key == condition.key)
            for condition in conditions
        )

    best = [
        max(each, key=lambda option: (sum(moves(option)), -len(option.launch)))
        for each in options.values()
        if each
    ]
    return tuple((option, moves(option)) for option in best if max(moves(option), default=0) > 0)
