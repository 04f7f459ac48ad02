"""What the screens and plain mode are given to show one step."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property
from itertools import takewhile
from typing import TypeVar

from attrs import define, evolve, field, frozen

from conflict_tui.conflict2026.play.seats import WarSnapshot
from conflict_tui.conflict2026.rules.events import Event, PlansRevealed
from conflict_tui.conflict2026.rules.playback import board_after, changes_in
from conflict_tui.conflict2026.rules.scenario import ENEMY, SIDES, Scenario
from conflict_tui.conflict2026.rules.state import Board
from conflict_tui.conflict2026.rules.steps import WEEK_STEPS, SeatStep, Step
from conflict_tui.conflict2026.rules.threats import could_win

EventT = TypeVar("EventT", bound=Event)

_BEFORE_THE_PLANS = WEEK_STEPS[: WEEK_STEPS.index(Step.RESULTS)]


@define
class LocalSeats:
    """The seats played at this terminal, and what lasts for them from step to step."""

    seats: tuple[str, ...]
    """One for solo or ssh play, both for hot-seat, and none for a spectator."""
    end_tutorial: Callable[[], None] | None = None
    """None unless a guide is leading the game."""
    harmless: dict[str, int] = field(factory=dict)
    """The week in which each side was found unable to win. Its reach only shrinks in a week."""

    @property
    def hot_seat(self) -> bool:
        return len(self.seats) > 1

    @property
    def guided(self) -> bool:
        return self.end_tutorial is not None

    def skip_tutorial(self) -> None:
        if self.end_tutorial is not None:
            self.end_tutorial()
            self.end_tutorial = None


@frozen
class StepContext:
    snapshot: WarSnapshot
    page: SeatStep
    local: LocalSeats

    @property
    def scenario(self) -> Scenario:
        return self.snapshot.view.scenario

    @property
    def board(self) -> Board:
        return self.page.board

    @property
    def you(self) -> str | None:
        """The side at the keyboard. None for a spectator, and for two players reading together."""
        shared = self.local.hot_seat and self.page.task == "read"
        return None if shared else self.snapshot.seat

    @property
    def side(self) -> str:
        """The side that is deciding."""
        return self.snapshot.view.side

    @property
    def remote(self) -> tuple[str, ...]:
        """The sides that people play from elsewhere."""
        players, here = self.snapshot.players, self.local.seats
        return tuple(side for side in SIDES if players[side].is_human and side not in here)

    @cached_property
    def events(self) -> tuple[Event, ...]:
        """Everything up to this step, and nothing that is still to be read."""
        events = self.snapshot.events
        return events[: self.page.end] if self.page.task == "read" else events

    @cached_property
    def week_events(self) -> tuple[Event, ...]:
        week = self.board.week
        return tuple(takewhile(lambda event: event.week == week, reversed(self.events)))[::-1]

    def own_event(self, kind: type[EventT]) -> EventT:
        """The event that this step is about."""
        return next(event for event in self.page.events if isinstance(event, kind))

    def history(self, kind: type[EventT]) -> list[EventT]:
        return [event for event in self.events if isinstance(event, kind)]

    @cached_property
    def moved(self) -> Counter[tuple[str, str, str]]:
        """Each number's change by (kind, side, what): this week's for stock, else since the plans.

        So last week's damage stays marked while the answer to it is being planned.
        """
        moved: Counter[tuple[str, str, str]] = Counter()
        since_plans = True
        for event in reversed(self.events):
            this_week = event.week == self.board.week
            if not (this_week or since_plans):
                break
            for change in changes_in(event):
                if this_week if change.kind == "stock" else since_plans:
                    moved[change.kind, change.side, change.what] += change.delta
            since_plans = since_plans and not isinstance(event, PlansRevealed)
        return moved

    @cached_property
    def threats(self) -> dict[str, list[str]]:
        """The paths by which an opponent could win this week, while that can still be answered."""
        if self.page.step not in _BEFORE_THE_PLANS:
            return {}
        found, harmless, week = {}, self.local.harmless, self.board.week
        staffed = self.page.step is Step.PLAN
        for side in (ENEMY[self.you],) if self.you else SIDES:
            if harmless.get(side) == week:
                continue
            if paths := could_win(self.scenario, self.board, side, staffed=staffed):
                found[side] = paths
            else:
                harmless[side] = week
        return found

    def partway(self, count: int) -> "StepContext":
        """The context as it stood after the first `count` of the step's events."""
        page, events = self.page, self.page.events[:count]
        board = board_after(self.scenario, page.before, events)
        end = page.end - len(page.events) + len(events)
        return evolve(self, page=evolve(page, events=events, board=board, end=end))

    def player(self, side: str) -> str:
        """Who has a side, in a word or two; nothing if there is nothing to say."""
        player = self.snapshot.players[side]
        if not player.is_human:
            return f"{player.level} AI"
        return "you" if side == self.you else player.name
