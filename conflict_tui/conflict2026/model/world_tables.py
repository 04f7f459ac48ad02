"""Builds the tables of a whole week from a scenario."""

from collections.abc import Hashable, Iterable
from typing import Any, get_args

from conflict_tui.conflict2026.model import world_rows as rows
from conflict_tui.conflict2026.model.rows import FULL, NONE, NOWHERE, ZERO, Amount, Span
from conflict_tui.conflict2026.model.tabulation import Tabulation
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.effects import gauge_key
from conflict_tui.conflict2026.rules.escalation import crisis_share, side_actor_share
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Aftermath
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES, Crisis, RiskKind
from conflict_tui.conflict2026.rules.triggers import clauses_at
from conflict_tui.conflict2026.rules.victory import advance, condition_key, full_gap

_COPIED_RULES = (
    "market_share", "package_demand", "market_base_weight", "market_demand_weight", "site_repair",
    "neutral_relations", "activation", "crisis_base", "escalation_per_crisis_point", "max_crisis",
    "crisis_side_weight", "request_chance", "veterans_every", "veterans_offered",
)  # fmt: skip
_RISK_KINDS = get_args(RiskKind)


class WholeWeek(Tabulation):
    """A scenario's tables, with the rest of the week's rules in `world`."""

    def __init__(self, scenario: Scenario) -> None:
        super().__init__(scenario)
        world = self.world = rows.World()
        self._side_orders: dict[Hashable, int] = {}
        self._levels = [-1, *(band.starts_at for band in scenario.bands.values())]
        for name in _COPIED_RULES:
            setattr(world, name, getattr(scenario.rules, name))
        world.paths = [self._path(key) for key in scenario.paths]
        world.actors = [self._actor(key) for key in scenario.actors]
        world.risks = [self._risk(number) for number in range(len(self.orders))]
        world.crises = [self._crisis(crisis) for crisis in scenario.crises.values()]
        world.actor_count, world.crisis_count, world.path_count = (
            len(world.actors),
            len(world.crises),
            len(world.paths),
        )
        slot, requests = self.slot, list(scenario.requests)
        world.sites = self._run("numbers", [slot("sites", "", key) for key in scenario.sites])
        indexes = [slot("indexes", side, key) for side in SIDES for key in scenario.indexes]
        world.indexes = self._run("numbers", indexes)
        world.grades = self._run(
            "numbers", [g.share for g in scenario.rules.crisis_grades.values()]
        )
        world.crisis_shares = self._run(
            "numbers", [crisis_share(scenario, n) for n in self._levels]
        )
        world.request_ids = self._run("numbers", [requests.index(a.request) for a in slot.requests])
        world.week_start = self.clauses(clauses_at(scenario, "week"))
        counters = [(n, what) for (kind, _, what), n in slot.known.items() if kind == "counters"]
        fades = [Amount(number, scenario.counter_rule(what).fade) for number, what in counters]
        world.fades = self._run("losses", [each for each in fades if each.amount])

    def _run(self, table: str, items: Iterable[Any]) -> Span:
        listed = getattr(self.world, table)
        start = len(listed)
        listed += items
        return Span(start, len(listed))

    def _pair(self, kind: str, what: str) -> rows.Pair:
        return rows.Pair(*(self.slot(kind, side, what) for side in SIDES))

    def _path(self, key: str) -> rows.Path:
        path, conditions = self.scenario.paths[key], []
        for each in path.conditions:
            slot, gap = self.slot(*condition_key(path, each)), full_gap(self.scenario, path, each)
            conditions.append(rows.Condition(slot, -each.way, -each.way * each.goal, gap))
        advances = [
            sum(advance(path, each, order.launch + order.success) for each in path.conditions)
            * (order.side == path.side)
            for order in self.consequences
        ]
        return rows.Path(
            side=SIDES.index(path.side),
            conditions=self._run("conditions", conditions),
            advances=self._run("numbers", advances).start,
        )

    def _actor(self, key: str) -> rows.Actor:
        actor = self.scenario.actors[key]
        role, repertoire = self.scenario.roles[actor.role], self.scenario.lookups.repertoire[key]
        loyal = actor.side and role.backs != "neither"
        sides = (actor.side,) if loyal and role.backs == "own_side" else SIDES
        choices = [self._choice(key, sides, action, n) for action, n in repertoire.items()]
        return rows.Actor(
            named=self.slot("named", "", key),
            relations=self._pair("relations", key),
            backs=SIDES.index(actor.side) if loyal else NONE,
            by_relations=role.backs == "better_relations",
            alternates=actor.alternates,
            turns=self.slot("turns", "", key) if actor.alternates else NOWHERE,
            coordinated=role.coordinated,
            channels=self.channels(actor.side) if actor.side and role.coordinated else Span(),
            choices=self._run("choices", choices),
        )

    def _choice(self, actor: str, sides: tuple[str, ...], key: str, weight: int) -> rows.Choice:
        action, unlock = self.scenario.action_of(actor, key), rows.Pair(FULL, FULL)
        if action.needs.unlock:
            unlock = self._pair("counters", action.needs.unlock)
        known = action.target in rows.TARGETS
        israel, iran = (
            self._run("targets", self._targets(actor, side, key) if known and side in sides else ())
            for side in SIDES
        )
        return rows.Choice(
            weight=weight,
            target=rows.TARGETS.index(action.target) if known else rows.SITE,
            aim=rows.AIMS.index(action.aim),
            compared=self._pair("indexes", action.aim_index),
            unlock=unlock,
            israel=israel,
            iran=iran,
        )

    def _targets(self, actor: str, side: str, key: str) -> list[rows.Target]:
        scenario, enemy = self.scenario, ENEMY[side]
        action, only = scenario.action_of(actor, key), scenario.actors[actor].strikes_only
        shares = [
            side_actor_share(scenario, level, Aftermath(escalated={enemy: more}), actor, side)
            for level in self._levels
            for more in (0, 1)
        ]

        def target(name: str | None, site: int, gauge: int, usual: bool) -> rows.Target:
            variants = [self._side_order(actor, side, Order(key, name), share) for share in shares]
            return rows.Target(
                site, gauge, usual, variants[0], self._run("numbers", variants).start
            )

        if action.target != "site":
            return [target({"friend": side, "enemy": enemy}.get(action.target), FULL, ZERO, True)]
        targets = []
        for gauge, sites in scenario.lookups.targets_by_gauge[side].items():
            wanted = bool(scenario.sides[enemy].indexes.get(gauge)) and only in ("", gauge)
            for site in sites:
                usual = wanted and scenario.sites[site].owner == enemy
                if usual or action.aim == "closest_path":
                    hurt = self.slot(*gauge_key(scenario, side, gauge))
                    targets.append(target(site, self.slot("sites", "", site), hurt, usual))
        return targets

    def _side_order(self, actor: str, side: str, order: Order, share: int) -> int:
        """Odds and risk are read from the order at its usual share, so actors share the others."""
        key = (actor if share == 100 else "", side, order, share)
        if key not in self._side_orders:
            self._side_orders[key] = self.add_order(actor, side, order, share)
        return self._side_orders[key]

    def _risk(self, number: int) -> rows.Risk:
        scenario, outcome = self.scenario, self.consequences[number]
        actor, action, relations = self.orders[number][0], outcome.action, NOWHERE
        if actor in scenario.actors and scenario.roles[scenario.actors[actor].role].coordinated:
            relations = self.slot("relations", outcome.side, actor)
        airborne = action.weapon in ("air", "missile", "drone")
        return rows.Risk(outcome.risk, _RISK_KINDS.index(action.risk_kind), airborne, relations)

    def _crisis(self, crisis: Crisis) -> rows.Crisis:
        israel, iran = (
            self._run(
                "losses",
                [
                    Amount(self.slot(kind, side, key), loss)
                    for kind in ("indexes", "stock")
                    for key, loss in getattr(crisis, kind).items()
                ],
            )
            for side in SIDES
        )
        follows = _RISK_KINDS.index(crisis.follows)
        return rows.Crisis(follows, crisis.needs_hit, crisis.proxy_relations, israel, iran)
