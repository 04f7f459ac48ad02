"""The dialogs in which a player chooses a name, and links further keys and browsers."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from conflict_tui.core.errors import ConflictError
from conflict_tui.server.visitor.remote import RemoteLobby
from conflict_tui.server.visitor.screens.times import span
from conflict_tui.server.wire import codes
from conflict_tui.server.wire.launch import Launch
from conflict_tui.server.wire.names import MAX_NAME
from conflict_tui.server.wire.protocol import NameNeeded
from conflict_tui.ui.game_app import GameApp
from conflict_tui.ui.look import colours
from conflict_tui.ui.screens.dialogs import Confirm, Dialog, Notice, Prompt
from conflict_tui.ui.widgets.chooser import Choice, Chooser

T = TypeVar("T")
Action = Callable[[], Awaitable[object]]


def way_back(launch: Launch) -> str:
    """How a guest returns to their games. Nothing for anyone else."""
    code = launch.who.guest_code
    return code and f"You are a guest. To come back: ssh -t HOST resume {code}"


class _ActionMenu(Dialog[Action | None]):
    def __init__(self, title: str, text: str, choices: list[Choice]) -> None:
        super().__init__(title, classes="wide")
        self._text, self._choices = text, choices

    def body(self) -> ComposeResult:
        yield Static(self._text, markup=False, classes="question")
        yield Chooser(self._choices, filterable=False)

    def on_chooser_picked(self, message: Chooser.Picked) -> None:
        self.dismiss(message.value)


class AccountDialogs:
    def __init__(self, app: GameApp, lobby: RemoteLobby, launch: Launch) -> None:
        self._app, self._lobby, self._launch = app, lobby, launch
        self._device = "browser" if launch.browser else "login" if launch.who.guest_code else "key"

    async def with_a_name(self, request: Callable[[], Awaitable[T]]) -> T | None:
        """Makes a request, asking for a name if it needs one. None if the player gives none."""
        try:
            return await request()
        except NameNeeded:
            return await request() if await self.choose_name() else None

    async def choose_name(self) -> bool:
        """Asks until the server accepts one. False if the player gives up."""
        lobby, who = self._lobby, self._launch.who
        problem = await lobby.objection() if who.login_name and not lobby.own.name else ""
        question = "What shall the other players call you?"
        if not lobby.own.name:
            question += (
                "\n\nIf you play here already with another key or browser, ask there for a link "
                "code, under Name and keys in the lobby, and type that."
            )
            if who.guest_code:
                question += " If you were a guest before, quit, and add `resume YOUR-CODE` to ssh."
        while True:
            text = Text.assemble((f"{problem} " if problem else "", colours().warning), question)
            typed = await self._app.ask(Prompt("Choose a name", text, longest=MAX_NAME))
            if typed is None:
                return False
            try:
                if codes.is_link_code(typed):
                    await self._link(typed)
                await lobby.rename(typed)
            except ConflictError as error:
                problem = str(error)
            else:
                return True

    async def menu(self) -> None:
        own = self._lobby.own
        text = f"You are {own.name}." if own.name else "You have no name yet."
        choices = [
            Choice(self.choose_name, "Change your name" if own.name else "Choose a name"),
            Choice(self._show_code, "Add another key or browser: get a link code"),
            Choice(self._use_code, "Type a link code from your other key or browser"),
        ]
        if own.links:
            text += f" Further keys and browsers linked: {own.links}."
            choices.append(Choice(self._unlink, "Unlink the others"))
        text = f"{text}\n{way_back(self._launch)}".strip()
        if action := await self._app.ask(_ActionMenu("Name and keys", text, choices)):
            await action()

    async def _show_code(self) -> None:
        if not (self._lobby.own.name or await self.choose_name()):
            return
        code, seconds = await self._lobby.new_link_code()
        text = Text.assemble(
            "Your link code is ",
            (code, f"bold {colours().accent}"),
            f". It works once, within {span(seconds)}, and lets whoever has it play as you.\n\n"
            "In another browser, open the Lobby and type it when asked for a name, or under Name "
            f"and keys. With an ssh key, use the command:\n\n  link {code}",
        )
        await self._app.ask(Notice("Link code", text))

    async def _use_code(self) -> None:
        text = (
            f"This {self._device} will play as that player, and bring its saves and records along."
        )
        if code := await self._app.ask(Prompt("Link code", text, longest=20)):
            await self._link(code)

    async def _link(self, code: str) -> None:
        """This process is confined to the old player's folder, so it has to end."""
        name = await self._lobby.use_link_code(code)
        again = "Reload the page" if self._launch.browser else "Connect again"
        self._app.farewell = f"This {self._device} now plays as {name}. {again} to go on."
        await self._app.ask(Notice("Linked", self._app.farewell))
        self._app.exit()
        await asyncio.Event().wait()  # Never returns: the exit cancels it.

    async def _unlink(self) -> None:
        text = "Only your first key or browser, and this one, will play as you."
        if await self._app.ask(Confirm("Unlink the others?", text, "Unlink")):
            await self._lobby.unlink_others()
