"""Sends a child process one seat's snapshots and the match's status, and nothing else of it."""

import asyncio
from typing import Any

from attrs import evolve

from conflict_tui.core.frozen import freeze
from conflict_tui.match.client import Snapshot
from conflict_tui.match.live_match import LiveMatch
from conflict_tui.server.lobby.matches.shared_match import CALLED_OFF, FAULT, SharedMatch
from conflict_tui.server.lobby.overview import Overview
from conflict_tui.server.wire import protocol
from conflict_tui.server.wire.summaries import ONLY_CALLS_OFF, MatchStatus


class SeatFeed:
    """Sends the scenario once, each event once, and no message that says nothing new."""

    def __init__(
        self,
        shared: SharedMatch,
        live: LiveMatch,
        player: str,
        overview: Overview,
        writer: asyncio.StreamWriter,
        read_until: float,
    ) -> None:
        """What was said in the match after `read_until` is news to the player."""
        # The seat follows from who the player is. A child never names one.
        held = shared.listing.seat_of(player)
        self.seat = held.seat if held else None
        self.shared = shared
        self.client = live.client(self.seat)
        self.game = live.match.game
        self.setup = self.game.setup
        self._live, self._player, self._overview, self._writer = live, player, overview, writer
        self._read_until = read_until
        self._snapshot: Snapshot[Any, Any] | None = None
        self._status: MatchStatus | None = None
        writer.write(protocol.pack(protocol.Seated.at(self.setup)))

    @property
    def ending(self) -> str:
        """Why play cannot go on, or nothing."""
        if self.shared.listing.standing.called_off:
            return CALLED_OFF
        return "" if self.shared.live is self._live else FAULT

    async def flush(self) -> None:
        # Saved before it is seen, or a crash would let a player decide again, knowing the dice.
        await self.shared.settled()
        status = self._overview.status(self.shared, self._player, self._read_until)
        if status != self._status:
            self._writer.write(protocol.pack(status))
            self._status = status
        if chat := self.shared.listing.chat:
            self._read_until = chat[-1].at
        snapshot, sent = self.client.snapshot, self._snapshot
        # When the opponent only turns a page, this seat must not be able to tell.
        if snapshot != sent:
            names = {held.seat: held.name for held in status.entry.seats}
            players = {s: evolve(p, name=names.get(s, "")) for s, p in snapshot.players.items()}
            update = evolve(
                snapshot,
                events=snapshot.events[len(sent.events) if sent else 0 :],
                players=freeze(players),
                advisor=status.entry.terms.advisor or not snapshot.awaited,
                resigning=ONLY_CALLS_OFF if status.entry.barely_begun else "",
            )
            self._writer.write(protocol.pack(update, self.setup))
            self._snapshot = snapshot

    async def follow(self) -> None:
        """A child that reads slowly skips snapshots, rather than have them pile up here."""
        changes = self.shared.changes
        try:
            while not self.ending:
                version = changes.version
                await self.flush()
                await self._writer.drain()
                await changes.after(version)
            self._writer.write(protocol.pack(protocol.Unseated(self.ending)))
        except ConnectionError:
            pass
