"""What an order is worth, given the position's values and the orders already in the plan."""

from conflict_tui.conflict2026.ai.ally_value import AIMED, expected_help
from conflict_tui.conflict2026.ai.counterplay import Counterplay
from conflict_tui.conflict2026.ai.development import bonus_worth, investments
from conflict_tui.conflict2026.ai.position_values import LONG_WAR, PositionValues
from conflict_tui.conflict2026.ai.scenario_model import Changes, Key, Option, level, means
from conflict_tui.conflict2026.rules.effects import ESCALATION, all_adjustments
from conflict_tui.conflict2026.rules.escalation import (
    band_at,
    bands_entered,
    entry_price,
    next_band,
)
from conflict_tui.conflict2026.rules.ledger import CEILINGS
from conflict_tui.conflict2026.rules.requests import matches, request_result
from conflict_tui.conflict2026.rules.resolution import breach_price
from conflict_tui.conflict2026.rules.side_actors import backed_sides
from conflict_tui.conflict2026.rules.state import BLOCKADE, CEASEFIRE_OFFER, IDLE
from conflict_tui.conflict2026.rules.tables import BUDGET

PEACE = 300.0
"""What it is worth to get a ceasefire when losing, or to avoid one otherwise."""
_WHOLE_GAME = 60.0
_UNLIKELY_OFFER = 1.2
"""What a ceasefire offer is worth to the losing side, though it will probably be ignored."""
_CROSSES_FIRST = 0.6
"""The share of a band's price that is counted, since the enemy might have had to pay it."""
_USUAL_PACE = 8.0
_RISK = 0.035
_RELATIONS_WORTH = 0.012
"""A point of relations, for each week that is left."""

Pending = dict[Key, float]
"""The changes to be expected from the orders chosen so far, and these notes on them."""
_HOSTILE: Key = ("hostile", "", "")
_FOILING: Key = ("foiling", "", "")
_ANSWERED: Key = ("answered", "", "")


