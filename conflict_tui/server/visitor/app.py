"""The App for a player on a server: it adds the lobby, and keeps to the server's limits."""

import asyncio
import socket
from contextlib import suppress
from time import monotonic
from typing import TypeVar

from textual import events
from textual.binding import Binding
from textual.geometry import Size

from conflict_tui.core.errors import ConflictError
from conflict_tui.server.visitor.account import way_back
from conflict_tui.server.visitor.remote import RemoteLobby, ServerLink
from conflict_tui.server.visitor.screens.flows import ScreenFlows
from conflict_tui.server.visitor.screens.lobby import LobbyScreen
from conflict_tui.server.visitor.shared_play import MATCH_KEY
from conflict_tui.server.wire.launch import Launch
from conflict_tui.server.wire.protocol import ServerNotice
from conflict_tui.storage.profile import Profile
from conflict_tui.ui import flows
from conflict_tui.ui.app import ConflictApp
from conflict_tui.ui.game_app import Options
from conflict_tui.ui.screen_flow import FlowScreen
from conflict_tui.ui.screens.dialogs import Dialog, Notice
from conflict_tui.ui.screens.menu import Menu, MenuEntry

ResultT = TypeVar("ResultT")
_NOTICE_SECONDS, _BRIEF_SECONDS = 15, 3


class HostedApp(ConflictApp):
    BINDINGS = [Binding(MATCH_KEY, "match_menu", "Match")]

    def __init__(self, profile: Profile, launch: Launch, parent: socket.socket) -> None:
        command = launch.command
        name = launch.who.name
        options = Options(
            command.ascii, not command.no_animation, hosted=True, name=name, brisk=command.brisk
        )
        super().__init__(profile, options, lambda _: self._flows.run_command())
        self.lobby: RemoteLobby
        self._link: ServerLink
        self._flows: ScreenFlows
        self._launch = launch
        self._warning = "", 0.0
        self._warning_is_queued = False
        self._socket = parent
        self._listening: asyncio.Task[None]

    def menu_entries(self) -> list[MenuEntry]:
        entries = [
            self._with_matches(entry) if entry.flow is flows.resume else entry
            for entry in super().menu_entries()
        ]
        about = "Play other people on this server, or watch them."
        entries.insert(2, MenuEntry("Lobby", about, lambda _: self._flows.visit_lobby()))
        return entries

    def _with_matches(self, resume: MenuEntry) -> MenuEntry:
        def about() -> str:
            with suppress(ConflictError):
                if (entry := self._flows.match_to_resume()) is not None:
                    rivals = [held.name for held in entry.seats if held.seat != entry.seat]
                    names = " and ".join(filter(None, rivals))
                    return f"Your match with {names}." if names else "Your match has yet to begin."
            return resume.meaning()

        return MenuEntry(resume.label, about, lambda _: self._flows.resume())

    def _update_menu(self) -> None:
        for screen in self.screen_stack:
            if isinstance(screen, Menu) and screen.is_mounted:
                screen.greet(self.greeting())

    def greeting(self) -> str:
        return self._flows.greeting()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "match_menu":
            wanted = self._flows.shared_play.client or self._launch.who.guest_code
            return bool(wanted) and not isinstance(self.screen, Dialog)
        return super().check_action(action, parameters)

    def action_match_menu(self) -> None:
        if self._flows.shared_play.client is not None:
            self._flows.shared_play.open_menu()
        else:
            advice = "The code is as good as a password. Without it, your games cannot be reached."
            self.push_screen(
                Notice("Guest code", f"{way_back(self._launch)}\n\n{advice}", classes="wide")
            )

    async def present(self, page: FlowScreen[ResultT]) -> "asyncio.Future[ResultT]":
        """An opponent's move must not close a half-typed message, and send its keys to the game."""
        await self._flows.shared_play.menu_closed.wait()
        return await super().present(page)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Resize):
            # The parent limits the terminal's size, but a terminal can also report one in band.
            size = Size(*self._launch.limits.window(*event.size))
            event = events.Resize(size, size)
        await super().on_event(event)

    async def on_load(self) -> None:
        link = ServerLink(*await asyncio.open_connection(sock=self._socket))
        link.on_notice = self._show_notice
        self._link = link
        self.lobby = RemoteLobby(link)
        self.lobby.on_own = self._update_menu
        self._flows = ScreenFlows(self, self.lobby, self._launch)
        self._listening = asyncio.create_task(self._listen(link))

    def on_mount(self) -> None:
        self._link.closing = lambda: not self.is_running

    def clear_notifications(self) -> None:
        """News goes stale with a change of screen, but the host's announcement does not."""
        super().clear_notifications()
        if not self._warning_is_queued:
            self._show_warning()

    def _show_warning(self) -> None:
        text, until = self._warning
        if until > monotonic():
            self.notify(text, severity="warning", timeout=until - monotonic())
            # A notification waits in the message queue, where clearing does not reach it.
            self._warning_is_queued = True
            self.call_later(setattr, self, "_warning_is_queued", False)

    def _show_notice(self, notice: ServerNotice) -> None:
        if notice.warning:
            self._warning = notice.text, monotonic() + _NOTICE_SECONDS
            self._show_warning()
            return
        self.alert(notice.text)
        if isinstance(self.screen, LobbyScreen):
            self.notify(notice.text, timeout=_BRIEF_SECONDS)
        else:
            self.notify(f"{notice.text} See the Lobby.", timeout=_NOTICE_SECONDS)

    async def _listen(self, link: ServerLink) -> None:
        await link.listen()
        self.exit()
