"""A plan in the making, and what the player is told of it before it is sealed."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from conflict_tui.conflict2026.play.context import StepContext, Threat
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.exposure import Exposure, enemy_orders_before, exposure
from conflict_tui.conflict2026.rules.forecast import PlanForecast, forecast
from conflict_tui.conflict2026.rules.odds import Odds, odds
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.preemption import Foil
from conflict_tui.conflict2026.rules.tables import ENEMY
from conflict_tui.conflict2026.rules.triggers import matches
from conflict_tui.conflict2026.text import outlook as words
from conflict_tui.conflict2026.text.wording import Fact, in_sentence, listed

_SUGGESTED = 2
"""The most threats for which orders are suggested, and the most orders for each."""


class PlanPreview(PlanBuilder):
    """It is never added to: another plan is another preview."""

    def __init__(self, context: StepContext, orders: Iterable[Order] = ()) -> None:
        super().__init__(context.scenario, context.board, context.side, orders)
        self.context = context
        self._threats = context.outlook.threats_by(ENEMY[self.side], every=True)

    def before(self, place: int) -> "PlanPreview":
        """The orders ahead of this place, which counts from 0."""
        return PlanPreview(self.context, self.orders[:place])

    @cached_property
    def forecast(self) -> PlanForecast:
        return forecast(self.scenario, self.board, self.side, self.orders)

    def odds(self, order: Order) -> Odds:
        """As the next order, after whatever is certain of those so far."""
        return odds(self.scenario, self.forecast.board, self.side, order)

    @cached_property
    def chances(self) -> list[int | None]:
        """Of each order in the plan."""
        return [self.before(place).odds(order).chance for place, order in enumerate(self.orders)]

    @cached_property
    def foiling(self) -> dict[Order, tuple[Threat, Foil]]:
        """For each order that bears on an enemy package, the most that it could do to one."""
        pairs = [(threat, foil) for threat in self._threats for foil in threat.foils]
        pairs.sort(key=lambda pair: not pair[1].enough)
        return {foil.order: (threat, foil) for threat, foil in reversed(pairs)}

    def suggested_foils(self) -> Iterator[tuple[Threat, list[Foil]]]:
        """Orders that can still be added and would stop a package that the plan leaves alone."""
        if not self.context.local.suggests_foils:
            return
        unanswered = (
            (threat, [f for f in threat.best_foils(9) if f.enough and not self.obstacles(f.order)])
            for threat in self._threats
            if threat.pressing
            and not any(foil.enough and foil.order in self.orders for foil in threat.foils)
        )
        for threat, foils in [pair for pair in unanswered if pair[1]][:_SUGGESTED]:
            yield threat, foils[:_SUGGESTED]

    def facts(self, order: Order) -> list[Fact]:
        """What the board and the plan so far add to an order's own figures."""
        scenario = self.scenario
        longer = PlanPreview(self.context, [*self.orders, order])
        exposed = longer._exposure(len(self.orders))
        facts = {
            "Foils": self._foils(order),
            "Could be foiled": words.safe_margin(scenario, exposed),
            "Price": "; ".join(longer._prices(self.forecast)),
            "Request": self._answers_request(order),
        }
        return [Fact(label, text) for label, text in facts.items() if text]

    @cached_property
    def warnings(self) -> list[str]:
        """What the plan will be charged for, and which of its packages one order could foil."""
        return [*self._prices(self.before(0).forecast), *self.foil_warnings]

    @cached_property
    def foil_warnings(self) -> list[str]:
        return [
            f"{self.scenario.name_of(order.action)} could be foiled"
            for place, order in enumerate(self.orders)
            if (exposed := self._exposure(place)) and exposed.danger
        ]

    def _exposure(self, place: int) -> Exposure | None:
        """None unless that order is a package that can be launched this week."""
        outlook = self.context.outlook
        for launch in (threat.launch for threat in outlook.threats_by(self.side, every=True)):
            if launch.this_week and launch.order.action == self.orders[place].action:
                return exposure(self, place, launch, outlook.takings[ENEMY[self.side]])
        return None

    def _prices(self, earlier: PlanForecast) -> Iterator[str]:
        """Those that the `earlier` part of the plan had not run into."""
        scenario, now = self.scenario, self.forecast
        if entered := now.entered[len(earlier.entered) :]:
            names = listed(scenario.bands[band].name for _, band in entered)
            price = now.entry_price[len(earlier.entry_price) :]
            yield f"enters {names}" + f": {words.price(scenario, price, self.side)}" * bool(price)
        if now.breach_price and not earlier.breach_price:
            yield f"breaks the offer: {words.price(scenario, now.breach_price, self.side)}"

    def _foils(self, order: Order) -> str:
        if order not in self.foiling:
            return ""
        threat, foil = self.foiling[order]
        name, size = self.scenario.name_of(threat.launch.order.action), len(self.orders) + 1
        effect = words.foil_effect(self.scenario, foil)
        if not foil.enough:
            spare = threat.launch.margins.get(foil.what, 0)
            return f"{name} only with more hits: this {effect}, and they have {spare} to spare"
        if order.target in self.scenario.sites and order.target in (o.target for o in self.orders):
            name += " only if your earlier strike there misses"
        if not threat.launch.this_week:
            return f"next week's {name}"
        if earlier := enemy_orders_before(self.scenario, self.board, self.side, size - 1, size):
            first = "their first order" if earlier == 1 else f"among their first {earlier}"
            return f"{name}, unless it is {first}"
        return f"{name}, before it can launch"

    def _answers_request(self, order: Order) -> str:
        asked, scenario = self.board.request, self.scenario
        if asked is None or asked.side != self.side:
            return ""
        request = scenario.requests[asked.request]
        if not matches(scenario, request, self.side, order):
            return ""
        verb = "heeds" if request.wants == "some" else "refuses"
        return f"{verb} {in_sentence(scenario, request.actor)}"
