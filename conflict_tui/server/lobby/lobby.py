"""All that the players of a server share, from reading it at the start to storing it at the end."""

import asyncio
from contextlib import suppress
from functools import partial

from attrs import evolve

from conflict_tui.core.errors import ConflictError
from conflict_tui.server.lobby.change_signal import ChangeSignal
from conflict_tui.server.lobby.matches.clocks import Clocks
from conflict_tui.server.lobby.matches.directory import MatchDirectory
from conflict_tui.server.lobby.matches.in_play import InPlay
from conflict_tui.server.lobby.matches.seating import Seating
from conflict_tui.server.lobby.matches.uptime import STORED_EVERY, Uptime
from conflict_tui.server.lobby.overview import Overview
from conflict_tui.server.lobby.pending_writes import PendingWrites
from conflict_tui.server.lobby.players import accounts
from conflict_tui.server.lobby.players.bans import Bans
from conflict_tui.server.lobby.players.daily_scores import daily_score
from conflict_tui.server.lobby.players.ladder import Ladder
from conflict_tui.server.lobby.players.presence import Presence
from conflict_tui.server.wire import protocol
from conflict_tui.server.wire.identity import Identity
from conflict_tui.server.wire.limits import Limits
from conflict_tui.server.wire.lobby_limits import LobbyLimits
from conflict_tui.server.wire.log import log
from conflict_tui.server.wire.names import tidy_name
from conflict_tui.server.wire.summaries import Tables
from conflict_tui.storage.files.problems import BadFile, reason
from conflict_tui.storage.hosting import ServerFolder
from conflict_tui.storage.records.daily import today
from conflict_tui.storage.server_files import LISTING, RESULT

BANNED = "The host has banned you from this server."
_SHORTEST_DELAY, _DELAY_A_VIEWER = 0.25, 0.04
"""Seconds between updates of a busy lobby. Each costs every viewer a redrawing of their list."""


