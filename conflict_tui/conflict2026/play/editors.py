"""A decision while it is being made: its changes, their undoing, and the advisor's version."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Generic, TypeVar

from conflict_tui.conflict2026.ai.advisor import advise
from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.plan_preview import PlanPreview
from conflict_tui.conflict2026.play.preparation import for_hire
from conflict_tui.conflict2026.play.war_plan import marked_path, package_of
from conflict_tui.conflict2026.rules.decisions import Assign, Bid, Decision, Order, Pick, Plan
from conflict_tui.conflict2026.rules.events import Drafted, Obstacle, PlansRevealed
from conflict_tui.conflict2026.rules.full_staffing import after_moves, fullest_moves
from conflict_tui.conflict2026.rules.initiative import highest_bid
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.staffing import (
    checked_council,
    checked_staffing,
    proposed_moves,
    reserve,
    vacancies,
    veterans_of,
)
from conflict_tui.conflict2026.text.wording import counted, people
from conflict_tui.core.errors import IllegalDecision
from conflict_tui.match import jobs

DecisionT = TypeVar("DecisionT", bound=Decision)
LeftOut = Sequence[tuple[Order, Obstacle]]
"""Orders that could not go into a plan, each with its first obstacle."""


def leaders_wanted(context: StepContext) -> Counter[str]:
    """The specialists of each kind whom the player's actions of this week would need in reserve.

    The war plan's package counts once its stock is there: the plan may yet supply the rest.
    With a path marked, no other counts.
    """
    scenario, builder = context.scenario, PlanBuilder(context.scenario, context.board, context.side)
    package, marked = package_of(context, context.side), marked_path(context, context.side)
    only_its_own = context.eases_in or (marked and package)
    return Counter(
        kind
        for action in scenario.lookups.actions[context.side]
        if (kind := scenario.actions[action].needs.specialist)
        for lacks in [{obstacle.code for obstacle in builder.missing(action)} - {"specialist"}]
        if ("resource" not in lacks if action == package else not (lacks or only_its_own))
    )


def proposal(context: StepContext) -> list[tuple[str, str]]:
    """The moves that an assignment opens with: the rulebook's, or all at the brisk pace."""
    scenario, nation = context.scenario, context.snapshot.view.nation
    held, package = leaders_wanted(context), package_of(context, context.side)
    kind = scenario.actions[package].needs.specialist if package else ""
    if kind:
        # One who was left in reserve beside an empty slot was left there on purpose.
        hired = sum((p.side, p.specialist) == (context.side, kind) for p in context.picks)
        posts = vacancies(scenario, nation, nation.staffing, kind)
        passed_over = any(not context.moved["buildings", context.side, post] for post in posts)
        waits = context.board.week > 1 and passed_over and reserve(nation)[kind] > hired
        held |= Counter({kind: int(waits)})
    if context.local.brisk:
        return fullest_moves(scenario, nation, nation.staffing, held)
    moves = proposed_moves(scenario, nation)
    return [move for move in moves if move[0] != kind or reserve(nation)[kind] > held[kind]]


class Editor(Generic[DecisionT]):
    def __init__(self, context: StepContext, blank: DecisionT) -> None:
        self.context = context
        self.decision = blank
        """As it stands. Nothing reaches the match until the player confirms it."""
        self.restored = False
        """Whether it opened on what the player had left unconfirmed."""
        self.advised = False
        """Whether it stands as the advisor left it."""
        self._earlier: list[DecisionT] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def revise(self, decision: DecisionT) -> bool:
        """Whether that changed anything."""
        if changed := decision != self.decision:
            self._earlier.append(self.decision)
            self._set(decision)
        return changed

    def undo(self) -> bool:
        """Whether there was anything to undo."""
        if possible := self.can_undo:
            self._set(self._earlier.pop())
        return possible

    async def take_advice(self) -> str:
        """Fills in the advisor's choice, and gives the reason for it."""
        context, pace = self.context, self.context.local.pace
        if client := context.local.clients.get(context.side):
            client.note_advice()
        level = pace.settings.advisor if pace else "normal"
        path = marked_path(context, context.side)
        draft = None if isinstance(self.decision, Pick) else self.decision
        advice = await jobs.run(advise, context.snapshot.view, level, path or "", draft)
        if isinstance(advice.decision, type(self.decision)):
            self.revise(advice.decision)
        self.advised = True
        return advice.reason

    def _open_on(self, decision: DecisionT, *, restored: bool) -> None:
        """Undo goes back to the blank decision."""
        if decision != self.decision:
            self._earlier.append(self.decision)
            self.decision, self.restored = decision, restored

    def _set(self, decision: DecisionT) -> None:
        """The match remembers each change, so that leaving loses nothing."""
        self.decision, self.advised = decision, False
        if not isinstance(decision, Pick):
            self.context.local.keep_draft(self.context.side, decision)


class PickEditor(Editor[Pick]):
    def __init__(self, context: StepContext) -> None:
        super().__init__(context, Pick(for_hire(context)[0]))


