"""The turn loop on screen: animates events on the board, and waits for keys and clicks."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from attrs import evolve

from conflict_tui.classic.play.shown_events import ClassicSnapshot, SeatDecision, ShownEvents
from conflict_tui.classic.play.turn_loop import TurnLoop
from conflict_tui.classic.rules import events as ev
from conflict_tui.classic.rules.position import FACES, Piece
from conflict_tui.classic.rules.state import Kind
from conflict_tui.classic.screens.board_screen import BoardScreen
from conflict_tui.classic.screens.painter import BARE, Overlay
from conflict_tui.classic.screens.replay import ClassicReplay
from conflict_tui.match.client import AnyClient
from conflict_tui.match.waiting import first_of
from conflict_tui.ui.game_app import GameApp

_ROLLING, _STEP, _BURST, _SHORT_PAUSE, _LONG_PAUSE = 0.06, 0.09, 0.3, 0.3, 1.1


async def run(app: GameApp, clients: Sequence[AnyClient]) -> None:
    loop = _ScreenLoop(app, clients)
    await app.present(loop.screen)
    try:
        await loop.run()
    finally:
        loop.screen.finished = True
        loop.screen.mark_idle()
    if match := loop.next_match:
        app.launch(lambda app: app.play_match(match))


class _ScreenLoop(TurnLoop):
    def __init__(self, app: GameApp, clients: Sequence[AnyClient]) -> None:
        super().__init__(clients)
        self._app = app
        self.screen = BoardScreen(self)

    async def show(self, event: ev.Event, after: ShownEvents) -> None:
        screen, pace = self.screen, self._app.look.animation
        screen.mark_busy()
        if isinstance(event, ev.Threw):
            screen.editor = None
        chosen = isinstance(event, ev.Moved | ev.Mined | ev.PactChanged | ev.Reentered)
        if pace and not (chosen and getattr(event, "seat", "") in self.seats):
            for frame in frames(self.shown, after):
                if screen.skip_animation.is_set():
                    break
                screen.show_frame(frame.shown, frame.overlay)
                with suppress(TimeoutError):
                    await asyncio.wait_for(screen.skip_animation.wait(), frame.seconds * pace)
        screen.shown = after
        if len(after.events) == len(self.client.snapshot.events):
            screen.show_frame(after)

    async def ask(self, snapshot: ClassicSnapshot, refusal: str) -> SeatDecision | None:
        self.screen.await_player(refusal or self.changed_notice(snapshot) or _absence(snapshot))
        request = await first_of(self.screen.requests.get(), self.client.changed(snapshot))
        if request == "replay":
            await self._app.ask(ClassicReplay(await self.client.transcript()))
        elif request == "again":
            await self.play_again()
        elif request == "leave":
            self.finished = True
        return request if isinstance(request, tuple) else None


def _absence(snapshot: ClassicSnapshot) -> str:
    away = [seat.title() for seat in snapshot.awaited if seat in snapshot.away]
    return f"Waiting for {away[0]}, who is away. The game is saved." if away else ""


class Frame(NamedTuple):
    shown: ShownEvents
    seconds: float
    overlay: Overlay = BARE


def frames(before: ShownEvents, after: ShownEvents) -> Iterator[Frame]:
    """Animates the last event of `after`."""
    event = after.events[-1]
    match event:
        case ev.Threw(_, (one, other)):
            for spin in (1, 4, 2):
                tumbling = ((one + spin) % FACES + 1, (other - spin) % FACES + 1)
                scene = evolve(before.scene, throw=tumbling, doubles=0)
                yield Frame(evolve(before, scene=scene), _ROLLING)
            yield Frame(after, _SHORT_PAUSE)
        case ev.Moved(seat, kind, path, _, captured):
            yield from _travel(before, Piece(seat, kind, path[0]), path, bursts=bool(captured))
            yield Frame(after, _SHORT_PAUSE)
        case ev.Mined(_, owner, path):
            yield from _travel(before, Piece(owner, Kind.SHIP, path[0]), path, bursts=True)
            yield Frame(after, _SHORT_PAUSE)
        case ev.Blast(square=square):
            yield Frame(before, _BURST, Overlay(burst=square))
            yield Frame(after, _LONG_PAUSE)
        case ev.TakenBack() | ev.Conquered() | ev.PactChanged() | ev.Resigned():
            yield Frame(after, _LONG_PAUSE)
        case ev.ThrewForStart() | ev.Reentered() | ev.DieLost():
            yield Frame(after, _SHORT_PAUSE)


def _travel(
    shown: ShownEvents, piece: Piece, path: tuple[int, ...], *, bursts: bool
) -> Iterator[Frame]:
    for square in path[1:-1]:
        yield Frame(shown, _STEP, Overlay(lifted=path[0], mover=piece._replace(square=square)))
    if bursts:
        yield Frame(shown, _BURST, Overlay(lifted=path[0], burst=path[-1]))
