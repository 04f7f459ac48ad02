"""What the lobby asks of a player. Screens and plain mode each have their own way of asking."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Protocol

from attrs import field, frozen
from rich.text import Text

from conflict_tui.core.errors import ConflictError
from conflict_tui.server.visitor.match_form import MatchForm
from conflict_tui.server.wire.summaries import Tables
from conflict_tui.ui.look import colours


@frozen
class Action:
    """Something that a player is offered."""

    label: str
    run: Callable[[], Awaitable[object]] = field(eq=False)
    """Gives the LobbyEntry of a match, if it leads to one. Raises ConflictError."""


class Dialogs(Protocol):
    """A question gives None or False if the player backs out."""

    async def tell(self, title: str, text: str | Text) -> None: ...
    async def ask(self, title: str, text: str | Text, longest: int, typed: str) -> str | None: ...
    async def confirm(self, title: str, text: str | Text, yes: str) -> bool: ...
    async def choose(self, title: str, text: str | Text, labels: Sequence[str]) -> int | None: ...
    async def fill(self, form: MatchForm) -> bool: ...
    async def show_tables(self, tables: Tables, name: str) -> None: ...


async def submit(
    dialogs: Dialogs,
    title: str,
    question: str,
    send: Callable[[str], Awaitable[object]],
    longest: int,
    problem: str = "",
) -> bool:
    """Asks for a line until `send` takes it. One that is refused comes back, with the reason."""
    typed: str | None = ""
    while True:
        text = Text.assemble((problem and f"{problem} ", colours().warning), question)
        if not (typed := await dialogs.ask(title, text, longest, typed or "")):
            return False
        try:
            await send(typed)
        except ConflictError as error:
            problem = str(error)
        else:
            return True
