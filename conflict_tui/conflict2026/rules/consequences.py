"""What an order would do, apart from its chance: its changes, and its risk of a crisis."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from conflict_tui.conflict2026.rules.arithmetic import share_of
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.effects import (
    ESCALATION,
    Adjustment,
    all_adjustments,
)
from conflict_tui.conflict2026.rules.ledger import Ledger
from conflict_tui.conflict2026.rules.measures import present, probe
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Board
from conflict_tui.conflict2026.rules.tables import (
    CEASEFIRE_OFFER,
    ENEMY,
    EXCUSED,
    IDLE,
    ORDER_MOMENTS,
    SIDES,
    Action,
    Effect,
    Measure,
    Site,
)
from conflict_tui.conflict2026.rules.triggers import Clause, at_city, clauses_on, tally
from conflict_tui.core.frozen import EMPTY, freeze


class Damage(NamedTuple):
    gauge: str
    """The enemy's index, or the side actor whose strength takes it."""
    amounts: tuple[int, ...]
    """One for each severity."""
    site: str | None = None


class Consequences(NamedTuple):
    """All that can follow from one order, in the order in which it happens.

    The amounts are the listed ones, until `tried` has read them off a board.
    """

    action: Action
    side: str
    launch: tuple[Adjustment, ...]
    """Hit or miss: rising escalation, the action's own effects, and its political cost."""
    success: tuple[Adjustment, ...]
    """Damage, the fixed effects, the site's own, and falling escalation."""
    holdings: tuple[Adjustment, ...]
    """What a success also takes, if the site `is_stocked`."""
    failure: tuple[Adjustment, ...]
    risk: int
    clauses: Mapping[str, tuple[Clause, ...]]
    """What runs just before each of those, by `when`: traits, rewards and the price of a breach."""
    upkeep: tuple[Adjustment, ...]
    """After a success: a used partner, and cancelled offers."""
    tallies: tuple[Adjustment, ...]
    """After a hit or a miss: what the side has done this week."""
    site: str | None
    boosts: Mapping[str, int] = EMPTY
    """Once it has been `tried`, what each trait added to its damage or repair."""

    @property
    def damages(self) -> tuple[Damage, ...]:
        """The rolled part of `success`, as positive amounts."""
        harm = [each for each in self.success if each.is_damage]
        return tuple([Damage(e.what, tuple([-n for n in e.amounts]), self.site) for e in harm])

    @property
    def mean_damage(self) -> float:
        return -sum([each.mean for each in self.success if each.is_damage])


@lru_cache(maxsize=2048)
def consequences_of(
    scenario: Scenario, actor: str, side: str, action_id: str, target: str | None, share: int = 100
) -> Consequences:
    """`side` is the one that the actor is, or acts for. It does `share` percent of its damage."""
    order, action = Order(action_id, target), scenario.action_of(actor, action_id)
    borrowed = actor != side and action_id not in scenario.side_actions
    share = share_of(share, scenario.rules.side_damage) if borrowed else share
    site = target_site(scenario, action, order)

    def changes(effects: Iterable[Effect]) -> list[Adjustment]:
        return all_adjustments(scenario, effects, side, target, share)

    launch = changes((*action.on_launch, *political_costs(scenario, actor, order)))
    success = changes((*action.on_success, *(site.on_hit if site else ())))
    success.sort(key=lambda adjustment: not adjustment.rolled)
    if action.escalation > 0:
        launch.insert(0, Adjustment(*ESCALATION, (action.escalation,)))
    elif action.escalation < 0:
        success.append(Adjustment(*ESCALATION, (action.escalation,)))
    clauses = {when: clauses_on(scenario, when, actor, side, order) for when in ORDER_MOMENTS}
    upkeep, tallies = list[Adjustment](), list[Adjustment]()
    if actor == side:
        clauses["hit"] += _rewards(scenario, side, action_id)
        tallies += tally(scenario, side, "orders")
        if not at_city(scenario, order):
            tallies += tally(scenario, side, action_id)
        if action.limit == "once_per_target":
            upkeep.append(Adjustment("counters", side, use_of(action_id, target), (1,)))
        if action.attacks:
            clauses["launch"].insert(0, breach(scenario, side))
            tallies += tally(scenario, side, "attacks")
            upkeep += [Adjustment("counters", each, CEASEFIRE_OFFER, (-1,)) for each in SIDES]
    return Consequences(
        action=action,
        side=side,
        launch=tuple(launch),
        success=tuple(success),
        holdings=tuple(changes(holdings(scenario, site) if site else ())),
        failure=tuple(changes(action.on_failure)),
        clauses=freeze({when: tuple(found) for when, found in clauses.items()}),
        upkeep=tuple(upkeep),
        tallies=tuple(tallies),
        site=target if site else None,
        risk=action.risk + (scenario.site_kinds[site.kind].risk if site else 0),
    )


def use_of(action: str, target: str | None) -> str:
    """The counter that marks a once-per-target action as spent."""
    return f"{action}:{target or ''}"