class OrderValuation:
    """Each `of_...` gives the worth of that thing, in points of progress."""

    def __init__(self, position: PositionValues) -> None:
        self.position = position
        self.scenario, self.board, self.side = position.scenario, position.board, position.side
        self.buildings = investments(position)
        self.wants_peace = position.wants_peace
        self.counterplay = Counterplay(position)
        self._model = position.estimates.model
        self._arenas: dict[str, float] = {}
        self._help: dict[str, float] = {}
        self._unlocks = {
            side: tuple(key for key in nation.status if ":" not in key)
            for side, nation in self.board.nations.items()
        }
        conditions = position.goal.point_worth.values() if position.goal else ()
        self._aimed = 0.8 * max([1.0, *(-weight for weight in conditions)])
        self._escalation_point = 0.0  # Read while it is being worked out.
        self._escalation_point = self._of_escalation_point()
        asked = self.board.request
        self.request = asked if asked and asked.side == self.side else None
        self.request_stake = self._of_heeding()
        """What heeding this week's request is worth, against refusing it."""

    def of(self, option: Option, pending: Pending) -> float:
        """The expected worth of an option, before its cost."""
        chance = self.position.estimates.chance(self.side, option)
        if option.is_package:
            chance *= 1 - self.counterplay.risk_to(option)
        worth = chance * self._of_changes(option.success, pending) - _RISK * option.risk
        if option.launch:
            worth += self._of_changes(option.launch, pending)
        if option.failure:
            worth += (1 - chance) * self._of_changes(option.failure, pending)
        target = option.order.target
        if option.action.target == "building" and target is not None:
            repeated = ("named", "", target) in pending
            worth += chance * self.buildings.get(target, 0.0) * (0.4 if repeated else 1.0)
        elif target and target in self.board.strengths and ("named", "", target) not in pending:
            worth += self.of_naming(target)
        if option.cancels_ceasefire:
            worth += chance * self._of_breaking_talks(pending)
            if breach := breach_price(self.scenario, self.board, self.side, option.action):
                worth += self._of_changes(means(breach), {}) * (1 - pending.get(_HOSTILE, 0.0))
        if option.takes:
            worth += chance * self._of_taking(option, pending)
        if self.is_asked_for(option) and _ANSWERED not in pending:
            worth += self.request_stake
        return worth

    def bears_on_request(self, option: Option) -> bool:
        if self.request is None:
            return False
        return matches(self.scenario, self.scenario.requests[self.request.request], option.order)

    def is_asked_for(self, option: Option) -> bool:
        return self.bears_on_request(option) and not self.asked_to_refrain

    @property
    def asked_to_refrain(self) -> bool:
        asked = self.request
        return asked is not None and self.scenario.requests[asked.request].wants == "none"

    def _of_heeding(self) -> float:
        if self.request is None:
            return 0.0
        reward, price = (
            self._of_changes(means(request_result(self.scenario, self.request, heeded=heeded)), {})
            for heeded in (True, False)
        )
        return reward - price

    def _of_taking(self, option: Option, pending: Pending) -> float:
        """The enemy's loss of stock and production, and the chance of foiling its package."""
        position, counterplay = self.position, self.counterplay
        enemy, worth = self.board.nations[position.enemy], 0.0
        struck = bool(option.sites) and ("named", "", option.order.target or "") in pending
        for what, amount in (
            option.takes_anywhere if struck else option.takes_on(self.board)
        ).items():
            if what in enemy.stock:
                left = max(0.0, enemy.stock[what] - pending.get(("taken", "", what), 0.0))
                glut = left / position.weights.ample_stock
                worth += min(amount, left) * position.enemy_price[what] / (1 + glut * glut / 2)
            else:
                spare = enemy.buildings.get(what, 0) - len(staff := enemy.staffing.get(what, ()))
                made = self.scenario.buildings[what].produces
                weekly = sum([position.enemy_price[each] * n for each, n in made.items()])
                worth += weekly * min(len(staff), max(0, amount - spare))
        return worth if struck else worth + counterplay.of_foiling(option, _FOILING in pending)

    def _of_escalation_point(self) -> float:
        """It brings the next band nearer, in which either side's allies may do more damage."""
        scenario, position = self.scenario, self.position
        worth, now = position.worth[ESCALATION], band_at(scenario, self.board.escalation)
        if now is None or (above := next_band(scenario, self.board.escalation)) is None:
            return worth
        lower, higher, weekly = scenario.bands[now], scenario.bands[above], 0.0
        for key, actor in scenario.actors.items():
            more = higher.damage.get(actor.role, 100) - lower.damage.get(actor.role, 100)
            if more and actor.side:
                done = self._of_changes(expected_help(scenario, key, actor.side, ()), {})
                weekly += done * more / 100 * scenario.rules.activation / 100
        return worth + weekly * position.horizon / (higher.starts_at - lower.starts_at)

    def _of_escalating(self, amount: float, pending: Pending) -> float:
        now = int(self.board.escalation + pending.get(ESCALATION, 0.0))
        worth = self._escalation_point * max(amount, -now)
        for band in bands_entered(self.scenario, now, int(now + amount)):
            price = [a for a in entry_price(self.scenario, self.side, band) if a.key != ESCALATION]
            worth += _CROSSES_FIRST * self._of_changes(means(price), {})
        return worth

    def of_courting(self, actor: str) -> float:
        """A rough measure of any approach to a side actor, by which to shortlist them."""
        worth = self.of_naming(actor) + self.position.worth.get(("relations", self.side, actor), 0)
        worth -= self.position.worth.get(("relations", self.position.enemy, actor), 0)
        if actor in self.position.nation.influence:
            worth += self._of_influence(actor, 2, 0.0)
        return worth

    def expect(self, option: Option, pending: Pending) -> None:
        """Notes an option as chosen."""
        chance = self.position.estimates.chance(self.side, option)
        for key, amount in option.success:
            pending[key] = pending.get(key, 0.0) + chance * amount
        pending[ESCALATION] = pending.get(ESCALATION, 0.0) + max(0, option.action.escalation)
        for what, amount in option.takes_on(self.board).items():
            pending["taken", "", what] = pending.get(("taken", "", what), 0.0) + chance * amount
        if self.counterplay.stops(option, self.counterplay.theirs):
            pending[_FOILING] = 1
        if self.is_asked_for(option):
            pending[_ANSWERED] = 1
        pending["named", "", option.order.target or ""] = 1
        if option.cancels_ceasefire:
            pending[_HOSTILE] = 1 - (1 - pending.get(_HOSTILE, 0.0)) * (1 - chance)

    def _of_changes(self, changes: Changes, pending: Pending) -> float:
        position, total = self.position, 0.0
        for key, amount in changes:
            kind, whose, what = key
            if kind in CEILINGS:
                worth = position.worth.get(key, 0.0)
                if kind == "relations":
                    worth += (
                        (1 if whose == self.side else -0.5) * _RELATIONS_WORTH * position.horizon
                    )
                if amount > 0:
                    room = CEILINGS[kind] - level(self.board, key) - pending.get(key, 0.0)
                    if kind != "relations":
                        room += position.incoming.get(key, 0.0)
                    amount = max(0.0, min(amount, room))
                elif kind == "relations" and not level(self.board, key):
                    continue
                total += worth * amount
            elif kind == "stock":
                # What the enemy loses is counted by `_of_taking`.
                share = 0.8 if whose == self.side else -0.5 * (amount > 0)
                total += amount * position.price[what] * share
            elif kind == "influence":
                if whose == self.side and what in position.nation.influence:
                    total += self._of_influence(what, amount, pending.get(key, 0.0))
            elif kind == "status":
                total += self._of_status(key, amount, pending)
            elif kind == AIMED:
                total += amount * (self._aimed if whose == self.side else -0.8 * position.danger)
            elif kind == "escalation":
                total += self._of_escalating(amount, pending)
        return total

    def _of_status(self, key: Key, amount: float, pending: Pending) -> float:
        position, (_, whose, status) = self.position, key
        if status == BLOCKADE:
            weeks = max(0.0, amount - level(self.board, key) - pending.get(key, 0.0))
            cut = sum(self.scenario.rules.blockade.values()) * position.price[BUDGET] / 2
            return min(weeks, position.horizon) * cut * (-1 if whose == self.side else 1)
        if status == CEASEFIRE_OFFER:
            return self._of_offering()
        return 0.0 if status.startswith(IDLE) else self._of_unlock(status, whose)

    def _of_offering(self) -> float:
        """An offer ends the war if the enemy's stands, and else puts a price on its attacks."""
        position = self.position
        if self.board.nations[position.enemy].offers_ceasefire:
            return PEACE if self.wants_peace else -PEACE
        if self.wants_peace and self.board.week >= LONG_WAR:
            return PEACE
        breach = all_adjustments(self.scenario, self.scenario.rules.offer_breach, position.enemy)
        worth = self._of_changes(means(breach), {}) + _UNLIKELY_OFFER * self.wants_peace
        # An enemy that is behind would accept.
        return worth - _WHOLE_GAME * max(0.0, position.chances - 0.4)

    def _of_breaking_talks(self, pending: Pending) -> float:
        """A hit cancels all ceasefire offers, which suits only a side that would fight on."""
        if self.wants_peace:
            return -PEACE if self.board.nations[self.position.enemy].offers_ceasefire else 0.0
        if self.position.nation.offers_ceasefire:
            return 8.0 * (1 - pending.get(_HOSTILE, 0.0))
        return 0.0

    def _of_influence(self, arena: str, amount: float, pending: float) -> float:
        """Each point earns its share of the arena, and of denying it to the enemy."""
        rules, position = self.scenario.rules, self.position
        own = position.nation.influence[arena] + pending
        theirs = self.board.nations[position.enemy].influence[arena]
        short = max(rules.control_influence, theirs + rules.control_lead) - own
        if short <= 0:
            contested = theirs >= rules.control_influence - 2 and short > -1
            return self.of_arena(arena) * (position.weights.arena_lead if contested else 0.0)
        worth = self.of_arena(arena) * min(amount, short) / (short + 1)
        if theirs >= rules.control_influence and theirs - own >= rules.control_lead:
            to_break = theirs - own - rules.control_lead + 1
            worth += self._of_enemy_arena(arena) * min(amount, to_break) / (to_break + 1)
        return worth

    def of_arena(self, key: str) -> float:
        if (worth := self._arenas.get(key)) is None:
            position, arena = self.position, self.scenario.actors[key].arena
            assert arena is not None
            weekly = sum([position.price[resource] * n for resource, n in arena.income.items()])
            worth = weekly * position.horizon * position.weights.production
            worth += bonus_worth(position, arena.attack) + self._of_what_it_opens(key)
            worth = self._arenas[key] = worth * position.weights.arenas
        return worth

    def _of_enemy_arena(self, key: str) -> float:
        position, arena = self.position, self.scenario.actors[key].arena
        assert arena is not None
        income = sum(arena.income.values()) * position.horizon * position.weights.enemy_arenas
        odds = bonus_worth(position, arena.attack, enemy=True) / 2
        return income + odds - self._of_unlocks_from(key, position.enemy)

    def _of_unlocks_from(self, arena: str, side: str) -> float:
        return 0.75 * sum(
            self._of_unlock(what, side)
            for options in self._model.options[side].values()
            for option in options[:1]
            if option.action.needs.arena == arena
            for (kind, _, what), _ in option.success
            if kind == "status"
        )

    def _of_what_it_opens(self, arena: str) -> float:
        position, worth = self.position, self._of_unlocks_from(arena, self.side)
        if position.goal is not None:
            for use in position.goal.attacks:
                needs = use.option.action.needs
                first = needs.any_arena and not position.estimates.arenas[self.side]
                if first or needs.arena == arena:
                    worth += use.chance * use.progress * position.horizon / 6
        return worth

    def _of_unlock(self, unlock: str, side: str) -> float:
        """What either side's backers, and this side itself, could then do in the weeks left."""
        held = self._unlocks[side]
        if unlock in held:
            return 0.0
        position, weekly = self.position, 0.0
        for key, actor in self.scenario.actors.items():
            if actor.side == side:
                before = expected_help(self.scenario, key, side, held)
                after = expected_help(self.scenario, key, side, (*held, unlock))
                if after != before:
                    weekly += self._of_changes(after, {}) - self._of_changes(before, {})
        if position.goal is not None and side == self.side:
            opened = [u for u in position.goal.attacks if u.option.action.needs.unlock == unlock]
            weekly += sum([use.chance * use.progress for use in opened]) / 3
        # A large stock makes the horizon too short, so the progress still needed counts too.
        gap = min([p.gap for p in (position.goal, position.threat) if p], default=0.0)
        weeks = max(position.horizon, gap / _USUAL_PACE)
        return weekly * weeks * position.weights.allies * 0.7

    def of_naming(self, actor: str) -> float:
        """An actor that an order names is sure to act, for whichever side it backs."""
        if (worth := self._help.get(actor)) is None:
            worth, backed = 0.0, backed_sides(self.scenario, self.board, actor)
            if len(backed) == 1:
                unlocks = self._unlocks[backed[0]]
                worth = self._of_changes(
                    expected_help(self.scenario, actor, backed[0], unlocks), {}
                )
                worth *= self.position.weights.allies * (1 - self.scenario.rules.activation / 100)
            self._help[actor] = worth
        return worth
