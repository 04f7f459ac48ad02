"""What a player may do in a match beside making moves: resign, claim, give time and talk."""

import time

from attrs import evolve

from conflict_tui.core.errors import ConflictError
from conflict_tui.server.lobby.matches.shared_match import SharedMatch
from conflict_tui.server.lobby.overview import Overview
from conflict_tui.server.lobby.store.records import ChatLine
from conflict_tui.server.wire.log import log
from conflict_tui.server.wire.names import visible_line
from conflict_tui.server.wire.summaries import MAX_MESSAGE, PHRASES, LobbyEntry

CHAT_KEPT = 20
_MORE_TIME = "I have given you more time."


class InPlay:
    """The player, given by id, has a seat in the match. Every refusal is a ConflictError."""

    def __init__(self, overview: Overview) -> None:
        self._overview = overview

    async def resign(self, player: str, shared: SharedMatch) -> None:
        self._playing(player, shared)
        async with shared.loaded() as live:
            entry = self._playing(player, shared)
            if entry.barely_begun:
                shared.call_off()
            else:
                live.decide(str(entry.seat), live.match.game.resignation())
        shared.update_seat(player, urgent=False, visited=time.time())
        log("match-resigned", match=shared.listing.id, player=player)

    async def claim(self, player: str, shared: SharedMatch) -> None:
        """Those who are out of time lose, unless the match has barely begun."""
        self._playing(player, shared)
        async with shared.loaded() as live:
            entry = self._with_late_opponent(player, shared)
            if not entry.claimable:
                raise ConflictError("You are out of time too. Make your own move first.")
            log("match-claimed", match=entry.id, player=player)
            late = {held.seat for held in entry.late_opponents}
            seats = tuple(
                evolve(held, timed_out=True) if held.seat in late else held
                for held in shared.listing.seats
            )
            shared.update(evolve(shared.listing, seats=seats), urgent=False)
            if entry.barely_begun:
                shared.call_off()
            else:
                for seat in late:
                    live.decide(seat, live.match.game.resignation(on_time=True))

    def grant(self, player: str, shared: SharedMatch) -> None:
        late = {held.seat for held in self._with_late_opponent(player, shared).late_opponents}
        shared.update(self._overview.clocks.granted(shared.listing, late))
        _add_line(player, shared, _MORE_TIME)

    def say(self, player: str, shared: SharedMatch, typed: str) -> None:
        text = visible_line(typed)
        if shared.listing.public and text not in PHRASES:
            raise ConflictError("An open match has set phrases only.")
        if not text:
            raise ConflictError("That message has nothing to show.")
        if len(text) > MAX_MESSAGE:
            raise ConflictError(f"That message is too long (limit: {MAX_MESSAGE} characters).")
        self._overview.presence.count_message(player)
        _add_line(player, shared, text)

    def _playing(self, player: str, shared: SharedMatch) -> LobbyEntry:
        entry = self._overview.entry(shared, player)
        if not entry.playing:
            raise ConflictError("That match is not under way.")
        return entry

    def _with_late_opponent(self, player: str, shared: SharedMatch) -> LobbyEntry:
        entry = self._playing(player, shared)
        if not entry.late_opponents:
            raise ConflictError("No opponent is out of time.")
        return entry


def _add_line(player: str, shared: SharedMatch, text: str) -> None:
    listing, held = shared.listing, shared.listing.seat_of(player)
    assert held is not None
    chat = (*listing.chat, ChatLine(held.seat, text, time.time()))[-CHAT_KEPT:]
    shared.update(evolve(listing, chat=chat), urgent=False)
