"""Leads a game at this terminal: shows what has happened, and passes on what is decided."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from conflict_tui.classic.rules import events as ev
from conflict_tui.classic.screens.animation import frames
from conflict_tui.classic.screens.board_screen import BoardScreen, Wish
from conflict_tui.classic.screens.shown_events import ClassicSnapshot, ShownEvents
from conflict_tui.core.errors import IllegalDecision
from conflict_tui.match.client import AnyClient

if TYPE_CHECKING:
    from conflict_tui.ui.app import ConflictApp


async def run(app: "ConflictApp", clients: Sequence[AnyClient]) -> None:
    # Those who share a terminal have all seen what any of them has.
    snapshot = max((client.snapshot for client in clients), key=lambda seen: seen.cursor)
    seats = {client.snapshot.seat: client for client in clients}
    page = BoardScreen(
        ShownEvents.as_read(snapshot), snapshot.players, [seat for seat in seats if seat]
    )
    await app.present(page)
    try:
        await _Director(app, page, seats).lead()
    finally:
        page.finished = True
        page.release()


class _Director:
    def __init__(
        self, app: "ConflictApp", page: BoardScreen, seats: dict[str | None, AnyClient]
    ) -> None:
        self._app, self._page, self._seats = app, page, seats
        self._watched = next(iter(seats.values()))
        self._warned = ""
        self._marked = len(page.story.events)

    async def lead(self) -> None:
        page, refusal = self._page, ""
        while True:
            snapshot = await self._caught_up()
            mover = snapshot.players[page.story.scene.turn]
            if snapshot.awaited and not mover.is_human:
                await self._watched.changed(snapshot)
                continue
            page.rest(refusal or self._new_warning(snapshot) or _absence(snapshot))
            refusal = ""
            wish = await self._wish_or_news(snapshot)
            if wish == "leave":
                return
            if wish == "replay":
                from conflict_tui.classic.screens.replay import ClassicReplay

                await self._app.ask(ClassicReplay(await self._watched.transcript()))
            elif isinstance(wish, tuple):
                try:
                    await self._seats[wish[0]].decide(wish[1])
                except IllegalDecision as error:
                    refusal = str(error)

    async def _caught_up(self) -> ClassicSnapshot:
        page = self._page
        while True:
            snapshot: ClassicSnapshot = self._watched.snapshot
            if unseen := snapshot.events[len(page.story.events) :]:
                page.stir()
                for event in unseen:
                    await self._show(event)
                page.tell(page.story)
            elif self._worth_marking(snapshot):
                self._marked = len(snapshot.events)
                for client in self._seats.values():
                    await client.read_to(self._marked)
            else:
                return snapshot

    def _worth_marking(self, snapshot: ClassicSnapshot) -> bool:
        """Marking events as read writes a save, so it waits until play pauses."""
        pauses = all(snapshot.players[seat].is_human for seat in snapshot.awaited)
        return pauses and self._marked < len(snapshot.events)

    async def _show(self, event: ev.Event) -> None:
        page, pace = self._page, self._app.look.animation
        before, after = page.story, page.story.then(event)
        if isinstance(event, ev.Threw):
            page.hand = None
        own_doing = isinstance(event, ev.Moved | ev.Mined | ev.PactChanged | ev.Reentered)
        if pace and not (own_doing and getattr(event, "seat", "") in self._seats):
            for frame in frames(before, after):
                if page.hurry.is_set():
                    break
                page.tell(frame.story, frame.overlay)
                with suppress(TimeoutError):
                    await asyncio.wait_for(page.hurry.wait(), frame.seconds * pace)
        page.story = after

    async def _wish_or_news(self, seen: ClassicSnapshot) -> Wish | None:
        wish = asyncio.create_task(self._page.wishes.get())
        news = asyncio.create_task(self._watched.changed(seen))
        try:
            await asyncio.wait((wish, news), return_when=asyncio.FIRST_COMPLETED)
            if news.done():
                news.result()
            return wish.result() if wish.done() else None
        finally:
            wish.cancel()
            news.cancel()

    def _new_warning(self, snapshot: ClassicSnapshot) -> str:
        warned, self._warned = self._warned, snapshot.notice
        return "" if snapshot.notice == warned else snapshot.notice


def _absence(snapshot: ClassicSnapshot) -> str:
    away = [seat.title() for seat in snapshot.awaited if seat in snapshot.away]
    return f"Waiting for {away[0]}, who is away. The game is saved." if away else ""
