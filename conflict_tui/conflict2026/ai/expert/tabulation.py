"""Turns a scenario into the kernel's tables. The rules' own code says what an order does."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from conflict_tui.conflict2026.ai.expert.kernel import rows
from conflict_tui.conflict2026.ai.expert.kernel.rows import FULL, NONE, NOWHERE, ZERO, Span
from conflict_tui.conflict2026.ai.expert.slots import Slots
from conflict_tui.conflict2026.rules.consequences import Consequences, consequences_of
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.effects import Adjustment, all_adjustments
from conflict_tui.conflict2026.rules.escalation import entry_price
from conflict_tui.conflict2026.rules.planning import PlanBuilder, use_of
from conflict_tui.conflict2026.rules.requests import matches, request_result
from conflict_tui.conflict2026.rules.resolution import cancels_ceasefire
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.setup import set_up
from conflict_tui.conflict2026.rules.state import BLOCKADE, CEASEFIRE_OFFER, IDLE
from conflict_tui.conflict2026.rules.tables import BUDGET, ECONOMY, ENEMY, SIDES, Action
from conflict_tui.conflict2026.rules.victory import condition_key

_COPIED_RULES = (
    "action_points", "max_actions", "max_bid", "base_income", "economy_per_budget", "staff_bonus",
    "max_staff_bonus", "min_chance", "max_chance", "max_coordination", "control_influence",
    "control_lead",
)  # fmt: skip


class Tabulation:
    """`orders` names each row of `tables.orders`, by its actor and its order."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.slot, rules = scenario, Slots(scenario), scenario.rules
        self.orders: list[tuple[str, Order]] = []
        self.consequences: list[Consequences] = []
        self._spans: dict[Hashable, Span] = {}
        self._odds_rows: dict[Hashable, int] = {}
        self._exclusive: dict[Hashable, int] = {}
        self._resources, self._kinds = list(scenario.resources), list(scenario.specialists)
        self._actions = {key: number for number, key in enumerate(scenario.actions)}
        t = self.tables = rows.Tables(
            holds_last_order=rules.running_order == "initiative_first_and_last",
            severities=len(rules.severities),
            resources=len(self._resources),
            budget=self._resources.index(BUDGET),
            kinds=len(self._kinds),
            paths=len(scenario.paths),
            market=self.slot("market", "", self._kinds[0]),
        )
        for name in _COPIED_RULES:
            setattr(t, name, getattr(rules, name))
        t.coordination = self.span("numbers", rules.coordination)
        t.blockade = self._by_resource(rules.blockade)
        t.sides = [self._side(side) for side in SIDES]
        t.tracks = [self._track(key) for key in scenario.paths]
        self._add_requests()

    def span(self, table: str, items: Iterable[Any]) -> Span:
        """Adds a run of rows to one of the lists, unless it has that run already."""
        run = tuple(items)
        if (span := self._spans.get((table, run))) is None:
            listed = getattr(self.tables, table)
            span = self._spans[table, run] = Span(len(listed), len(listed) + len(run))
            listed += run
        return span

    def amounts(self, kind: str, side: str, amounts: Iterable[tuple[str, int]]) -> Span:
        return self.span("amounts", [rows.Amount(self.slot(kind, side, k), n) for k, n in amounts])

    def changes(self, adjustments: Iterable[Adjustment]) -> Span:
        run = tuple(adjustments)
        if (span := self._spans.get(run)) is None:
            wanted = [each for each in run if each.what or each.kind == "escalation"]
            span = self._spans[run] = self.span("changes", map(self._change, wanted))
        return span

    def _change(self, each: Adjustment) -> rows.Change:
        amounts = (*each.amounts, round(each.mean)) if each.rolled else each.amounts
        most = rows.FULL
        if each.what.startswith(IDLE):
            most = self.slot("buildings", each.side, each.what.removeprefix(IDLE))
        return rows.Change(
            slot=self.slot(*each.key),
            first=self.span("numbers", amounts).start,
            rolled=each.rolled,
            ceiling=self.slot.ceiling(each.kind, each.what),
            raises=most if each.kind == "status" and amounts[0] >= 0 else rows.ZERO,
        )

    def _by_resource(self, stock: Mapping[str, int]) -> Span:
        numbered = [rows.Amount(self._resources.index(key), n) for key, n in stock.items()]
        return self.span("amounts", numbered)

    def _arena(self, side: str, arena: str, paid_to: int, amount: int) -> rows.Bonus:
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
                arenas += [self._arena(side, key, *each) for each in paid or [(NOWHERE, 0)]]
        bands = [
            rows.Band(band.starts_at, self.changes(entry_price(scenario, side, key)))
            for key, band in scenario.bands.items()
        ]
        return rows.Side(
            orders=Span(first, len(self.orders)),
            posts=self.span(
                "posts", [self._post(side, b) for b in scenario.lookups.buildings[side]]
            ),
            arenas=self.span("bonuses", arenas),
            bands=self.span("bands", bands),
            breach_price=self.changes(all_adjustments(scenario, scenario.rules.offer_breach, side)),
            stock=slot("stock", side, self._resources[0]),
            coming=slot("coming", side, self._resources[0]),
            specialists=slot("specialists", side, self._kinds[0]),
            reserve=slot("reserve", side, self._kinds[0]),
            budget=slot("stock", side, BUDGET),
            economy=slot("indexes", side, ECONOMY),
            blockade=slot("status", side, BLOCKADE),
            offer=slot("status", side, CEASEFIRE_OFFER),
        )

    def _post(self, side: str, key: str) -> rows.Post:
        building = self.scenario.buildings[key]
        return rows.Post(
            level=self.slot("buildings", side, key),
            idle=self.slot("status", side, IDLE + key),
            staffed=self.slot("staffed", side, key),
            kinds=self.span("numbers", map(self._kinds.index, building.staff)),
            produces=self._by_resource(building.produces),
        )

    def _track(self, key: str) -> rows.Track:
        path, needs = self.scenario.paths[key], []
        for each in path.conditions:
            slot = self.slot(*condition_key(path, each))
            rising = each.kind == "relations"
            needs.append(
                rows.Need(*((slot, ZERO, each.goal) if rising else (ZERO, slot, -each.goal)))
            )
        streak, closed = self.slot("streak", "", key), self.slot("closed", "", key)
        return rows.Track(
            SIDES.index(path.side), path.checks, streak, closed, self.span("needs", needs)
        )

    def _add_requests(self) -> None:
        scenario = self.scenario
        for asked in self.slot.requests:
            request = scenario.requests[asked.request]
            flags = [
                int(side == asked.side and matches(scenario, request, order))
                for side, order in self.orders
            ]
            matched, unmatched = (
                self.changes(request_result(scenario, asked, heeded=request.wants == wants))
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
        named, breaches = site.owner if site else target, own and cancels_ceasefire(action)
        success = list(outcome.success)
        if own and action.limit == "once_per_target":
            success.append(Adjustment("status", side, use_of(order.action, order.target), (1,)))
        if breaches:
            success += [Adjustment("status", each, CEASEFIRE_OFFER, (-1,)) for each in SIDES]
        rewards = [
            rows.Bonus(slot("staffed", side, key), ZERO, slot("stock", side, resource), amount)
            for key in scenario.lookups.buildings[side] * own
            for resource, amount in scenario.buildings[key].rewards.get(order.action, {}).items()
        ]
        limited = (side, order.action, target * (action.limit != "weekly"))
        exclusive = self._exclusive.setdefault(limited, len(self._exclusive))
        is_package = own and order.action in scenario.lookups.packages[side]
        row = rows.Order(
            side=SIDES.index(side),
            action=self._actions.get(order.action, NONE),
            points=action.points,
            costs=self.span("costs", self._costs(side, action, target) if own else ()),
            needs=self.span("needs", self._needs(side, action, order) if own else ()),
            needs_arena=own and action.needs.any_arena,
            level=slot("buildings", side, target) if action.target == "building" else ZERO,
            specialist=self._kinds.index(k) if (k := action.needs.specialist) else NONE,
            exclusive=NONE if action.limit == "none" else exclusive,
            odds=self._odds(actor, side, action, order),
            site=slot("sites", "", target) if site else FULL,
            named=slot("named", "", named) if named in scenario.actors else NOWHERE,
            breach=slot("status", ENEMY[side], CEASEFIRE_OFFER) if breaches else ZERO,
            launch=self.changes(outcome.launch),
            success=self.changes(success),
            holdings=self.changes(outcome.holdings),
            failure=self.changes(outcome.failure),
            rewards=self.span("bonuses", rewards),
            rolls_severity=bool(outcome.damages),
            is_own=own,
            is_package=is_package,
            takes_stock=_takes_stock(outcome),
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
                at_least("buildings", key, level, self.slot("status", side, IDLE + key))
        if wants.arena:
            rival = self.slot("influence", ENEMY[side], wants.arena)
            at_least("influence", wants.arena, scenario.rules.control_influence)
            at_least("influence", wants.arena, scenario.rules.control_lead, rival)
        if wants.unlock:
            at_least("status", wants.unlock, 1)
        for effect in action.on_success:
            if effect.do in ("offer_ceasefire", "unlock"):
                at_most("status", effect.what if effect.do == "unlock" else CEASEFIRE_OFFER, 0)
        if action.limit == "once_per_target":
            at_most("status", use_of(order.action, order.target), 0)
        if action.target == "site":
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
            suppliers = self.amounts("staffed", side, staff)
            buildings = self.amounts("buildings", side, bonuses.attack)
            held = [self._arena(side, key, NOWHERE, points) for key, points in bonuses.arenas]
            arenas = self.span("bonuses", held)
        shields = self.amounts("buildings", enemy, bonuses.defense)
        return rows.Odds(
            0, action.base_attack or contest.attack[side], powers, defense, guard, share, suppliers,
            buildings, arenas, shields, relations, channels,
        )  # fmt: skip

    def channels(self, side: str) -> Span:
        """The staffed buildings that coordinate the side's proxies."""
        points = [(key, each.coordination) for key, each in self.scenario.buildings.items()]
        return self.amounts("staffed", side, [each for each in points if each[1]])


def _takes_stock(outcome: Consequences) -> bool:
    return any(
        each.side == ENEMY[outcome.side] and (each.kind == "stock" or each.what.startswith(IDLE))
        for each in outcome.success + outcome.holdings
    )


def _rank(outcome: Consequences) -> int:
    """After packages: building, before the money can be hit; taking stock; the rest; repairs."""
    if outcome.action.target == "building":
        return 1
    if _takes_stock(outcome):
        return 2
    return 3 + any(each.key[:2] == ("indexes", outcome.side) for each in outcome.success)
