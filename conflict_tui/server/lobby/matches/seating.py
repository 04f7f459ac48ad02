"""Who sits where: creating, joining and leaving matches, challenges and rematches."""

import secrets
import time
from collections.abc import Sequence

from attrs import evolve

from conflict_tui.core.errors import ConflictError
from conflict_tui.games import describe
from conflict_tui.server.lobby.matches.directory import MatchDirectory
from conflict_tui.server.lobby.matches.shared_match import SharedMatch
from conflict_tui.server.lobby.players.accounts import Accounts
from conflict_tui.server.lobby.players.presence import Presence
from conflict_tui.server.lobby.store.records import ListedSeat, MatchListing
from conflict_tui.server.wire import codes
from conflict_tui.server.wire.log import log
from conflict_tui.server.wire.protocol import NameNeeded
from conflict_tui.server.wire.summaries import Terms
from conflict_tui.server.wire.variants import ME, OPEN, seats_of, variants_of


class Seating:
    """Players are given by id. Every refusal is a ConflictError."""

    def __init__(
        self, matches: MatchDirectory, accounts: Accounts, presence: Presence, max_matches: int
    ) -> None:
        self._matches, self._accounts, self._presence = matches, accounts, presence
        self._max_matches = max_matches
        matches.on_move = self._tell_players

    def create(
        self,
        player: str,
        game: str,
        variant: str,
        holders: Sequence[str],
        public: bool,
        terms: Terms,
        opponent: str = "",
    ) -> SharedMatch:
        """`holders` has, for each seat, ME, OPEN or an AI's level.

        The first open seat is kept for `opponent`, a name, if one is given.
        """
        _check_proposal(game, variant, holders, terms)
        self._check_may_sit(player)
        seats = [
            self._taken_by(player, seat)
            if holder == ME
            else ListedSeat(seat, level="" if holder == OPEN else holder)
            for seat, holder in zip(seats_of(game, variant), holders, strict=True)
        ]
        if opponent:
            challenged, place = self._challengeable(player, opponent), holders.index(OPEN)
            name = self._accounts.name_of(challenged)
            seats[place] = ListedSeat(seats[place].seat, challenged, name, invited=True)
        listing = _new_listing(game, variant, seats, public, terms)
        return self._open(player, evolve(listing, challenge=bool(opponent)), "challenges you")

    async def join(self, player: str, shared: SharedMatch) -> None:
        """Takes the player's seat or a free one. With neither, the match is theirs to watch."""
        listing = shared.listing
        free = (held for held in listing.seats if not (held.player or held.level))
        held = listing.seat_of(player) or next(free, None)
        if held is None or held.taken:
            return
        self._check_may_sit(player)
        log("match-joined", match=listing.id, player=player, seat=held.seat)
        shared.update(evolve(listing, seats=listing.seats_with(self._taken_by(player, held.seat))))
        if shared.listing.full:
            if listing.terms.pace == "live":
                for absent in {*listing.players} - {*self._presence.activities()}:
                    shared.update_seat(absent, unaware=True)
            async with shared.loaded():
                log("match-started", match=listing.id)
            self._tell_others(player, listing, "has joined: your match has begun.")

    async def rematch(self, player: str, shared: SharedMatch) -> SharedMatch:
        """Offers the same game with everyone one seat along, or accepts the offer that stands."""
        old = shared.listing
        if not old.standing.over:
            raise ConflictError("A rematch can be offered when the match is over.")
        if offered := self._matches.get(old.rematch):
            await self.join(player, offered)
            return offered
        self._check_may_sit(player)
        seats = tuple(
            self._taken_by(player, held.seat)
            if next_up.player == player
            else ListedSeat(
                held.seat, next_up.player, next_up.name, next_up.level, bool(next_up.player)
            )
            for held, next_up in zip(old.seats, (old.seats[-1], *old.seats[:-1]), strict=True)
        )
        listing = _new_listing(old.game, old.variant, seats, old.public, old.terms)
        new = self._open(player, evolve(listing, rematch_of=old.id), "offers you a rematch")
        shared.update(evolve(old, rematch=new.listing.id))
        return new

    def leave(self, player: str, shared: SharedMatch) -> None:
        """Gives up a seat before play, declines an offer, or takes a match off one's list."""
        listing, held = shared.listing, shared.listing.seat_of(player)
        assert held is not None
        if listing.full and _unfinished_for(listing, held):
            raise ConflictError("That match is under way. Resign it first.")
        seats = listing.seats_with(
            evolve(held, gone=True) if listing.full else ListedSeat(held.seat)
        )
        if not listing.on_offer and any(other.player and not other.gone for other in seats):
            shared.update(evolve(listing, seats=seats))
            return
        if held.invited:
            offer = "challenge" if listing.challenge else "rematch"
            self._tell_others(player, listing, f"has declined the {offer}.")
        log("match-removed", match=listing.id)
        self._matches.remove(shared)

    def hand_over(self, former: str, player: str) -> None:
        """Gives one player's finished matches and offers to another."""
        for shared in self._matches.of(former):
            own = shared.listing.seat_of(player)
            if own and shared.listing.full:
                shared.update_seat(player, gone=False)
            if own is None:
                shared.update_seat(former, player=player)
            else:
                self.leave(former, shared)

    def unfinished(self, player: str) -> list[SharedMatch]:
        """The matches that count against the player's limit."""
        return [
            shared
            for shared in self._matches.of(player)
            if (held := shared.listing.seat_of(player)) and _unfinished_for(shared.listing, held)
        ]

    def _open(self, player: str, listing: MatchListing, invitation: str) -> SharedMatch:
        if listing.on_offer:
            self._presence.count_message(player)
        match, game, variant = listing.id, listing.game, listing.variant
        log("match-created", match=match, game=game, variant=variant, player=player)
        self._tell_others(player, listing, f"{invitation}.")
        return self._matches.add(listing)

    def _tell_others(self, player: str, listing: MatchListing, news: str) -> None:
        """Those who have the match before this rematch on screen are told there."""
        text = f"{self._accounts.shown_name(player, '')} {news}"
        for other in listing.players:
            if other != player:
                self._presence.notify(other, text, unless_in=listing.rematch_of or None)

    def _tell_players(self, shared: SharedMatch) -> None:
        listing, standing = shared.listing, shared.listing.standing
        for held in listing.seats:
            others = (s for s in listing.seats if s.player not in ("", held.player))
            rivals = " and ".join(self._accounts.shown_name(s.player, s.name) for s in others)
            result = "lost" if standing.winners else "drawn"
            result = "won" if held.seat in standing.winners else result
            news = f"You have {result} your match with {rivals}." if standing.over else ""
            if standing.called_off:
                news = f"Your match with {rivals} has been called off."
            self._presence.notify(held.player, news, unless_in=listing.id)

    def _check_may_sit(self, player: str) -> None:
        if not self._accounts.name_of(player):
            raise NameNeeded("Choose a name first.")
        if len(self.unfinished(player)) >= self._max_matches:
            raise ConflictError(
                f"You have too many unfinished matches (limit: {self._max_matches} matches). "
                "Finish or resign one, or give up a seat in one that has not begun."
            )

    def _challengeable(self, player: str, name: str) -> str:
        opponent = self._accounts.owner_of(name)
        if opponent is None or opponent == player:
            raise ConflictError("Nobody else here has that name.")
        offers = [s.listing for s in self._matches.of(opponent) if s.listing.on_offer]
        if any(player in offer.players for offer in offers):
            raise ConflictError(f"There is an offer between you and {name} already.")
        if len(offers) >= self._max_matches:
            raise ConflictError(f"{name} has too many offers waiting (limit: {self._max_matches}).")
        return opponent

    def _taken_by(self, player: str, seat: str) -> ListedSeat:
        return ListedSeat(seat, player, self._accounts.name_of(player), visited=time.time())