@lru_cache(maxsize=8)
def breach(scenario: Scenario, side: str) -> Clause:
    """The price of the first attack through an offer that stood when the plans were sealed."""
    stands = present("counters", ENEMY[side], CEASEFIRE_OFFER)
    price = all_adjustments(scenario, scenario.rules.offer_breach, side)
    paid = [Adjustment("counters", side, EXCUSED, (1,))] if price else []
    return Clause((stands, probe(scenario, Measure(EXCUSED, under=1), side)), (*price, *paid))


def _rewards(scenario: Scenario, side: str, action: str) -> list[Clause]:
    return [
        Clause(
            (present("staffing", side, key),),
            tuple(Adjustment("stock", side, resource, (n,)) for resource, n in reward.items()),
        )
        for key in scenario.lookups.buildings[side]
        if (reward := scenario.buildings[key].rewards.get(action))
    ]


def tried(ledger: Ledger, outcome: Consequences, severity: int | None) -> Consequences:
    """Writes a hit of that severity, or with None a miss, and returns what it really came to."""
    stocked, clauses, ledger.boosts = is_stocked(ledger.board, outcome.site), outcome.clauses, {}
    launch = ledger.fire(clauses["launch"]) + ledger.apply(outcome.launch)
    success, taken, failure = list[Adjustment](), list[Adjustment](), list[Adjustment]()
    if severity is None:
        failure = ledger.fire(clauses["miss"]) + ledger.apply(outcome.failure)
    else:
        fired = ledger.fire(clauses["hit"])
        success = ledger.apply(outcome.success, severity, sum(ledger.boosts.values())) + fired
        taken = ledger.apply(outcome.holdings) if stocked else []
        ledger.apply(outcome.upkeep)
    ledger.apply(outcome.tallies)
    return outcome._replace(
        launch=tuple(launch),
        success=tuple(success),
        holdings=tuple(taken),
        failure=tuple(failure),
        boosts=ledger.boosts,
    )


def foresee(
    scenario: Scenario, board: Board, side: str, order: Order, after: Iterable[Order] = ()
) -> Consequences:
    """What an order will really do, traits included, if the orders before it all hit."""
    ledger = Ledger(scenario, board)
    for earlier in after:
        tried(ledger, own_consequences(scenario, side, earlier), 0)
    outcome = own_consequences(scenario, side, order)
    missed = tried(Ledger(scenario, ledger.board), outcome, None)
    return tried(ledger, outcome, 0)._replace(failure=missed.failure)


def own_consequences(scenario: Scenario, side: str, order: Order) -> Consequences:
    """The listed consequences of a main player's order."""
    return consequences_of(scenario, side, side, order.action, order.target)


def damages(scenario: Scenario, side: str, order: Order) -> tuple[Damage, ...]:
    return own_consequences(scenario, side, order).damages


def holdings(scenario: Scenario, site: Site) -> list[Effect]:
    """What a hit on the site takes, as effects."""
    return [
        Effect("resource", what, -amount, on="enemy")
        if what in scenario.resources
        else Effect("idle", what, amount)
        for what, amount in site.holds.items()
    ]


def is_stocked(board: Board, site: str | None) -> bool:
    """A site holds nothing from the moment that it is damaged until it has fully mended."""
    return site not in board.sites


def taken_from_enemy(side: str, adjustments: Iterable[Adjustment]) -> dict[str, int]:
    """The stock that these destroy and the levels that they idle, by resource and building."""
    found: Counter[str] = Counter()
    for each in adjustments:
        if each.side != side and each.kind == "stock":
            found[each.what] -= each.amounts[0]
        elif each.kind == "counters" and each.what.startswith(IDLE):
            found[each.what.removeprefix(IDLE)] += each.amounts[0]
    return dict(+found)


def losses(board: Board, outcome: Consequences, target: str | None) -> dict[str, int]:
    """What a success would take from the enemy now. Only a level that is at work can be idled."""
    changes = outcome.success + (outcome.holdings if is_stocked(board, target) else ())
    enemy, taken = board.nations[ENEMY[outcome.side]], taken_from_enemy(outcome.side, changes)
    for building in taken.keys() - enemy.stock.keys():
        idle = enemy.counters.get(IDLE + building, 0)
        taken[building] = enemy.built_of(building, taken[building]) - idle
    return {what: amount for what, amount in taken.items() if amount > 0}


def target_site(scenario: Scenario, action: Action, order: Order) -> Site | None:
    return scenario.sites[order.target] if action.target == "site" and order.target else None


def political_costs(scenario: Scenario, actor: str, order: Order) -> tuple[Effect, ...]:
    """What a strike costs at launch for where it falls. Side actors pay nothing."""
    site = target_site(scenario, scenario.action_of(actor, order.action), order)
    if site is None or actor not in scenario.sides:
        return ()
    kind, rules = scenario.site_kinds[site.kind], scenario.rules
    standing, relations = kind.political_cost, 0
    if owner := scenario.actors.get(site.owner):
        standing = max(standing, rules.foreign_soil_cost)
        relations = owner.territory.relations_cost
        if kind.populated:
            relations += owner.territory.city_relations_cost
    costs = []
    if standing:
        costs.append(Effect("index", rules.political_cost_index, -standing))
    if relations:
        costs.append(Effect("relations", site.owner, -relations))
    return tuple(costs)
