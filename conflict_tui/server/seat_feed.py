"""Sends one seat's snapshots to a child process. It gets nothing else of the match."""

import asyncio
from typing import Any

from attrs import evolve

from conflict_tui.match.client import Snapshot
from conflict_tui.match.live_match import LiveMatch
from conflict_tui.server import protocol

FAULT = "Something went wrong on the server. The match is saved."
_UNSAVED = "The server could not save this match. Play goes on."


class SeatFeed:
    """Sends the scenario once, each event once, and no snapshot that says nothing new."""

    def __init__(self, live: LiveMatch, seat: str | None, writer: asyncio.StreamWriter) -> None:
        self.client = live.client(seat)
        self.setup = live.match.game.setup
        self._live = live
        self._writer = writer
        self._sent: Snapshot[Any, Any] | None = None
        writer.write(protocol.pack(protocol.Seated(self.setup)))

    async def flush(self) -> Snapshot[Any, Any]:
        # Saved before it is seen, or a crash would let a player decide again, knowing the dice.
        await self._live.saved()
        snapshot, sent = self.client.snapshot, self._sent
        # When the opponent only turns a page, this seat must not be able to tell.
        if snapshot != sent:
            news = snapshot.events[len(sent.events) if sent else 0 :]
            # The store's own warning may name the server's files.
            update = evolve(snapshot, events=news, notice=snapshot.notice and _UNSAVED)
            self._writer.write(protocol.pack(protocol.Update(update), self.setup))
            self._sent = snapshot
        return snapshot

    async def follow(self) -> None:
        """A child that reads slowly skips snapshots, rather than have them pile up here."""
        try:
            while True:
                seen = await self.flush()
                await self._writer.drain()
                await self.client.changed(seen)
        except ConnectionError:
            return
        except Exception:  # The match has logged it.
            self._writer.write(protocol.pack(protocol.Unseated(FAULT)))