def _new_listing(
    game: str, variant: str, seats: Sequence[ListedSeat], public: bool, terms: Terms
) -> MatchListing:
    code = codes.new_code(codes.INVITATION_GROUPS)
    return MatchListing(secrets.token_hex(8), game, variant, tuple(seats), code, public, terms)


def _unfinished_for(listing: MatchListing, held: ListedSeat) -> bool:
    return held.taken and not (listing.standing.over or held.seat in listing.standing.out)


def _check_proposal(game: str, variant: str, holders: Sequence[str], terms: Terms) -> None:
    seats = seats_of(game, variant)
    if len(holders) != len(seats) or not set(holders) <= {ME, OPEN, *describe(game).levels}:
        raise ConflictError("Those are not this game's seats.")
    if holders.count(ME) != 1:
        raise ConflictError("Take one seat yourself.")
    if OPEN not in holders:
        raise ConflictError("Leave a seat open for another person.")
    if terms.rated and (terms.advisor or set(holders) != {ME, OPEN}):
        raise ConflictError("A rated match is between people alone, without the advisor.")
    if not variants_of(game)[variant].offered:
        raise ConflictError("This server no longer offers that scenario.")
    if terms.rated and not variants_of(game)[variant].shipped:
        raise ConflictError("A match on the host's own scenario cannot be rated.")
    if terms.deal and not variants_of(game)[variant].has_deal:
        raise ConflictError("That game has no deal.")