class Lobby:
    """Make it inside the event loop. Raises BadFile if the list of bans cannot be read."""

    def __init__(self, folder: ServerFolder, limits: Limits, lobby_limits: LobbyLimits) -> None:
        self.folder, self.limits = folder, lobby_limits
        self.published = ChangeSignal()
        """Fires after changes, at a rate at which everyone in the lobby can be sent them."""
        self.unsaved_games: set[str] = set()
        """The players whose process has just ended without saving a game of their own."""
        self._public, self._outdated = b"", True
        self._publishing: asyncio.TimerHandle | None = None
        changed = self.changed
        self.writes = writes = PendingWrites(self._trouble_changed)
        self.bans = Bans(folder, writes)
        self.accounts = accounts.Accounts(folder, writes, lobby_limits, changed)
        self.presence = Presence(lobby_limits, changed)
        self.ladder = Ladder(folder.read_all(RESULT, partial(_unreadable, "result")))
        listings = folder.read_all(LISTING, partial(_unreadable, "listing"))
        latest = max((listing.clock_since or 0.0 for listing in listings.values()), default=0.0)
        self._uptime = Uptime(folder, writes, latest)
        clocks = Clocks(lobby_limits, self._uptime)
        self.matches = MatchDirectory(listings, folder, writes, clocks, self.ladder, changed)
        self.seating = Seating(self.matches, self.accounts, self.presence, limits.max_matches)
        self.overview = Overview(
            self.matches, self.accounts, self.presence, self.ladder, self.bans, clocks
        )
        self.in_play = InPlay(self.overview, clocks, self.presence)
        self._adopt_names()
        for shared in self.matches:
            if (listing := clocks.after_restart(shared.listing)) != shared.listing:
                shared.update(listing, urgent=False)

    async def run(self) -> None:
        """The work in the background, until it is cancelled."""
        await asyncio.gather(self.recover(), self._keep_time())

    async def recover(self) -> None:
        """Opens each match that was in use when the server stopped, to finish what was left."""
        for shared in self.matches:
            listing = shared.listing
            started_late = listing.full and not listing.standing.period
            if started_late or (listing.in_use and listing.standing.under_way):
                with suppress(ConflictError):  # It has been logged, and the others go on.
                    async with shared.loaded():
                        log("match-resumed", match=listing.id)

    async def close(self) -> dict[str, str]:
        """Stores everything, and gives the cause for each thing that could not be stored."""
        await asyncio.gather(*(shared.unload() for shared in self.matches if shared.live))
        self.store_uptime()
        return await self.writes.close()

    def public(self, *, fresh: bool) -> bytes:
        """The packed PublicLobby. Unless `fresh`, it may be as old as the last `published`."""
        if not self._public or (fresh and self._outdated):
            lobby = self.overview.public(cannot_save=bool(self.writes.failures))
            self._public, self._outdated = protocol.pack(lobby), False
        return self._public

    def changed(self) -> None:
        """Call it after any change to what the lobby shows."""
        self._outdated = True
        if self._publishing is None:
            viewers = list(self.presence.activities().values()).count("in the lobby")
            delay = max(_SHORTEST_DELAY, viewers * _DELAY_A_VIEWER)
            self._publishing = asyncio.get_running_loop().call_later(delay, self._publish)

    def admit(self, who: Identity, address: str, link_code: str = "") -> Identity:
        """The player behind a key, guest code or cookie. Raises ConflictError to refuse them."""
        if self.bans.bars(self.accounts.player_for(who.credential), address):
            raise ConflictError(BANNED)
        if link_code:
            self.link(who, link_code)
        player = self.accounts.player_for(who.credential)
        if self.bans.bars(player):
            raise ConflictError(BANNED)
        if player != who.credential:
            self._merge_home(who.credential, player)
        self.accounts.offer_name(player, who.name)
        name = self.accounts.name_of(player)
        return evolve(who, id=player, name=name)

    def link(self, who: Identity, code: str) -> str:
        """Makes this key or browser the code's player from its next login. Gives their name."""
        player, former = self.accounts.issuer_of(code), self.accounts.player_for(who.credential)
        if player == former:
            raise ConflictError("That code is for your other key or browser. Type it there.")
        if former == who.credential:
            if self.seating.unfinished(former) or self.ladder.has_rated(former):
                raise ConflictError(
                    "This key or browser has a rating or unfinished matches of its own, which "
                    "linking would lose. Ask for a code here instead, and type it in the other."
                )
            self.accounts.link(who.credential, player)
            self._clear_list(former)
        else:
            self.accounts.link(who.credential, player)
        return self.accounts.name_of(player)

    def knows(self, who: Identity) -> bool:
        """Whether anything is kept for this key, guest code or cookie."""
        player = self.accounts.player_for(who.credential)
        return self.folder.knows(player) or player in self.accounts.all

    def must_keep(self, player: str) -> bool:
        """Whether a player without a key must outlive their expiry."""
        has_key = any(link.startswith("key-") for link in self.accounts.of(player).linked)
        return has_key or any(shared.listing.full for shared in self.seating.unfinished(player))

    def forget(self, player: str) -> None:
        """Frees a player's name and links, and takes them off the ladder."""
        self._clear_list(player)
        self.accounts.forget(player)

    def tidy_up_after(self, who: Identity) -> None:
        """Someone who only looked in leaves no folder behind, and without a key no name either."""
        player, account = who.id, self.accounts.of(who.id)
        if not (self.matches.of(player) or account.linked):
            self.folder.forget_if_empty(player)
            if not (self.folder.knows(player) or player.startswith("key-")):
                self.accounts.forget(player)

    async def is_stored(self, player: str) -> bool:
        """Whether all the player's shared matches are on disk, after another attempt."""
        return not await self.writes.flush(shared.write_key for shared in self.matches.of(player))

    async def collect_daily_scores(self, *players: str) -> None:
        day, home = today(), self.folder.home
        known = {player: self.accounts.of(player).daily for player in players}
        wanted = [player for player, score in known.items() if not score or score.day != day]
        scores = await asyncio.to_thread(lambda: {p: daily_score(home(p), day) for p in wanted})
        for player, score in scores.items():
            if score is not None:
                self.accounts.set_daily(player, score)

    async def tables(self, viewer: str) -> Tables:
        """Those who have left have had their daily scores collected as they went."""
        await self.collect_daily_scores(*self.presence.activities())
        return self.overview.tables(viewer, today())

    def _clear_list(self, player: str) -> None:
        for shared in self.matches.of(player):
            with suppress(ConflictError):  # One that is under way is left to its clock.
                self.seating.leave(player, shared)

    def _merge_home(self, credential: str, player: str) -> None:
        """A linked key's own games join the player's, once no process is using them."""
        if self.folder.knows(credential) and credential not in self.presence.activities():
            try:
                self.folder.merge_home(credential, player)
            except OSError as error:
                log("merge-failed", player=player, credential=credential, cause=reason(error))

    def _adopt_names(self) -> None:
        """A format-1 folder has no accounts. A name goes to its oldest seat in a match."""
        seats = [held for shared in self.matches for held in shared.listing.seats]
        for held in sorted(seats, key=lambda held: held.visited):
            if held.player and not held.gone and held.player not in self.accounts.all:
                self.accounts.offer_name(held.player, tidy_name(held.name))

    def _trouble_changed(self, key: str) -> None:
        self.changed()
        if shared := self.matches.get(key.removeprefix("match/")):
            shared.changes.fire()

    def _publish(self) -> None:
        self._publishing = None
        if self._outdated:
            self._public = b""
        self.published.fire()

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(STORED_EVERY)
            self.store_uptime()

    def store_uptime(self) -> None:
        if any(shared.listing.clock_since is not None for shared in self.matches):
            self._uptime.store()


def _unreadable(kind: str, error: BadFile) -> None:
    log(f"{kind}-unreadable", cause=error)
