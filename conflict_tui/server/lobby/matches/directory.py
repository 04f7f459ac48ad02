"""All the server's matches, indexed so that no question about one player visits them all."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from conflict_tui.core.errors import ConflictError
from conflict_tui.server.lobby.matches.clocks import Clocks
from conflict_tui.server.lobby.matches.shared_match import MatchServices, SharedMatch
from conflict_tui.server.lobby.players.ladder import Ladder
from conflict_tui.server.lobby.store.database import Database
from conflict_tui.server.lobby.store.folder import ServerFolder
from conflict_tui.server.lobby.store.records import MatchListing
from conflict_tui.server.wire import codes


class MatchDirectory:
    def __init__(
        self,
        folder: ServerFolder,
        database: Database,
        clocks: Clocks,
        ladder: Ladder,
        on_change: Callable[[], None],
    ) -> None:
        self.on_move: Callable[[SharedMatch], None] = lambda shared: None
        """Follows each change of a match's standing."""
        self._services = MatchServices(folder, database, clocks, ladder, self._changed)
        self._on_change = on_change
        self._by_id: dict[str, SharedMatch] = {}
        self._by_code: dict[str, SharedMatch] = {}
        self._by_player: defaultdict[str, dict[str, SharedMatch]] = defaultdict(dict)
        for listing in database.listings.values():
            self._index(SharedMatch(listing, self._services))

    def __iter__(self) -> Iterator[SharedMatch]:
        return iter(list(self._by_id.values()))

    def get(self, match: str) -> SharedMatch | None:
        return self._by_id.get(match)

    def of(self, player: str) -> list[SharedMatch]:
        """Those on the player's list."""
        return list(self._by_player.get(player, {}).values())

    def has_code(self, typed: str) -> bool:
        return codes.tidy(typed) in self._by_code

    def find(self, player: str, name: str) -> SharedMatch:
        """By id or by invitation code. A private match opens only to its players and its code."""
        shared = self._by_id.get(name)
        if shared and (shared.listing.public or shared.listing.seat_of(player)):
            return shared
        if shared := self._by_code.get(codes.tidy(name)):
            return shared
        raise ConflictError("No match has that invitation code, or it is no longer there.")

    def add(self, listing: MatchListing) -> SharedMatch:
        shared = SharedMatch(listing, self._services)
        self._index(shared)
        shared.update(listing)
        self._announce(shared)
        return shared

    def remove(self, shared: SharedMatch) -> None:
        listing = shared.listing
        del self._by_id[listing.id]
        self._by_code.pop(listing.code, None)
        self._unindex_players(listing)
        shared.delete()
        self._announce(shared)

    def _index(self, shared: SharedMatch) -> None:
        listing = shared.listing
        self._by_id[listing.id] = self._by_code[listing.code] = shared
        for held in listing.seats:
            if held.player and not held.gone:
                self._by_player[held.player][listing.id] = shared

    def _unindex_players(self, listing: MatchListing) -> None:
        for player in listing.players:
            self._by_player[player].pop(listing.id, None)
            if not self._by_player[player]:
                del self._by_player[player]

    def _changed(self, shared: SharedMatch, before: MatchListing) -> None:
        if shared.listing.id in self._by_id:
            self._unindex_players(before)
            self._index(shared)
            if shared.listing.standing != before.standing:
                self.on_move(shared)
        self._announce(shared)

    def _announce(self, shared: SharedMatch) -> None:
        self._on_change()
        # Those who still have the first match on screen are shown how its rematch stands.
        if first := self._by_id.get(shared.listing.rematch_of):
            first.changes.fire()
