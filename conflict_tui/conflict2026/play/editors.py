"""A decision while it is being made: its changes, their undoing, and the advisor's version."""

from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from conflict_tui.conflict2026.ai.advisor import advise
from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.rules.decisions import Assign, Decision, Order, Plan
from conflict_tui.conflict2026.rules.events import Obstacle, PlansRevealed
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.staffing import placed, proposed_moves

DecisionT = TypeVar("DecisionT", bound=Decision)
LeftOut = Sequence[tuple[Order, Obstacle]]
"""Orders that could not go into a plan, each with its first obstacle."""


class Editor(Generic[DecisionT]):
    def __init__(self, context: StepContext, blank: DecisionT) -> None:
        self.context = context
        self.decision = blank
        """As it stands. Nothing reaches the match until the player confirms it."""
        self._earlier: list[DecisionT] = []

    def revise(self, decision: DecisionT) -> bool:
        """Whether that changed anything."""
        if decision == self.decision:
            return False
        self._earlier.append(self.decision)
        self._set(decision)
        return True

    def undo(self) -> bool:
        """Whether there was anything to undo."""
        if not self._earlier:
            return False
        self._set(self._earlier.pop())
        return True

    def take_advice(self) -> str:
        """Fills in the advisor's choice, and gives the reason for it."""
        advice = advise(self.context.snapshot.view)
        if isinstance(advice.decision, type(self.decision)):
            self.revise(advice.decision)
        return advice.reason

    def _set(self, decision: DecisionT) -> None:
        self.decision = decision


class StaffingEditor(Editor[Assign]):
    """Opens with each specialist who has exactly one vacancy moved into it."""

    def __init__(self, context: StepContext) -> None:
        nation = context.snapshot.view.nation
        super().__init__(context, Assign(nation.staffing))
        self.proposed = proposed_moves(context.scenario, nation)
        staffing = nation.staffing
        for kind, building in self.proposed:
            staffing = placed(staffing, building, kind)
        self.revise(Assign(staffing))


class PlanEditor(Editor[Plan]):
    """The plan is always legal. Places count from 0."""

    def __init__(self, context: StepContext) -> None:
        super().__init__(context, Plan())
        self.builder = self.before(0)
        """What the whole plan leaves."""
        self._may_pass = False

    @property
    def orders(self) -> tuple[Order, ...]:
        return self.decision.orders

    def before(self, place: int) -> PlanBuilder:
        """What the orders ahead of this place leave."""
        context = self.context
        return PlanBuilder(context.scenario, context.board, context.side, self.orders[:place])

    def add(self, order: Order) -> bool:
        """Whether it was legal."""
        return not self.builder.obstacles(order) and self.revise(Plan((*self.orders, order)))

    def drop(self, place: int) -> None:
        self.replace(self.orders[:place] + self.orders[place + 1 :])

    def move(self, place: int, to: int) -> None:
        orders = list(self.orders)
        orders.insert(to, orders.pop(place))
        self.replace(orders)

    def replace(self, orders: Iterable[Order]) -> LeftOut:
        """Makes a new plan of as many of these orders as are legal."""
        kept, left_out = self._legal_part(orders)
        self.revise(kept)
        return left_out

    @property
    def last_week(self) -> tuple[Order, ...]:
        revealed = self.context.history(PlansRevealed)
        return revealed[-1].plans[self.context.side] if revealed else ()

    def recall(self) -> LeftOut:
        """Takes what is still possible of last week's plan, unless none of it is."""
        kept, left_out = self._legal_part(self.last_week)
        if kept.orders:
            self.revise(kept)
        return left_out

    def take_advice(self) -> str:
        reason = super().take_advice()
        self._may_pass = True
        return reason

    def confirm(self) -> bool:
        """An empty plan must be confirmed twice, so that a stray key cannot throw a week away."""
        if self.orders or self._may_pass or not self.builder.legal_orders():
            return True
        self._may_pass = True
        return False

    def _legal_part(self, orders: Iterable[Order]) -> tuple[Plan, LeftOut]:
        builder, left_out = self.before(0), []
        for order in orders:
            if obstacles := builder.obstacles(order):
                left_out.append((order, obstacles[0]))
            else:
                builder.add(order)
        return Plan(builder.orders), left_out

    def _set(self, decision: Plan) -> None:
        super()._set(decision)
        self.builder, self._may_pass = self.before(len(decision.orders)), False
