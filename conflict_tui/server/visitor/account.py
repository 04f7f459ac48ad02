"""How a player chooses a name, and links further keys and browsers."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from rich.text import Text

from conflict_tui.server.visitor.dialogs import Action, Dialogs, submit
from conflict_tui.server.visitor.remote import RemoteLobby
from conflict_tui.server.wire.launch import Launch
from conflict_tui.server.wire.names import MAX_NAME
from conflict_tui.server.wire.protocol import NameNeeded
from conflict_tui.server.wire.times import span
from conflict_tui.ui.look import colours

T = TypeVar("T")


def way_back(launch: Launch) -> str:
    """How a guest returns to their games. Nothing for anyone else."""
    code = launch.who.guest_code
    return code and f"You are a guest. To come back: ssh -t HOST resume {code}"


class Account:
    def __init__(self, dialogs: Dialogs, lobby: RemoteLobby, launch: Launch) -> None:
        self._dialogs, self._lobby, self._launch = dialogs, lobby, launch

    async def with_a_name(self, request: Callable[[], Awaitable[T]]) -> T | None:
        """Makes a request, asking for a name if it needs one. None if the player gives none."""
        try:
            return await request()
        except NameNeeded:
            return await request() if await self.choose_name() else None

    async def choose_name(self) -> bool:
        """Asks until the server accepts one. False if the player gives up."""
        lobby, who = self._lobby, self._launch.who
        refused = who.login_name and not lobby.own.name
        problem = await lobby.ask_of_account("objection") if refused else ""
        question = "What shall the other players call you?"
        if not lobby.own.name:
            question += (
                "\n\nIf you play here already with another key or browser, ask there for a link "
                "code, under Name and keys in the lobby, and type that."
            )
            if who.guest_code:
                question += " If you were a guest before, quit, and add `resume YOUR-CODE` to ssh."
        return await submit(
            self._dialogs, "Choose a name", question, lobby.rename, MAX_NAME, problem
        )

    async def menu(self) -> None:
        own = self._lobby.own
        text = f"You are {own.name}." if own.name else "You have no name yet."
        actions = [
            Action("Change your name" if own.name else "Choose a name", self.choose_name),
            Action("Add another key or browser: get a link code", self._show_code),
            Action("Type a link code from your other key or browser", self._use_code),
        ]
        if own.links:
            text += f" Further keys and browsers linked: {own.links}."
            actions.append(Action("Unlink the others", self._unlink))
        text, labels = f"{text}\n{way_back(self._launch)}".strip(), [a.label for a in actions]
        if (place := await self._dialogs.choose("Name and keys", text, labels)) is not None:
            await actions[place].run()

    async def _show_code(self) -> None:
        if not (self._lobby.own.name or await self.choose_name()):
            return
        code, seconds = await self._lobby.ask_of_account("link-code")
        text = Text.assemble(
            "Your link code is ",
            (code, f"bold {colours().accent}"),
            f". It works once, within {span(seconds)}, and lets whoever has it play as you.\n\n"
            "In another browser, open the Lobby and type it when asked for a name, or under Name "
            f"and keys. With an ssh key, use the command:\n\n  link {code}",
        )
        await self._dialogs.tell("Link code", text)

    async def _use_code(self) -> None:
        device = self._launch.device
        text = f"This {device} will play as that player, and bring its saves and records along."
        link = partial(self._lobby.ask_of_account, "link")
        await submit(self._dialogs, "Link code", text, link, 20)

    async def _unlink(self) -> None:
        text = "Unlink them? They are cut off at once, but for your first key or browser."
        if await self._dialogs.confirm("Unlink the others", text, "Unlink"):
            await self._lobby.ask_of_account("unlink")
