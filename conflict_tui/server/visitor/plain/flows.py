"""A connection in plain mode: its command, its main menu, and the lobby's list."""

import asyncio
import socket
from collections.abc import Iterator, Sequence
from functools import partial

from rich.text import Text

from conflict_tui.core.errors import ConflictError
from conflict_tui.games import MAIN_GAME, describe
from conflict_tui.match.waiting import first_of
from conflict_tui.server.visitor import listing
from conflict_tui.server.visitor.actions import Actions
from conflict_tui.server.visitor.dialogs import Action
from conflict_tui.server.visitor.flows import HostedFlows
from conflict_tui.server.visitor.plain.dialogs import PlainDialogs, spoken
from conflict_tui.server.visitor.plain.shared_play import PlainPlay
from conflict_tui.server.visitor.remote import RemoteLobby, ServerLink
from conflict_tui.server.wire.launch import Launch
from conflict_tui.server.wire.protocol import ServerNotice
from conflict_tui.server.wire.summaries import UNSAVED, LobbyEntry, Person
from conflict_tui.server.wire.variants import hosting
from conflict_tui.ui.plain import menu
from conflict_tui.ui.plain.session import PlainFlow, PlainSession


async def visit(launch: Launch, parent: socket.socket, session: PlainSession) -> None:
    """Carries out the player's command, for as long as the server is there."""
    reader, writer = await asyncio.open_connection(sock=parent)
    link = ServerLink(reader, writer)
    flows = _PlainFlows(session, RemoteLobby(link), launch)
    link.on_notice, task = flows.tell_notice, asyncio.current_task()
    link.closing = lambda: bool(task and task.cancelling())
    try:
        await first_of(link.listen(), flows.run_command())
    finally:
        writer.close()


class _PlainFlows(HostedFlows):
    def __init__(self, session: PlainSession, lobby: RemoteLobby, launch: Launch) -> None:
        actions = Actions(PlainDialogs(session.lines), lobby, launch, session.profile)
        super().__init__(actions, PlainPlay(session, actions))
        self._session, self._lines = session, session.lines
        self._waiting: set[str] = set()
        """The matches under way in which it is not the player's move."""

    def tell_notice(self, notice: ServerNotice) -> None:
        """The server writes its warnings to a plain player's terminal itself."""
        if not notice.warning:
            self._session.alert(notice.text)
            self._lines.interject(notice.text)

    async def run_command(self) -> None:
        await super().run_command()
        if self._been_in_lobby or self._launch.command.name in ("menu", "guest", "link"):
            entries: dict[str, PlainFlow] = {
                menu.RESUME: lambda _: self.resume(),
                "Lobby: play other people": lambda _: self.visit_lobby(),
            }
            await menu.main_menu(self._session, entries, self.greeting)

    async def _run_alone(self) -> None:
        session, command = self._session, self._launch.command
        if command.game is not None:
            options = hosting(command.game).options_for(command)
            await describe(command.game).parts.plain_new_game(session, options)
        elif command.name == "daily":
            await MAIN_GAME.parts.plain_daily(session)
        elif command.name == "puzzle":
            await MAIN_GAME.parts.plain_puzzles(session, command.number)
        elif command.name == "review":
            await MAIN_GAME.parts.plain_review(session)

    async def _resume_alone(self) -> None:
        await menu.resume_game(self._session)

    async def _browse(self, chosen: str, ask_name: bool) -> str | None:
        lobby, lines = self._lobby, self._lines
        if ask_name:
            await self.actions.account.choose_name()
        found: object = next(
            (e for e in lobby.own.entries if e.id == chosen and not e.started), None
        )
        while True:
            if isinstance(found, LobbyEntry) and (found.started or await self._begins(found)):
                return found.id
            await lobby.refresh_own()
            lines.heading(f"Lobby: {len(lobby.public.people) + lobby.public.unnamed} here.")
            if lobby.public.cannot_save:
                lines.say(UNSAVED)
            actions, self._waiting = list(self._listed()), self._waiting_now()
            labels = [*(action.label for action in actions), "List again"]
            lobby.on_change = self._tell_due
            place = await lines.choose(
                "Your choice?", labels, back="Main menu", default=len(actions)
            )
            lobby.on_change = lambda: None
            if place is None:
                return None
            try:
                found = await actions[place].run() if place < len(actions) else None
            except ConflictError as error:
                found = None
                lines.say(str(error))

    def _listed(self) -> Iterator[Action]:
        """Other people's matches are a list each, since a busy server has many."""
        yield from self.actions.in_lobby().values()
        for title, members in listing.sections(self._lobby).items():
            actions = list(map(self._action_for, members))
            if title == listing.OWN:
                yield from actions
            elif actions:
                yield Action(f"{title}: {len(actions)}", partial(self._pick, f"{title}.", actions))

    def _action_for(self, member: LobbyEntry | Person) -> Action:
        if isinstance(member, Person):
            label = f"Challenge {member.name}: {member.activity}"
            return Action(label, partial(self.actions.create, member.name))
        return Action(listing.sentence(member), partial(self._describe, member.id))

    async def _describe(self, match: str) -> object:
        entry = await self._lobby.ask_of(match, "look")
        actions = list(self.actions.on_match(entry).values())
        if entry.seat and not (entry.started or entry.invited):
            actions.insert(
                0, Action("Wait for it to begin", partial(self._lobby.ask_of, match, "look"))
            )
        return await self._pick(listing.card(entry, self._launch.invitation_link), actions)

    async def _pick(self, text: str | Text, actions: Sequence[Action]) -> object:
        place = await self.actions.dialogs.choose("", text, [action.label for action in actions])
        return None if place is None else await actions[place].run()

    async def _begins(self, entry: LobbyEntry) -> bool:
        """Waits for the other seats to be taken, unless the player would rather not."""
        lobby, settled = self._lobby, asyncio.Event()

        def started() -> bool | None:
            return next((own.started for own in lobby.own.entries if own.id == entry.id), None)

        lobby.on_change = lambda: None if started() is False else settled.set()
        await lobby.refresh_own()
        self._lines.say(f"\n{spoken(listing.card(entry, self._launch.invitation_link))}")
        prompt = "It starts when every seat is taken. Wait, or press Enter for the lobby."
        await first_of(settled.wait(), self._lines.ask(prompt, decides=False))
        return bool(started())

    def _waiting_now(self) -> set[str]:
        return {e.id for e in self._lobby.own.entries if e.playing and not e.your_move}

    def _tell_due(self) -> None:
        before, self._waiting = self._waiting, self._waiting_now()
        for entry in self._lobby.own.entries:
            if entry.your_move and entry.id in before:
                self.tell_notice(ServerNotice(listing.sentence(entry), warning=False))
