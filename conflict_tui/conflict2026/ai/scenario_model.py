"""A scenario as the AI reads it: every order as a cost and a list of expected changes.

Nothing here or above knows an action by name, so an edited scenario is played as it is written.
"""

from collections.abc import Iterable, Mapping

from attrs import frozen

from conflict_tui.conflict2026.rules import consequences
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.resolution import cancels_ceasefire
from conflict_tui.conflict2026.rules.scenario import ENEMY, SIDES, Action, Effect, Scenario
from conflict_tui.conflict2026.rules.setup import set_up
from conflict_tui.conflict2026.rules.state import BLOCKADE, CEASEFIRE_OFFER, Board

Key = tuple[str, str, str]
"""A number on the board, named as in a Change: its kind, its side and what it is."""
Changes = tuple[tuple[Key, float], ...]

ESCALATION: Key = ("escalation", "", "")
_KINDS = {
    "index": "indexes",
    "resource": "stock",
    "relations": "relations",
    "influence": "influence",
}
_PACKAGE_COST = 6
"""An order that costs this many resources has to be saved for."""


@frozen(eq=False)
class Option:
    """An order, with its twins: the same action at other sites where it does just the same."""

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

    @property
    def is_package(self) -> bool:
        return self.bulk >= _PACKAGE_COST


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
    fronts: tuple[ConditionModel, ...]
    attacks: tuple[tuple[Option, tuple[float, ...]], ...]
    """The best option of each action, with how far a success moves each front."""
    remedies: tuple[tuple[Option, tuple[float, ...]], ...]


@frozen(eq=False)
class ScenarioModel:
    scenario: Scenario
    options: Mapping[str, Mapping[str, tuple[Option, ...]]]
    """By side and action."""
    roads: tuple[PathModel, ...]


_recent: list[ScenarioModel] = []


def playbook(scenario: Scenario) -> ScenarioModel:
    """Worked out once for each of the last few scenarios seen."""
    for book in _recent:
        if book.scenario is scenario:
            return book
    options = {side: _options(scenario, side) for side in SIDES}
    book = ScenarioModel(
        scenario, options, tuple(_road(scenario, p, options) for p in scenario.paths)
    )
    _recent[:] = [book, *_recent[:3]]
    return book


def level(board: Board, key: Key) -> int:
    kind, side, what = key
    if kind == "strengths":
        return board.strengths[what]
    return int(getattr(board.nations[side], kind).get(what, 0))


def gauge_key(scenario: Scenario, side: str, gauge: str) -> Key:
    """What `side` lowers by damaging an index or an actor's strength."""
    return ("strengths", "", gauge) if gauge in scenario.actors else ("indexes", ENEMY[side], gauge)


def changes(
    scenario: Scenario, effects: Iterable[Effect], side: str, target: str | None
) -> Changes:
    """The fixed effects of an order, but for what it builds."""
    found: list[tuple[Key, float]] = []
    for effect in effects:
        whose, what = side if effect.on == "self" else ENEMY[side], effect.what or target or ""
        if effect.do in ("relations", "influence", "strength") and what not in scenario.actors:
            continue
        if effect.do in _KINDS:
            found.append(((_KINDS[effect.do], whose, what), effect.amount))
        elif effect.do == "strength":
            found.append((("strengths", "", what), effect.amount))
        elif effect.do == "escalation":
            found.append((ESCALATION, effect.amount))
        elif effect.do == "blockade":
            found.append((("status", ENEMY[side], BLOCKADE), effect.amount))
        elif effect.do == "offer_ceasefire":
            found.append((("status", whose, CEASEFIRE_OFFER), 1))
        elif effect.do == "unlock":
            found.append((("status", whose, what), 1))
    return tuple(found)


def _options(scenario: Scenario, side: str) -> dict[str, tuple[Option, ...]]:
    sheet, found = PlanBuilder(scenario, set_up(scenario), side), {}
    for action in scenario.lookups.actions[side]:
        twins: dict[object, list[str | None]] = {}
        for target in sheet.candidates(action):
            site = scenario.sites.get(target or "")
            alike = (site.owner, site.kind, site.profile, site.on_hit) if site else target
            twins.setdefault(alike, []).append(target)
        found[action] = tuple(_option(scenario, side, action, each) for each in twins.values())
    return found


def _option(scenario: Scenario, side: str, action_id: str, targets: list[str | None]) -> Option:
    order, action = Order(action_id, targets[0]), scenario.actions[action_id]
    site = consequences.target_site(scenario, action, order)
    rolls = {
        gauge_key(scenario, side, damage.gauge): damage.amounts
        for damage in consequences.damages(scenario, side, order)
    }

    def fixed(effects: Iterable[Effect]) -> Changes:
        return changes(scenario, effects, side, order.target)

    launch = fixed(consequences.launch_effects(scenario, side, order))
    success = tuple((key, -sum(amounts) / len(amounts)) for key, amounts in rolls.items())
    success += fixed(consequences.success_effects(scenario, side, order))
    if action.escalation > 0:
        launch += ((ESCALATION, action.escalation),)
    elif action.escalation < 0:
        success += ((ESCALATION, action.escalation),)
    owner = scenario.actors.get(site.owner) if site else None
    cover = owner.territory.defense_share if owner else 100
    return Option(
        order=order,
        action=action,
        sites=tuple(target for target in targets if site and target),
        cost=tuple((resource, amount) for resource, amount in action.cost.items() if amount),
        launch=launch,
        success=success,
        failure=fixed(consequences.applicable(scenario, action.on_failure, order)),
        rolls=rolls,
        risk=consequences.risk(scenario, side, order),
        odds_class=f"{side} {action_id} {site.profile if site else ''} {cover}",
        bulk=sum(action.cost.values()),
        offers_ceasefire=any(effect.do == "offer_ceasefire" for effect in action.on_success),
        cancels_ceasefire=cancels_ceasefire(action),
    )


def _road(
    scenario: Scenario, key: str, options: Mapping[str, Mapping[str, tuple[Option, ...]]]
) -> PathModel:
    path = scenario.paths[key]
    fronts = tuple(
        ConditionModel(("relations", path.side, condition.what), 1, condition.goal)
        if condition.kind == "relations"
        else ConditionModel(gauge_key(scenario, path.side, condition.what), -1, condition.goal)
        for condition in path.conditions
    )
    attacks = _movers(options[path.side], fronts, 1)
    remedies = _movers(options[ENEMY[path.side]], fronts, -1)
    return PathModel(key, path.side, path.checks, fronts, attacks, remedies)


def _movers(
    options: Mapping[str, tuple[Option, ...]], fronts: tuple[ConditionModel, ...], way: int
) -> tuple[tuple[Option, tuple[float, ...]], ...]:
    def moves(option: Option) -> tuple[float, ...]:
        return tuple(
            way * front.sign * sum(n for key, n in option.success if key == front.key)
            for front in fronts
        )

    best = [
        max(each, key=lambda option: (sum(moves(option)), -len(option.launch)))
        for each in options.values()
        if each
    ]
    return tuple((option, moves(option)) for option in best if max(moves(option), default=0) > 0)
