"""All that the players of a server share, from reading it at the start to storing it at the end."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from attrs import evolve

from conflict_tui.core.errors import ConflictError
from conflict_tui.match.waiting import ChangeSignal
from conflict_tui.server.lobby.matches.clocks import STORED_EVERY, Clocks, Uptime
from conflict_tui.server.lobby.matches.directory import MatchDirectory
from conflict_tui.server.lobby.matches.in_play import InPlay
from conflict_tui.server.lobby.matches.seating import Seating
from conflict_tui.server.lobby.overview import Overview
from conflict_tui.server.lobby.players.accounts import Accounts
from conflict_tui.server.lobby.players.bans import Bans
from conflict_tui.server.lobby.players.daily_scores import DailyScores
from conflict_tui.server.lobby.players.ladder import Ladder
from conflict_tui.server.lobby.players.presence import Presence
from conflict_tui.server.lobby.players.standings import standings
from conflict_tui.server.lobby.store.database import Database
from conflict_tui.server.lobby.store.folder import ServerFolder
from conflict_tui.server.lobby.store.migration import migrate
from conflict_tui.server.wire import codes, protocol
from conflict_tui.server.wire.identity import Identity, guest
from conflict_tui.server.wire.limits import Limits
from conflict_tui.server.wire.log import log
from conflict_tui.server.wire.names import tidy_name
from conflict_tui.server.wire.summaries import MAX_MESSAGE, Tables
from conflict_tui.storage.files.problems import reason
from conflict_tui.storage.records.daily import today

BANNED = "The host has banned you from this server."
_SHORTEST_DELAY, _DELAY_A_VIEWER = 0.25, 0.04
"""Seconds between updates of a busy lobby. Each costs every viewer a redrawing of their list."""


class Lobby:
    """Make it inside the event loop. Raises ConflictError if the records cannot be read."""

    def __init__(self, folder: ServerFolder, limits: Limits) -> None:
        self.folder, self.limits = folder, limits
        self.published = ChangeSignal()
        """Fires after changes, at a rate at which everyone in the lobby can be sent them."""
        self.unsaved_games: set[str] = set()
        """The players whose process has just ended without saving a game of their own."""
        self.on_links_changed: Callable[[], None] = lambda: None
        self._public, self._outdated = b"", True
        self._publishing: asyncio.TimerHandle | None = None
        changed = self.changed
        self.database = database = Database(folder.database_path, changed)
        migrate(folder, database)
        self.bans = Bans(database.bans)
        self.accounts = Accounts(database, limits, changed)
        self.presence = Presence(limits, changed)
        self.ladder = Ladder(database.results)
        self.daily_scores = DailyScores(folder, database.daily_scores)
        self.uptime = Uptime(database)
        clocks = Clocks(limits, self.uptime)
        self.matches = MatchDirectory(folder, database, clocks, self.ladder, changed)
        self.seating = Seating(self.matches, self.accounts, self.presence, limits.max_matches)
        self.overview = Overview(
            self.matches, self.accounts, self.presence, self.ladder, self.bans, clocks
        )
        self.in_play = InPlay(self.overview)
        self._adopt_names()
        for credential in list(database.links):
            self._hand_over(credential)
        for shared in self.matches:
            if (listing := clocks.after_restart(shared.listing)) != shared.listing:
                shared.update(listing, urgent=False)

    async def run(self) -> None:
        """The work in the background, until it is cancelled."""
        await asyncio.gather(self.recover(), self._keep_time())

    async def recover(self) -> None:
        """Opens each match that was in use when the server stopped, to finish what was left."""
        for shared in self.matches:
            if shared.interrupted:
                with suppress(ConflictError):  # It has been logged, and the others go on.
                    async with shared.loaded():
                        log("match-resumed", match=shared.listing.id)

    async def close(self) -> dict[str, str]:
        """Stores everything, and gives the cause for each thing that could not be stored."""
        await asyncio.gather(*(shared.unload() for shared in self.matches if shared.live))
        self.uptime.store()
        lost = await self.database.close()
        for what, cause in lost.items():
            log("write-lost", what=what, cause=cause)
        return lost

    def public(self, *, fresh: bool) -> bytes:
        """The packed PublicLobby. Unless `fresh`, it may be as old as the last `published`."""
        if not self._public or (fresh and self._outdated):
            failing = any(writer.failure for writer in self.database.unfinished)
            lobby = self.overview.public(cannot_save=failing)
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
        for credential in self.accounts.linked_to(player):
            self._hand_over(credential)
        if self.holds_code(who.name, who):
            who = evolve(who, name="", login_name="")
        self.accounts.offer_name(player, who.name)
        name = self.accounts.name_of(player)
        return evolve(who, id=player, name=name)

    def link(self, who: Identity, code: str) -> None:
        """Makes this key or browser the code's player, and ends its connections as anyone else."""
        player, former = self.accounts.issuer_of(code), self.accounts.player_for(who.credential)
        if player == former:
            raise ConflictError("That code is for your other key or browser. Type it there.")
        if self.seating.unfinished(who.credential) or self.ladder.has_rated(who.credential):
            raise ConflictError(
                "This key or browser has a rating or unfinished matches of its own, which "
                "linking would lose. Ask for a code here instead, and type it in the other."
            )
        self.accounts.link(who.credential, player)
        self._hand_over(who.credential)
        self.on_links_changed()

    async def unlink_others(self, who: Identity) -> None:
        self.accounts.unlink_others(who.id, who.credential)
        log("unlinked", player=who.id)
        self.on_links_changed()
        if await self.database.writer.flush():
            raise ConflictError(
                "They are unlinked, but the server cannot save just now. It keeps trying; if it "
                "stops first, unlink them again."
            )

    def rename(self, who: Identity, typed: str) -> None:
        """A player who has no name yet may answer with a link code instead."""
        is_link_code = codes.tidy(typed) in self.accounts.live_codes()
        if is_link_code and not self.accounts.name_of(who.id):
            self.link(who, typed)
        elif (
            self.holds_code(typed, who)
            or codes.looks_like_one(typed)
            or self.matches.has_code(typed)
        ):
            raise ConflictError(
                "That looks like a code, so it cannot be a name. If it is a link code, check it "
                "and type it under Name and keys. It works once, and not for long."
            )
        else:
            self.accounts.rename(who.id, typed)

    def holds_code(self, text: str, who: Identity) -> bool:
        """Whether the text would give an account away, even with a slip of the finger in it."""
        secrets = (who.guest_code, *self.accounts.live_codes())
        if any(codes.gives_away(text, code) for code in secrets):
            return True
        return any(self.knows(guest("", code)) for code in codes.guest_codes_in(text)[:MAX_MESSAGE])

    def knows(self, who: Identity) -> bool:
        """Whether anything is kept for this key, guest code or cookie."""
        player = self.accounts.player_for(who.credential)
        return self.folder.knows(player) or player in self.accounts.all

    def has_a_part(self, player: str) -> bool:
        """Whether the lobby holds more of the player than a name."""
        own = self.matches.of(player) or self.accounts.linked_to(player)
        return bool(own) or player in self.bans.players or self.ladder.has_rated(player)

    def is_awaited(self, player: str) -> bool:
        """Whether the player is in a live match that is under way, or any that waits for them."""
        entries = (self.overview.entry(each, player) for each in self.seating.unfinished(player))
        return any(e.your_move or (e.playing and e.terms.pace == "live") for e in entries)

    def forget(self, player: str) -> None:
        """Frees a player's name and links, and takes them off the ladder."""
        for shared in self.matches.of(player):
            with suppress(ConflictError):  # One that is under way is left to its clock.
                self.seating.leave(player, shared)
        self.accounts.forget(player)
        self.database.visits.put(player, None)

    def tidy_up_after(self, player: str) -> None:
        """Someone who only looked in leaves no folder behind, and without a key no name either."""
        if player in self.database.links:
            self._hand_over(player)
        elif not self.has_a_part(player):
            self.folder.forget_if_empty(player)
            if not (self.folder.knows(player) or player.startswith("key-")):
                self.forget(player)

    async def is_stored(self, player: str) -> bool:
        """Whether all the player's shared matches are on disk, after another attempt."""
        writers = (shared.writer for shared in self.matches.of(player))
        return not any(await asyncio.gather(*(writer.flush() for writer in writers)))

    async def tables(self, viewer: str) -> Tables:
        """Those who have left have had their daily scores collected as they went."""
        await self.daily_scores.collect(*self.presence.activities())
        return standings(self.overview, self.daily_scores, viewer, today())

    def _hand_over(self, credential: str) -> None:
        """Gives a linked key's own games to its player. Each start finishes what was cut short."""
        player = self.accounts.player_for(credential)
        self.seating.hand_over(credential, player)
        self.daily_scores.hand_over(credential, player)
        if credential in self.accounts.all or credential in self.database.visits:
            self.forget(credential)
        # A process that is still closing has yet to write its last save there.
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

    def _publish(self) -> None:
        self._publishing = None
        if self._outdated:
            self._public = b""
        self.published.fire()

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(STORED_EVERY)
            self.uptime.store()
