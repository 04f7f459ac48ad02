"""The App for a player on a server: it adds the lobby, and keeps to the server's limits."""

import asyncio
import socket

from textual import events
from textual.geometry import Size

from conflict_tui.server import flows
from conflict_tui.server.launch import Launch
from conflict_tui.server.remote import RemoteLobby, ServerLink
from conflict_tui.storage.profile import Profile
from conflict_tui.ui.app import ConflictApp
from conflict_tui.ui.options import Options
from conflict_tui.ui.screens.menu import MenuEntry


class HostedApp(ConflictApp):
    def __init__(self, profile: Profile, launch: Launch, parent: socket.socket) -> None:
        command = launch.command
        name = launch.who.name
        options = Options(command.ascii, not command.no_animation, hosted=True, name=name)
        super().__init__(profile, options, lambda _: self._first_flow())
        self.lobby: RemoteLobby
        self._launch = launch
        self._socket = parent
        self._listening: asyncio.Task[None]

    def menu_entries(self) -> list[MenuEntry]:
        entries = super().menu_entries()
        about = "Play other people on this server, or watch them."
        entries.insert(2, MenuEntry("Lobby", about, lambda _: flows.visit_lobby(self, self.lobby)))
        return entries

    def greeting(self) -> str:
        who, due = self._launch.who, self.lobby.moves_due
        words = f"Guest code {who.guest_code}." if who.guest_code else super().greeting()
        if due:
            matches = "1 match" if due == 1 else f"{due} matches"
            return f"{words} Your move in {matches}: see the Lobby."
        if who.guest_code:
            return f"You are a guest. To come back: ssh -t HOST resume {who.guest_code}"
        return words

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Resize):
            # The parent limits the terminal's size, but a terminal can also report one in band.
            size = Size(*self._launch.limits.window(*event.size))
            event = events.Resize(size, size)
        await super().on_event(event)

    async def on_load(self) -> None:
        link = ServerLink(*await asyncio.open_connection(sock=self._socket))
        link.on_notice = lambda text: self.notify(text, severity="warning")
        self.lobby = RemoteLobby(link)
        self._listening = asyncio.create_task(self._listen(link))

    async def _listen(self, link: ServerLink) -> None:
        await link.listen()
        self.exit()

    async def _first_flow(self) -> None:
        await self.lobby.count_moves_due()
        await flows.run_command(self, self.lobby, self._launch.command)
