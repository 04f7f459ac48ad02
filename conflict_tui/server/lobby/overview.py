"""Makes the summaries that players are shown, from the server's matches and people."""

from heapq import nlargest

from attrs import frozen

from conflict_tui.server.lobby.matches.clocks import Clocks
from conflict_tui.server.lobby.matches.directory import MatchDirectory
from conflict_tui.server.lobby.matches.shared_match import SharedMatch
from conflict_tui.server.lobby.players.accounts import Accounts
from conflict_tui.server.lobby.players.bans import Bans
from conflict_tui.server.lobby.players.ladder import Ladder
from conflict_tui.server.lobby.players.presence import Presence
from conflict_tui.server.lobby.store.records import ChatLine, ListedSeat, MatchListing
from conflict_tui.server.wire import summaries

WAITING_SHOWN, WATCHABLE_SHOWN, RECENT_SHOWN, FINISHED_SHOWN = 50, 50, 20, 100


@frozen
class Overview:
    """A viewer is a player's id, or empty for anyone."""

    matches: MatchDirectory
    accounts: Accounts
    presence: Presence
    ladder: Ladder
    bans: Bans
    clocks: Clocks

    def entry(self, shared: SharedMatch, viewer: str) -> summaries.LobbyEntry:
        listing = shared.listing
        own = listing.seat_of(viewer) if viewer else None
        return summaries.LobbyEntry(
            id=listing.id,
            game=listing.game,
            variant=listing.variant,
            seats=tuple(self._seat(shared, held) for held in listing.seats),
            public=listing.public,
            terms=listing.terms,
            allowance=self.clocks.allowance(listing),
            visited=own.visited if own else 0.0,
            standing=listing.standing,
            seat=own.seat if own else None,
            code=listing.code if own else "",
            spectators=sum(listing.seat_of(player) is None for player in shared.present),
            challenge=listing.challenge,
            ended=listing.ended,
        )

    def own(self, viewer: str) -> summaries.OwnLobby:
        latest = sorted(self.matches.of(viewer), key=lambda shared: -shared.listing.visited)
        older = {*[shared for shared in latest if shared.listing.standing.over][FINISHED_SHOWN:]}
        entries = tuple(self.entry(shared, viewer) for shared in latest if shared not in older)
        return summaries.OwnLobby(
            entries, self.accounts.name_of(viewer), len(self.accounts.linked_to(viewer))
        )

    def public(self, *, cannot_save: bool) -> summaries.PublicLobby:
        waiting, under_way, finished = [], [], []
        for shared in self.matches:
            listing = shared.listing
            if not listing.public:
                continue
            if listing.standing.awaited:
                under_way.append(shared)
            elif listing.standing.period:
                finished += [] if listing.standing.called_off else [shared]
            elif not listing.on_offer and self.bans.players.isdisjoint(listing.players):
                waiting.append(shared)
        listed = nlargest(WAITING_SHOWN, waiting, _liveliness)
        listed += nlargest(WATCHABLE_SHOWN, under_way, _liveliness)
        recent = nlargest(RECENT_SHOWN, finished, lambda s: s.listing.ended or s.listing.visited)
        here = [
            (self.accounts.name_of(p), doing) for p, doing in self.presence.activities().items()
        ]
        people = sorted(
            (summaries.Person(*one) for one in here if one[0]), key=lambda p: p.name.casefold()
        )
        return summaries.PublicLobby(
            tuple(self.entry(shared, "") for shared in listed),
            tuple(self.entry(shared, "") for shared in recent),
            tuple(people),
            len(here) - len(people),
            cannot_save,
        )

    def status(self, shared: SharedMatch, viewer: str, read_until: float) -> summaries.MatchStatus:
        """What the others have said since `read_until` counts as unread."""
        listing = shared.listing
        own, rematch = listing.seat_of(viewer), self.matches.get(listing.rematch)
        names = {held.seat: self._name(held) for held in listing.seats}

        def said(line: ChatLine) -> summaries.Said:
            return summaries.Said(line.seat, names.get(line.seat, ""), line.text)

        seat, muted = (own.seat, own.muted) if own else (None, False)
        chat = [line for line in listing.chat if line.seat == seat or not muted]
        return summaries.MatchStatus(
            self.entry(shared, viewer),
            None if rematch is None else self.entry(rematch, viewer),
            tuple(map(said, chat)),
            muted,
            tuple(said(line) for line in chat if line.seat != seat and line.at > read_until),
        )

    def _seat(self, shared: SharedMatch, held: ListedSeat) -> summaries.SeatSummary:
        return summaries.SeatSummary(
            held.seat,
            self._name(held),
            held.level,
            held.taken,
            held.player in shared.present,
            self._rating(shared.listing, held),
            *self.clocks.reading(shared.listing, held),
            held.timed_out,
        )

    def _name(self, held: ListedSeat) -> str:
        return held.player and self.accounts.shown_name(held.player, held.name)

    def _rating(self, listing: MatchListing, held: ListedSeat) -> str:
        competitor = self.ladder.of(listing.game).get(held.player)
        return "" if competitor is None else competitor.rating


def _liveliness(shared: SharedMatch) -> tuple[bool, float]:
    return bool(shared.present), shared.listing.visited
