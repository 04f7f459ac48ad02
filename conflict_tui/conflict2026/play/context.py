"""What the screens and plain mode are given to show one step."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from itertools import takewhile
from typing import TypeVar

from attrs import define, evolve, field, frozen

from conflict_tui.conflict2026.play.sections import Entry
from conflict_tui.conflict2026.rules.decisions import Decision
from conflict_tui.conflict2026.rules.events import Drafted, Event, PlansRevealed
from conflict_tui.conflict2026.rules.playback import board_after, changes_in
from conflict_tui.conflict2026.rules.preemption import Foil, Launch, Taking
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Board, View
from conflict_tui.conflict2026.rules.steps import WEEK_STEPS, SeatStep, Step, next_page
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES, Script
from conflict_tui.core.frozen import EMPTY
from conflict_tui.match.client import SeatClient, Snapshot
from conflict_tui.ui.pace import Pace

EventT = TypeVar("EventT", bound=Event)

PRIVATE_STEPS = (Step.BID, Step.ASSIGN, Step.PLAN)
_BEFORE_THE_PLANS = WEEK_STEPS[: WEEK_STEPS.index(Step.RESULTS)]
WarClient = SeatClient[View, Decision, Event]
WarSnapshot = Snapshot[View, Event]

_TASKS = ("read", "decide", "wait")


@frozen(eq=False)
class Threat:
    """A package that a side has prepared."""

    launch: Launch
    foils: list[Foil]
    """The opponent's orders that bear on it, those that stop it first."""
    pressing: bool = True
    """Whether it is worth a warning. The page of threats lists the others too."""

    def best_foils(self, most: int) -> list[Foil]:
        """Each different in its action or in what it takes, so that they offer a choice."""
        kinds: dict[tuple[str, str], Foil] = {}
        for foil in self.foils:
            if foil.enough == self.foils[0].enough:
                kinds.setdefault((foil.order.action, foil.what), foil)
        return list(kinds.values())[:most]


@frozen
class Outlook:
    """Empty once the week's plans are in."""

    could_win: Mapping[str, list[str]] = EMPTY
    """For each opponent, the paths by which it could win this week."""
    threats: tuple[Threat, ...] = ()
    takings: Mapping[str, list[Taking]] = EMPTY
    """The orders with which a side could foil, if its opponent has prepared anything."""

    def threats_by(self, side: str, *, every: bool = False) -> list[Threat]:
        return [t for t in self.threats if t.launch.side == side and (every or t.pressing)]


@define
class LocalSeats:
    """The seats played at this terminal, and what lasts for them from step to step."""

    seats: tuple[str, ...]
    """One for solo or ssh play, both for hot-seat, and none for a spectator."""
    script: Script | None = None
    """The scenario's, if it leads the one player of this game."""
    pace: Pace | None = None
    """None in a replay."""
    clients: Mapping[str, WarClient] = EMPTY
    """By side. They note its mark and its use of the advisor. A puzzle has none."""
    marked: dict[str, str] = field(factory=dict)
    """The path that each side has marked as its own."""
    keep_draft: Callable[[str, Decision], None] = lambda side, decision: None
    """Remembers a side's unconfirmed decision."""
    suggests_foils: bool = True
    """Not in a puzzle, where the suggestion would be the answer."""
    told: set[int] = field(factory=set)
    """What need not be said in full again."""
    followed: dict[str, tuple[Board, str | None]] = field(factory=dict)
    """For each side, the board as the latest week opened, and its war plan's path at the time."""
    harmless: dict[str, int] = field(factory=dict)
    """The week in which each side was found unable to win. Its reach only shrinks in a week."""

    @property
    def hot_seat(self) -> bool:
        return len(self.seats) > 1

    @property
    def spare(self) -> bool:
        """Whether the script shows only some steps, and only the figures that are in use."""
        return bool(self.script and self.script.steps)

    @property
    def brisk(self) -> bool:
        return self.pace is not None and self.pace.brisk and not self.spare

    def offers_brisk(self) -> bool:
        """True once for each player, at the end of a game."""
        return bool(self.seats and self.pace and not self.script and self.pace.take_offer())

    def mark_path(self, side: str, path: str) -> None:
        """An empty `path` goes back to the nearest."""
        self.marked[side] = path
        if side in self.clients:
            self.clients[side].mark_goal(path)


