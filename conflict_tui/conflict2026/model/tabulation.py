"""Turns a scenario into the model's tables. The rules' own code says what an order does."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from conflict_tui.conflict2026.model import rows
from conflict_tui.conflict2026.model.rows import FULL, NONE, NOWHERE, ZERO, Span
from conflict_tui.conflict2026.model.slots import Slots
from conflict_tui.conflict2026.rules.consequences import (
    Consequences,
    consequences_of,
    taken_from_enemy,
    use_of,
)
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.effects import Adjustment
from conflict_tui.conflict2026.rules.escalation import entry_price
from conflict_tui.conflict2026.rules.ledger import ceiling, renews
from conflict_tui.conflict2026.rules.measures import Probe, probe
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.requests import request_result
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.setup import set_up
from conflict_tui.conflict2026.rules.tables import (
    BLOCKADE,
    BUDGET,
    CEASEFIRE_OFFER,
    ECONOMY,
    ENEMY,
    IDLE,
    SIDES,
    Action,
    Measure,
)
from conflict_tui.conflict2026.rules.triggers import Clause, at_city, clauses_at, matches, tally
from conflict_tui.conflict2026.rules.victory import advance, condition_key

_COPIED_RULES = (
    "action_points", "max_actions", "max_bid", "base_income", "economy_per_budget", "staff_bonus",
    "max_staff_bonus", "min_chance", "max_chance", "max_coordination", "control_influence",
    "control_lead", "council_seats",
)  # fmt: skip


class Tabulation:
    """`orders` names each row of `tables.orders`, by its actor and its order."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.slot, rules = scenario, Slots(scenario), scenario.rules
        self.orders: list[tuple[str, Order]] = []
        self.consequences: list[Consequences] = []
        self._spans: dict[Hashable, Span] = {}
        self._clauses: dict[Clause, rows.Clause] = {}
        self._odds_rows: dict[Hashable, int] = {}
        self._exclusive: dict[Hashable, int] = {}
        self._resources, self._kinds = list(scenario.resources), list(scenario.specialists)
        self._actions = {key: number for number, key in enumerate(scenario.actions)}
        tables = self.tables = rows.Tables(
            recruits=len(self.slot.recruits),
            people=self.slot.people,
            severities=len(rules.severities),
            resources=len(self._resources),
            budget=self._resources.index(BUDGET),
            kinds=len(self._kinds),
            paths=len(scenario.paths),
            market=self.slot("market", "", self._kinds[0]),
        )
        for name in _COPIED_RULES:
            setattr(tables, name, getattr(rules, name))
        tables.coordination = self.span("numbers", rules.coordination)
        tables.blockade = self._by_resource(rules.blockade)
        tables.sides = [self._side(side) for side in SIDES]
        tables.tracks = [self._track(key) for key in scenario.paths]
        tables.week_end = self.clauses(clauses_at(scenario, "week_end"))
        self._add_requests()

    def span(self, table: str, items: Iterable[Any]) -> Span:
        """Adds a run of rows to one of the lists, unless it has that run already."""
        if not (run := tuple(items)):
            return Span()
        if (span := self._spans.get((table, run))) is None:
            listed = getattr(self.tables, table)
            span = self._spans[table, run] = Span(len(listed), len(listed) + len(run))
            listed += run
        return span

    def amounts(self, kind: str, side: str, amounts: Iterable[tuple[str, int]]) -> Span:
        return self.span("amounts", [rows.Amount(self.slot(kind, side, k), n) for k, n in amounts])

    def clauses(self, clauses: Iterable[Clause], *lists: Iterable[Adjustment]) -> Span:
        """The clauses, and after them lists of adjustments that always run."""
        every = [*clauses, *(Clause((), tuple(each)) for each in lists)]
        return self.span("clauses", [self._clause(c) for c in every if c.adjustments or c.boosts])

    def _clause(self, clause: Clause) -> rows.Clause:
        if (row := self._clauses.get(clause)) is None:
            gates, holder = list(clause.gates), FULL
            if (
                gates
                and not gates[0].tallies
                and gates[0].measure == Measure(gates[0].measure.what)
            ):
                holder = self.slot(gates[0].kind, gates[0].side, gates[0].keys[0])
                gates = gates[1:]
            boosts = [
                Adjustment("turns", "", "", (amount,), False, plus, per)
                for amount, plus, per in clause.boosts
            ]
            wanted = [each for each in clause.adjustments if each.what or each.kind == "escalation"]
            subject = (
                _subject(clause.adjustments) if not clause.gates and not clause.trait else None
            )
            row = self._clauses[clause] = rows.Clause(
                holder,
                self.span("numbers", map(self._measure, gates)),
                self.span("changes", [self._change(each, False) for each in boosts]),
                self.span("changes", [self._change(each, each is subject) for each in wanted]),
            )
        return row

    def _change(self, each: Adjustment, boosted: bool) -> rows.Change:
        amounts = (*each.amounts, round(each.mean)) if each.rolled else each.amounts
        most = FULL if renews(each.kind, each.what) else ZERO
        if each.what.startswith(IDLE):
            most = self.slot("buildings", each.side, each.what.removeprefix(IDLE))
        return rows.Change(
            slot=self.slot(*each.key),
            first=self.span("numbers", amounts).start,
            rolled=each.rolled,
            ceiling=ceiling(self.scenario, each.kind, each.what),
            raises=most,
            plus=each.plus,
            measure=self._measure(each.per) if each.per else NONE,
            boosted=(-1 if amounts[0] < 0 else 1) if boosted else 0,
        )

    def _measure(self, reading: Probe) -> int:
        measure, kind, side, keys, tallies = reading
        terms = [
            self.arena(side, key, NOWHERE, 0)
            if kind == "arenas"
            else rows.Bonus(self.slot(kind, side, key), ZERO, NOWHERE, 0)
            for key in keys
        ]
        counts = rows.CONTROLS if kind == "arenas" else rows.TALLIES if tallies else rows.READS
        row = rows.Measure(
            self.span("bonuses", terms),
            counts,
            measure.over,
            measure.under,
            measure.each,
            measure.most,
        )
        return self.span("measures", [row]).start

    def _by_resource(self, stock: Mapping[str, int]) -> Span:
        numbered = [rows.Amount(self._resources.index(key), n) for key, n in stock.items()]
        return self.span("amounts", numbered)

    def arena(self, side: str, arena: str, paid_to: int, amount: int) -> rows.Bonus:
        own, rival = (self.slot("influence", each, arena) for each in (side, ENEMY[side]))
        return rows.Bonus(own, rival, paid_to, amount)

    def _side(self, side: str) -> rows.Side:
        scenario, slot, first = self.scenario, self.slot, len(self.orders)
        builder = PlanBuilder(scenario, set_up(scenario), side)
        for action in scenario.lookups.actions[side]:
            for target in builder.candidates(action):
                self.add_order(side, side, Order(action, target))
        arenas = []
        for key, actor in scenario.actors.items():
            if actor.arena:
                paid = [(slot("coming", side, r), n) for r, n in actor.arena.income.items()]
                arenas += [self.arena(side, key, *each) for each in paid or [(NOWHERE, 0)]]
        bands = [
            rows.Band(band.starts_at, self.clauses((), entry_price(scenario, side, key)))
            for key, band in scenario.bands.items()
        ]
        won = Clause((), tuple(tally(scenario, side, "initiative")))
        return rows.Side(
            orders=Span(first, len(self.orders)),
            posts=self.span(
                "posts", [self._post(side, b) for b in scenario.lookups.buildings[side]]
            ),
            arenas=self.span("bonuses", arenas),
            bands=self.span("bands", bands),
            bid_won=self.clauses([won, *clauses_at(scenario, "bid_won", (side,))]),
            bid_lost=self.clauses(clauses_at(scenario, "bid_lost", (side,))),
            bid=next((slot(*each.key) for each in tally(scenario, side, "bid")), NOWHERE),
            stock=slot("stock", side, self._resources[0]),
            coming=slot("coming", side, self._resources[0]),
            specialists=slot("specialists", side, self._kinds[0]),
            reserve=slot("reserve", side, self._kinds[0]),
            budget=slot("stock", side, BUDGET),
            economy=slot("indexes", side, ECONOMY),
            blockade=slot("counters", side, BLOCKADE),
            offer=slot("counters", side, CEASEFIRE_OFFER),
        )

    def _post(self, side: str, key: str) -> rows.Post:
        building = self.scenario.buildings[key]
        return rows.Post(
            level=self.slot("buildings", side, key),
            idle=self.slot("counters", side, IDLE + key),
            staffed=self.slot("staffing", side, key),
            kinds=self.span("numbers", map(self._kinds.index, building.staff)),
            produces=self._by_resource(building.produces),
        )

    def _track(self, key: str) -> rows.Track:
        path, needs = self.scenario.paths[key], []
        serves = [0] * len(self.orders)
        for place, each in enumerate(path.conditions):
            slot = self.slot(*condition_key(path, each))
            ends = (slot, ZERO) if each.way > 0 else (ZERO, slot)
            needs.append(rows.Need(*ends, each.way * each.goal))
            for number, outcome in enumerate(self.consequences):
                site = self.scenario.sites.get(outcome.site or "")
                aimed = outcome.action.target == "actor_or_enemy" and each.kind == "relations"
                if site and outcome.action.strikes:
                    aimed = not path.aims or site.kind in path.aims
                if aimed and outcome.side == path.side and advance(path, each, outcome.success) > 0:
                    serves[number] |= 1 << min(place, 30)
        sought = (
            n for n, (s, o) in enumerate(self.orders) if s == path.side and o.action in path.seeks
        )
        return rows.Track(
            side=SIDES.index(path.side),
            checks=path.checks,
            streak=self.slot("streak", "", key),
            closed=self.slot("closed", "", key),
            needs=self.span("needs", needs),
            serves=self.span("numbers", serves).start,
            sought=next(sought, NONE),
        )

    def _add_requests(self) -> None:
        scenario = self.scenario
        for asked in self.slot.requests:
            request = scenario.requests[asked.request]
            flags = [
                int(side == asked.side and matches(scenario, request, side, order))
                for side, order in self.orders
            ]
            matched, unmatched = (
                self.clauses((), request_result(scenario, asked, heeded=request.wants == wants))
                for wants in ("some", "none")
            )
            first = self.span("numbers", flags).start
            self.tables.requests.append(
                rows.Request(SIDES.index(asked.side), first, matched, unmatched)
            )

    def add_order(self, actor: str, side: str, order: Order, share: int = 100) -> int:
        """Returns its number. The actor is `side` itself, or a side actor that acts for it."""
        scenario, slot, own, target = self.scenario, self.slot, actor == side, order.target or ""
        outcome = consequences_of(scenario, actor, side, order.action, order.target, share)
        action, site = outcome.action, scenario.sites.get(target)
        named, clauses = site.owner if site else target, outcome.clauses
        subject = _subject(outcome.success)
        unlocked = [effect.what for effect in action.on_success if effect.do == "unlock"]
        limited = (side, order.action, target * (action.limit != "weekly"))
        exclusive = self._exclusive.setdefault(limited, len(self._exclusive))
        is_package = own and order.action in scenario.lookups.packages[side]
        row = rows.Order(
            number=len(self.orders),
            side=SIDES.index(side),
            action=self._actions.get(order.action, NONE),
            points=action.points,
            costs=self.span("costs", self._costs(side, action, target) if own else ()),
            needs=self.span("needs", self._needs(side, action, order) if own else ()),
            gates=self.span("numbers", self._gates(side, action, order) if own else ()),
            level=slot("buildings", side, target) if action.target == "building" else ZERO,
            specialist=self._kinds.index(k) if (k := action.needs.specialist) else NONE,
            exclusive=NONE if action.limit == "none" else exclusive,
            odds=self._odds(actor, side, action, order),
            site=slot("sites", "", target) if outcome.site else FULL,
            named=slot("named", "", named) if named in scenario.actors else NOWHERE,
            launch=self.clauses(clauses["launch"], outcome.launch),
            success=self.clauses(clauses["hit"], outcome.success, outcome.upkeep),
            holdings=self.clauses((), outcome.holdings),
            failure=self.clauses(clauses["miss"], outcome.failure),
            foiled=self.clauses(clauses["foiled"] if own else ()),
            afterwards=self.clauses((), outcome.tallies),
            subject=slot(*subject.key) if subject else ZERO,
            rolls_severity=bool(outcome.damages),
            is_own=own,
            is_package=is_package,
            hinders=own and _hinders(outcome),
            repairs=action.repairs,
            courts=any(each.kind == "influence" and each.mean > 0 for each in outcome.success),
            unlocks=next((slot("counters", side, key) for key in unlocked), ZERO),
            at_city=at_city(scenario, order),
            feeds=_feeds(scenario, outcome) if own and not is_package else 0,
            escalation=action.escalation,
            rank=0 if is_package else _rank(outcome),
        )
        self.tables.orders.append(row)
        self.orders.append((actor, order))
        self.consequences.append(outcome)
        return len(self.orders) - 1

    def _costs(self, side: str, action: Action, target: str) -> list[rows.Cost]:
        per_level = self.scenario.buildings[target].cost if action.target == "building" else {}
        return [
            rows.Cost(self.slot("stock", side, key), action.cost.get(key, 0), per_level.get(key, 0))
            for key in {**action.cost, **per_level}
        ]

    def _gates(self, side: str, action: Action, order: Order) -> list[int]:
        wants, scenario = action.needs, self.scenario
        measures = [*wants.only_if, *([Measure("arenas")] if wants.any_arena else [])]
        for each in wants.unless:
            # What must count nothing is turned round: below its first count, or above its last.
            below, above = each.over + each.each, each.under - each.each
            if not each.under:
                measures.append(Measure(each.what, each.of, each.at, under=below))
            elif above >= 0:
                measures.append(Measure(each.what, each.of, each.at, over=above))
        return [self._measure(probe(scenario, each, side, order.target)) for each in measures]

    def _needs(self, side: str, action: Action, order: Order) -> list[rows.Need]:
        scenario, wants, target = self.scenario, action.needs, order.target or ""
        needs = []

        def at_least(kind: str, what: str, least: int, minus: int = ZERO) -> None:
            needs.append(rows.Need(self.slot(kind, side, what), minus, least))

        def at_most(kind: str, what: str, most: int) -> None:
            needs.append(rows.Need(ZERO, self.slot(kind, side, what), -most))

        if wants.specialist:
            at_least("reserve", wants.specialist, 1)
        for key, level in wants.buildings.items():
            if level:
                at_least("buildings", key, level, self.slot("counters", side, IDLE + key))
        if wants.arena:
            rival = self.slot("influence", ENEMY[side], wants.arena)
            at_least("influence", wants.arena, scenario.rules.control_influence)
            at_least("influence", wants.arena, scenario.rules.control_lead, rival)
        if wants.unlock:
            at_least("counters", wants.unlock, 1)
        for effect in action.on_success:
            if effect.do in ("offer_ceasefire", "unlock"):
                at_most("counters", effect.what if effect.do == "unlock" else CEASEFIRE_OFFER, 0)
        if action.limit == "once_per_target":
            at_most("counters", use_of(order.action, order.target), 0)
        if action.target == "site" and action.strikes:
            needs.append(rows.Need(self.slot("sites", "", target), ZERO, 1))
        elif action.target == "building":
            at_most("buildings", target, scenario.buildings[target].max_level - 1)
            for key, level in scenario.buildings[target].needs.items():
                at_least("buildings", key, level)
        elif target in scenario.actors and action.partners.relations:
            at_least("relations", target, action.partners.relations)
        return needs

    def _odds(self, actor: str, side: str, action: Action, order: Order) -> int:
        if not action.contest and not action.chance:
            return NONE
        site = self.scenario.sites.get(order.target or "") if action.target == "site" else None
        key = (actor, side, order.action, site and (site.profile, site.owner))
        if key not in self._odds_rows:
            self._odds_rows[key] = len(self.tables.odds)
            self.tables.odds.append(self._odds_row(actor, side, action, order))
        return self._odds_rows[key]

    def _odds_row(self, actor: str, side: str, action: Action, order: Order) -> rows.Odds:
        scenario, enemy, none = self.scenario, ENEMY[side], Span()
        proxy, relations, channels = scenario.actors.get(actor), ZERO, none
        if proxy and proxy.side and scenario.roles[proxy.role].coordinated:
            relations, channels = (
                self.slot("relations", proxy.side, actor),
                self.channels(proxy.side),
            )
        if not action.contest:
            return rows.Odds(
                action.chance, 0, none, 0, FULL, 100, none, none, none, none, relations, channels
            )
        contest, lookups = scenario.contests[action.contest], scenario.lookups
        bonuses = (lookups.side_bonuses if proxy else lookups.bonuses)[order.action]
        defense, share, guard = contest.defense[enemy], 100, FULL
        if action.target == "site" and order.target:
            site = scenario.sites[order.target]
            defense = max(0, defense + scenario.site_profiles[site.profile].defense)
            if site.owner in scenario.actors:
                share = scenario.actors[site.owner].territory.defense_share
        if contest.defense_index:
            guard = self.slot("indexes", enemy, action.contest_index or contest.defense_index)
        powers = self.amounts("strengths", "", [(actor, 1)]) if proxy else none
        suppliers = buildings = arenas = none
        if not proxy:
            indexes = (action.contest_index,) if action.contest_index else contest.attack_indexes
            powers = self.amounts("indexes", side, [(index, 1) for index in indexes])
            staff = [(key, scenario.rules.staff_bonus) for key in bonuses.suppliers]
            suppliers = self.amounts("staffing", side, staff)
            buildings = self.amounts("buildings", side, bonuses.attack)
            held = [self.arena(side, key, NOWHERE, points) for key, points in bonuses.arenas]
            arenas = self.span("bonuses", held)
        shields = self.amounts("buildings", enemy, bonuses.defense)
        return rows.Odds(
            0, action.base_attack or contest.attack[side], powers, defense, guard, share, suppliers,
            buildings, arenas, shields, relations, channels,
        )  # fmt: skip

    def channels(self, side: str) -> Span:
        """The staffed buildings that coordinate the side's proxies."""
        points = [(key, each.coordination) for key, each in self.scenario.buildings.items()]
        return self.amounts("staffing", side, [each for each in points if each[1]])