class BidEditor(Editor[Bid]):
    def __init__(self, context: StepContext) -> None:
        super().__init__(context, Bid(0))
        self.highest = highest_bid(context.scenario, context.board, context.side)
        kept = context.snapshot.draft
        if isinstance(kept, Bid) and 0 <= kept.amount <= self.highest:
            self._open_on(kept, restored=True)


class StaffingEditor(Editor[Assign]):
    def __init__(self, context: StepContext) -> None:
        scenario, nation = context.scenario, context.snapshot.view.nation
        drafted = {e.specialist: at for at, e in enumerate(context.history(Drafted))}
        self.veterans = sorted(veterans_of(scenario, nation), key=lambda k: drafted.get(k, -1))
        """In the order in which they came. Nobody loses a seat unless the player says so."""
        council = tuple(self.veterans[: scenario.rules.council_seats]) or None
        super().__init__(context, Assign(nation.staffing, council))
        self.proposed: list[tuple[str, str]] = []
        """The moves that it opened with, as (specialist, building)."""
        if isinstance(kept := context.snapshot.draft, Assign):
            with suppress(IllegalDecision):
                staffing = checked_staffing(scenario, nation, kept.staffing)
                seated = checked_council(scenario, nation, kept.council or council)
                self._open_on(Assign(staffing, seated or None), restored=True)
                return
        self.proposed = proposal(context)
        self._open_on(Assign(after_moves(nation.staffing, self.proposed), council), restored=False)

    @property
    def council(self) -> tuple[str, ...]:
        nation = self.context.snapshot.view.nation
        return checked_council(self.context.scenario, nation, self.decision.council)

    @property
    def leaving(self) -> list[str]:
        return [key for key in self.veterans if key not in self.council]

    def seating(self, veteran: str, instead_of: str) -> Assign:
        council = tuple(veteran if each == instead_of else each for each in self.council)
        return Assign(self.decision.staffing, council)

    def posting(self, building: str, place: int, kind: str | None) -> Assign:
        """With this kind in a slot, or else nobody."""
        staff = self.decision.staffing.get(building, ())
        staff = (*staff[:place], *filter(None, [kind]), *staff[place + 1 :])
        staffing = {**self.decision.staffing, building: staff}
        return Assign({key: each for key, each in staffing.items() if each}, self.decision.council)

    def candidates(self, building: str) -> list[str]:
        """The kinds in reserve that could work there."""
        idle = reserve(self.context.snapshot.view.nation, self.decision.staffing)
        return [kind for kind in self.context.scenario.buildings[building].staff if idle[kind]]

    @property
    def open_posts(self) -> list[str]:
        """The buildings with an empty slot that somebody in reserve could fill."""
        levels, staffing = self.context.snapshot.view.nation.buildings, self.decision.staffing
        return [k for k, n in levels.items() if len(staffing.get(k, ())) < n and self.candidates(k)]

    @property
    def idle_warning(self) -> str:
        """Nothing, unless somebody who could work is in reserve with no action to lead."""
        scenario, nation = self.context.scenario, self.context.snapshot.view.nation
        held = leaders_wanted(self.context)
        moves = fullest_moves(scenario, nation, self.decision.staffing, held)
        idle = people(scenario, Counter(kind for kind, _ in moves))
        return f"You leave {idle} idle beside {counted(len(moves), 'empty slot')}." if moves else ""


class PlanEditor(Editor[Plan]):
    """The plan is always legal. Places count from 0."""

    def __init__(self, context: StepContext) -> None:
        super().__init__(context, Plan())
        if isinstance(kept := context.snapshot.draft, Plan):
            self._open_on(self._legal_part(kept.orders)[0], restored=True)
        self.preview = PlanPreview(context, self.orders)
        self._may_pass = False

    @property
    def orders(self) -> tuple[Order, ...]:
        return self.decision.orders

    def add(self, order: Order, *, first: bool = False) -> bool:
        """Whether it was legal."""
        orders = (order, *self.orders) if first else (*self.orders, order)
        return not self.preview.obstacles(order) and self.revise(Plan(orders))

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

    def confirm(self) -> bool:
        """An empty plan must be confirmed twice, so that a stray key cannot throw a week away."""
        if self.orders or self._may_pass or self.advised or not self.preview.legal_orders():
            return True
        self._may_pass = True
        return False

    def withdraw_pass(self) -> bool:
        """Makes an empty plan need both confirmations again. True if it had had the first."""
        had, self._may_pass = self._may_pass, False
        return had

    def _legal_part(self, orders: Iterable[Order]) -> tuple[Plan, LeftOut]:
        context, left_out = self.context, []
        builder = PlanBuilder(context.scenario, context.board, context.side)
        for order in orders:
            if obstacles := builder.obstacles(order):
                left_out.append((order, obstacles[0]))
            else:
                builder.add(order)
        return Plan(builder.orders), left_out

    def _set(self, decision: Plan) -> None:
        super()._set(decision)
        self.preview, self._may_pass = PlanPreview(self.context, decision.orders), False
