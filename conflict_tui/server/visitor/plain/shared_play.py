"""A shared match at a game's own prompts: news as it comes, and the commands `o` and `say`."""

import asyncio
from collections.abc import Awaitable
from functools import partial

from conflict_tui.core.errors import ConflictError
from conflict_tui.games import MAIN_GAME, describe
from conflict_tui.match.waiting import first_of
from conflict_tui.server.visitor import listing
from conflict_tui.server.visitor.actions import Actions
from conflict_tui.server.visitor.dialogs import Action
from conflict_tui.server.visitor.plain.dialogs import spoken
from conflict_tui.server.visitor.remote import RemoteClient
from conflict_tui.server.visitor.shared_play import MATCH_KEY, SharedPlay
from conflict_tui.server.wire.summaries import LobbyEntry
from conflict_tui.server.wire.times import closely
from conflict_tui.ui.plain.lines import Leave
from conflict_tui.ui.plain.session import PlainSession


class PlainPlay(SharedPlay):
    def __init__(self, session: PlainSession, actions: Actions) -> None:
        super().__init__(actions)
        self._session, self._lines = session, session.lines
        self._left = asyncio.Event()
        self._clock_told: object = None

    def _enter(self, client: RemoteClient) -> None:
        entry = client.status.entry
        self._left.clear()
        self._lines.heading(listing.sentence(entry))
        self._lines.say(f"Type {MATCH_KEY} at any prompt for the clocks, messages and the lobby.")
        if entry.seat and not entry.public:
            self._lines.say("To send a message, type say and then its words.")
        self._lines.anywhere = self._command
        super()._enter(client)

    def _exit(self, client: RemoteClient) -> None:
        super()._exit(client)
        self._lines.anywhere = None

    async def _play(self, client: RemoteClient) -> None:
        try:
            while not self._left.is_set():
                await first_of(self._game(client), self._overtaken(client), self._left.wait())
        except Leave:
            if client.status.entry.playing:
                self._lines.say("\nThe match is saved. `resume --plain` goes on from here.")
            raise

    async def _game(self, client: RemoteClient) -> None:
        await describe(client.snapshot.game).parts.plain(self._session, [client])
        while True:
            await self._menu(client, back="")

    async def _overtaken(self, client: RemoteClient) -> None:
        """Returns once the player's question needs no answer, as when the opponent resigns."""
        seen = client.snapshot
        while True:
            before, seen = seen, await client.changed(seen)
            if seen.seat in before.awaited and not (seen.seat in seen.awaited or client.deciding):
                await self.menu_closed.wait()
                return

    def _leave(self) -> None:
        self._left.set()

    def _tell(self, news: str, speaker: str = "") -> None:
        self._lines.interject(f"{speaker} says: {news}" if speaker else news)

    def _alert(self, news: str) -> None:
        self._session.alert(news)

    def _show(self, entry: LobbyEntry, label: str, urgent: bool) -> None:
        """The player's own clock, once in each week or round, and again when it runs low."""
        own = next((held for held in entry.seats if held.seat == entry.seat), None)
        now, timed = (entry.id, entry.standing.period, urgent), entry.terms.pace != "untimed"
        if own and entry.your_move and timed and not label and now != self._clock_told:
            self._clock_told = now
            self._tell(f"Your clock is running, with {closely(own.seconds_left)} left.")

    async def _command(self, typed: str) -> bool:
        assert self.client is not None
        word, _, text = typed.partition(" ")
        if word.lower() == "say" and text:
            await self._attempt(
                self._actions.lobby.ask_of(self.client.status.entry.id, "say", text)
            )
        elif typed.lower() in (MATCH_KEY, "say"):
            self.menu_closed.clear()
            try:
                await self._menu(self.client, back="Back to the game")
            finally:
                self.menu_closed.set()
        else:
            return False
        return True

    async def _menu(self, client: RemoteClient, back: str) -> None:
        status, lines = client.status, self._lines
        entry = status.entry
        seats = (listing.seat_line(entry, held, closely) for held in entry.seats)
        chat = (f"{said.name} said: {said.text}" for said in status.chat[-3:])
        lines.heading(listing.sentence(entry))
        lines.say(
            "\n".join([listing.terms(entry), *map(spoken, seats), *chat, self._footnote(entry)])
        )
        actions = [*self._actions.at_table(status), *self._actions.talk(status)]
        if entry.game == MAIN_GAME.id and entry.standing.over:
            actions.append(Action("Review the match", partial(self._review, client)))
        labels = [*(action.label for action in actions), "Leave for the lobby"]
        place = await lines.choose("Your choice?", labels, back=back)
        if place == len(actions):
            self._leave()
            await asyncio.Event().wait()  # Leaving cancels it.
        if place is not None:
            await self._attempt(actions[place].run())
            await client.read_to(0)  # Reads nothing, but its reply follows the new status.

    async def _review(self, client: RemoteClient) -> None:
        await MAIN_GAME.parts.plain_review(self._session, await client.transcript())

    async def _attempt(self, request: Awaitable[object]) -> None:
        try:
            if await request is not False:
                self._lines.say("Done.")
        except ConflictError as error:
            self._lines.say(str(error))
