"""Leads the seats at this terminal through a game, one screen at a time."""

import asyncio
import gc
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from conflict_tui.conflict2026.rules.decisions import Decision, Resign
from conflict_tui.conflict2026.rules.steps import SeatStep, Step
from conflict_tui.conflict2026.screens.hand_over import HandOver
from conflict_tui.conflict2026.screens.screen_cache import ScreenCache, room_for
from conflict_tui.conflict2026.screens.step_context import Sitting, StepContext
from conflict_tui.conflict2026.screens.step_screen import PlayerResigned, StepScreen
from conflict_tui.conflict2026.seats import WarClient, WarSnapshot, next_up, page_of
from conflict_tui.core.errors import IllegalDecision

if TYPE_CHECKING:
    from conflict_tui.ui.game_app import GameApp

_PRIVATE = (Step.BID, Step.ASSIGN, Step.PLAN)
_A_MOMENT = 0.3
"""Seconds for which an AI may think before the screen says so."""


async def run(app: "GameApp", clients: Sequence[WarClient]) -> None:
    _shield_from_collection()
    rooms = ScreenCache(app)
    try:
        await Director(app, clients, rooms).play()
    finally:
        rooms.close()


@cache
def _shield_from_collection() -> None:
    """Only once, or a finished game's screens would be shielded too.

    A full collection that walked all that is loaded by now would hold up a key.
    """
    gc.freeze()


class Director:
    def __init__(self, app: "GameApp", clients: Sequence[WarClient], rooms: ScreenCache) -> None:
        self._app, self._clients, self._rooms = app, clients, rooms
        seats = tuple(seat for client in clients if (seat := client.snapshot.seat))
        guided = seats and clients[0].snapshot.tutorial
        self._sitting = Sitting(seats, clients[0].end_tutorial if guided else None)
        self._holder = clients[0]
        """Whoever decided last goes first, so the keyboard changes hands as seldom as it can."""

    async def play(self) -> None:
        while True:
            client, scene = self._next()
            page = scene.page
            if page.task == "wait" and set(scene.remote).isdisjoint(scene.snapshot.awaited):
                await self._let_the_ai_think(client, scene.snapshot)
                continue
            outcome = await self._attend(client, scene)
            if isinstance(outcome, PlayerResigned):
                await self._resign(outcome.side)
            elif page.task == "read":
                await self._read_to(page.end)
                if page.step is Step.GAME_OVER:
                    return
            elif outcome is not None:
                await self._decide(client, outcome)

    def _next(self) -> tuple[WarClient, StepContext]:
        client, page = next_up(sorted(self._clients, key=lambda each: each is not self._holder))
        return client, StepContext(client.snapshot, page, self._sitting)

    async def _attend(
        self, client: WarClient, scene: StepContext
    ) -> Decision | PlayerResigned | None:
        page, hot_seat = scene.page, len(self._clients) > 1
        if hot_seat and (page.step, page.task) == (Step.DRAFT, "read"):
            return None  # Both have just watched it.
        if hot_seat and page.task == "decide" and page.step in _PRIVATE:
            resigned = await self._show(HandOver, client, scene)
            if resigned is not None:
                return resigned
        return await self._show(room_for(page), client, scene)

    async def _show(
        self, kind: type[StepScreen], client: WarClient, scene: StepContext
    ) -> Decision | PlayerResigned | None:
        """Gives what the player answers, or None if the game moves on without an answer."""
        room = self._rooms.opened(kind, scene)
        outcome = await self._app.present(room)
        room.begin()
        seen = scene.snapshot
        try:
            while True:
                news = asyncio.ensure_future(client.changed(seen))
                try:
                    await asyncio.wait((outcome, news), return_when=asyncio.FIRST_COMPLETED)
                finally:
                    news.cancel()
                if outcome.done():
                    return outcome.result()
                seen = news.result()
                if scene.page.task != "read" and _place(page_of(seen)) != _place(scene.page):
                    return None
                room.hear(seen)
        finally:
            room.end()

    async def _let_the_ai_think(self, client: WarClient, seen: WarSnapshot) -> None:
        """The last screen stays up, so that keys typed ahead wait for the next."""
        reminder = asyncio.get_running_loop().call_later(_A_MOMENT, self._rooms.say_thinking)
        try:
            await client.changed(seen)
        finally:
            reminder.cancel()

    async def _decide(self, client: WarClient, decision: Decision) -> None:
        self._holder = client
        try:
            await client.decide(decision)
        except IllegalDecision as refusal:
            # Screens offer only what is legal, so the other side has most likely just resigned.
            if client.snapshot.awaited:
                self._app.notify(str(refusal), severity="error")

    async def _resign(self, side: str) -> None:
        client = next(client for client in self._clients if client.snapshot.seat == side)
        await self._decide(client, Resign())
        await self._read_to(len(client.snapshot.events) - 1)

    async def _read_to(self, cursor: int) -> None:
        for client in self._clients:
            await client.read_to(cursor)


def _place(page: SeatStep) -> tuple[Step, str, int, int]:
    return page.step, page.task, page.end, len(page.events)