def _subject(adjustments: Iterable[Adjustment]) -> Adjustment | None:
    return next((each for each in adjustments if each.kind in ("indexes", "strengths")), None)


def every_change(outcome: Consequences) -> list[Adjustment]:
    """All that a hit may change, by the order itself or by any trait."""
    clauses = outcome.clauses["launch"] + outcome.clauses["hit"]
    triggered = [each for clause in clauses for each in clause.adjustments]
    return [*outcome.launch, *outcome.success, *outcome.holdings, *triggered]


def _hinders(outcome: Consequences) -> bool:
    return any(
        each.side == ENEMY[outcome.side] and (each.kind == "stock" or ":" in each.what)
        for each in every_change(outcome)
    )


def _feeds(scenario: Scenario, outcome: Consequences) -> int:
    raised = [e for e in every_change(outcome) if e.kind == "counters" and e.amounts[0] > 0]
    rules = [scenario.counter_rule(each.what) for each in raised]
    serving = [r for r in rules if r.path and scenario.paths[r.path].side == outcome.side]
    return max((1 + bool(rule.site_kinds) for rule in serving), default=0)


def _rank(outcome: Consequences) -> int:
    """After packages: building and repairs, before their stock can be hit, and taking stock."""
    if outcome.action.target == "building":
        return 1
    takes = taken_from_enemy(outcome.side, outcome.success + outcome.holdings)
    return 2 if takes or outcome.action.repairs else 3
