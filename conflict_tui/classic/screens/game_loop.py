"""The turn loop on screen: animates events on the board, and waits for keys and clicks."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from conflict_tui.classic.play.shown_events import ClassicSnapshot, SeatDecision, ShownEvents
from conflict_tui.classic.play.turn_loop import TurnLoop
from conflict_tui.classic.rules import events as ev
from conflict_tui.classic.screens.animation import frames
from conflict_tui.classic.screens.board_screen import BoardScreen, Request
from conflict_tui.match.client import AnyClient

if TYPE_CHECKING:
    from conflict_tui.ui.game_app import GameApp


async def run(app: "GameApp", clients: Sequence[AnyClient]) -> None:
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
    def __init__(self, app: "GameApp", clients: Sequence[AnyClient]) -> None:
        super().__init__(clients)
        self._app = app
        self._last_notice = ""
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
        self.screen.await_player(refusal or self._new_notice(snapshot) or _absence(snapshot))
        request = await self._request_or_change(snapshot)
        if request == "replay":
            from conflict_tui.classic.screens.replay import ClassicReplay

            await self._app.ask(ClassicReplay(await self.client.transcript()))
        elif request == "again":
            await self.play_again()
        elif request == "leave":
            self.finished = True
        return request if isinstance(request, tuple) else None

    async def _request_or_change(self, seen: ClassicSnapshot) -> Request | None:
        """Waits for the player's next request. Returns None if the match changes first."""
        request = asyncio.create_task(self.screen.requests.get())
        change = asyncio.create_task(self.client.changed(seen))
        try:
            await asyncio.wait((request, change), return_when=asyncio.FIRST_COMPLETED)
            if change.done():
                change.result()
            return request.result() if request.done() else None
        finally:
            request.cancel()
            change.cancel()

    def _new_notice(self, snapshot: ClassicSnapshot) -> str:
        last, self._last_notice = self._last_notice, snapshot.notice
        return "" if snapshot.notice == last else snapshot.notice


def _absence(snapshot: ClassicSnapshot) -> str:
    away = [seat.title() for seat in snapshot.awaited if seat in snapshot.away]
    return f"Waiting for {away[0]}, who is away. The game is saved." if away else ""