@frozen
class StepContext:
    snapshot: WarSnapshot
    page: SeatStep
    local: LocalSeats
    outlook: Outlook = field(factory=Outlook)
    handing_over: bool = False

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
    def sides(self) -> tuple[str, str]:
        """Both, the player's first."""
        first = self.you or SIDES[0]
        return first, ENEMY[first]

    @property
    def private(self) -> bool:
        """Whether only one player is looking."""
        secret = self.page.task == "decide" and self.page.step in PRIVATE_STEPS
        return (
            self.you is not None and not self.handing_over and (secret or not self.local.hot_seat)
        )

    @property
    def side(self) -> str:
        """The side that is deciding."""
        return self.snapshot.view.side

    @property
    def remote(self) -> tuple[str, ...]:
        """The sides that people play from elsewhere."""
        players, here = self.snapshot.players, self.local.seats
        return tuple(side for side in SIDES if players[side].is_human and side not in here)

    @property
    def waits_for_people(self) -> bool:
        return not set(self.remote).isdisjoint(self.snapshot.awaited)

    @cached_property
    def events(self) -> tuple[Event, ...]:
        """Everything up to this step, and nothing that is still to be read."""
        events = self.snapshot.events
        return events[: self.page.end] if self.page.task == "read" else events

    @cached_property
    def week_events(self) -> tuple[Event, ...]:
        week = self.board.week
        return tuple(takewhile(lambda event: event.week == week, reversed(self.events)))[::-1]

    @property
    def picks(self) -> list[Drafted]:
        """The week's draft so far."""
        return [event for event in self.week_events if isinstance(event, Drafted)]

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

    @property
    def before_the_plans(self) -> bool:
        """Whether what threatens this week can still be answered."""
        return self.page.step in _BEFORE_THE_PLANS

    @property
    def has_a_guide(self) -> bool:
        return bool(self.local.script and self.local.script.guide)

    @property
    def eases_in(self) -> bool:
        """A guided war shows only the war plan's figures in its first week."""
        return self.has_a_guide and self.board.week == 1

    @property
    def guided(self) -> bool:
        """Whether only the figures that are in use are shown."""
        return self.local.spare or self.eases_in

    def includes(self, step: Step) -> bool:
        """Whether this war has the step. A script has an ending of its own."""
        script = self.local.script
        return not script or (step in script.steps if script.steps else step is not Step.GAME_OVER)

    def is_news(self, *said: object) -> bool:
        """True the first time that the player at the keyboard is told this."""
        told, key = self.local.told, hash((self.you, said))
        news = key not in told
        told.add(key)
        return news

    def partway(self, count: int) -> "StepContext":
        """The context as it stood after the first `count` of the step's events."""
        page, events = self.page, self.page.events[:count]
        board = board_after(self.scenario, page.before, events)
        end = page.end - len(page.events) + len(events)
        return evolve(self, page=evolve(page, events=events, board=board, end=end))

    def who(self, actor: str) -> Entry:
        """A side or a side actor by name, in its colour."""
        leaning = self.scenario.actors[actor].side if actor in self.scenario.actors else None
        tone = actor if leaning is None else f"{leaning}_aligned" if leaning in SIDES else "neutral"
        return Entry(self.scenario.name_of(actor), tone=tone)

    def seat(self, side: str) -> Entry:
        """With who plays it, if there is anything to say: "Iran (hard AI)"."""
        player, name = self.snapshot.players[side], self.scenario.name_of(side)
        by = "you" if side == self.you else player.name if player.is_human else f"{player.level} AI"
        return Entry(f"{name} ({by})" if by else name, tone=side)


def page_of(snapshot: WarSnapshot) -> SeatStep:
    opening = snapshot.opening.board
    return next_page(snapshot.view, snapshot.events, snapshot.cursor, opening, snapshot.opening_at)


def next_up(clients: Iterable[WarClient]) -> tuple[WarClient, SeatStep]:
    """What is public is read together before anybody decides. A tie goes to the first listed."""
    return min(((client, page_of(client.snapshot)) for client in clients), key=_precedence)


def _precedence(seat: tuple[WarClient, SeatStep]) -> tuple[int, int]:
    page = seat[1]
    return _TASKS.index(page.task), page.end if page.task == "read" else 0
