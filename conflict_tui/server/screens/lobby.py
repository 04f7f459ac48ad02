"""The lobby: the player's matches, those that wait for players, and those that can be watched."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical

from conflict_tui.core.errors import ConflictError
from conflict_tui.server.protocol import LobbyEntry
from conflict_tui.server.remote import RemoteLobby
from conflict_tui.server.screens import listing
from conflict_tui.server.screens.new_match import NewMatch
from conflict_tui.ui.screens.base import BaseScreen
from conflict_tui.ui.screens.dialogs import Confirm, Notice, Prompt
from conflict_tui.ui.widgets.caption import Caption
from conflict_tui.ui.widgets.chooser import Choice, Chooser
from conflict_tui.ui.widgets.key_bar import KeyBar
from conflict_tui.ui.widgets.logo import Logo
from conflict_tui.ui.widgets.panorama import Panorama
from conflict_tui.ui.widgets.title_bar import TitleBar

_CREATE, _INVITATION = "create", "invitation"
_ABOUT = {
    _CREATE: "Set up Conflict 2026 for two, or the board game for two to four with any mix of "
    "people and AIs.\n\nA match stays on the server, so it can be played at one sitting or over "
    "days. This list says where it is your move.",
    _INVITATION: "A friend who has created a match can give you its code. It takes you to a free "
    "seat, or lets you watch if there is none.",
}


class LobbyScreen(BaseScreen[str | None]):
    """Ends with the id or code of a match to open, or with None for the main menu."""

    TITLE = "Lobby"
    CSS_PATH = Path(__file__).with_suffix(".tcss")
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (120, "wide-lobby")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "low"), (36, "tall-lobby")]  # noqa: RUF012
    HELP = """
        Matches here are against other people on this server. Create one and wait for an opponent,
        or give a friend its invitation code; join one that is waiting; or watch one, seeing only
        what both players can.

        A match is saved after every decision and outlives your connection. In a match, q returns
        to this list.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "open", "Open", key_display="enter"),
        Binding("c", "create", "Create"),
        Binding("i", "invitation", "Code"),
        Binding("r", "rematch", "Rematch"),
        Binding("x", "resign", "Resign"),
        Binding("x", "leave", "Remove"),
        Binding("escape", "dismiss", "Menu"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self, lobby: RemoteLobby, chosen: str = "") -> None:
        super().__init__()
        self._lobby = lobby
        self._entries: dict[str, LobbyEntry] | None = None
        self._wanted = chosen
        self._busy = False
        self._list = Chooser(title="Matches", empty="", click_picks=False, classes="panel")
        self._card = Caption(classes="panel")

    @property
    def _entry(self) -> LobbyEntry | None:
        return (self._entries or {}).get(self._list.value)

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield Logo()
        yield Container(self._list, Vertical(self._card, Panorama(), id="beside"))
        yield KeyBar()

    def on_mount(self) -> None:
        self._show(self._lobby.entries)
        self._lobby.on_change = self._show

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        entry = self._entry
        if action not in ("rematch", "resign", "leave"):
            return True
        if entry is None or entry.seat is None:
            return False
        under_way = entry.started and not entry.standing.over
        return {"rematch": entry.standing.over, "resign": under_way, "leave": not under_way}[action]

    def on_chooser_highlighted(self) -> None:
        self._describe()

    def on_chooser_picked(self) -> None:
        self.action_open()

    def action_open(self) -> None:
        if (entry := self._entry) is None:
            self._attempt(self._create if self._list.value == _CREATE else self._use_invitation)
        elif entry.started:
            self.dismiss(entry.id)
        else:
            self._attempt(lambda: self._go_to(self._lobby.join(entry.id)))

    def action_create(self) -> None:
        self._attempt(self._create)

    def action_invitation(self) -> None:
        self._attempt(self._use_invitation)

    def action_rematch(self) -> None:
        match = self._list.value
        self._attempt(lambda: self._go_to(self._lobby.rematch(match)))

    def action_resign(self) -> None:
        question = Confirm("Resign", "Resign this match? That cannot be taken back.", "Resign")
        self._attempt(lambda: self._confirm(question, self._lobby.resign))

    def action_leave(self) -> None:
        over = self._entry is not None and self._entry.standing.over
        text = (
            "Remove this match and its replay from your list? It stays in your Service Record."
            if over
            else "Give up your seat in this match?"
        )
        self._attempt(lambda: self._confirm(Confirm("Remove", text, "Remove"), self._lobby.leave))

    async def _create(self) -> None:
        if (new := await self.shell.ask(NewMatch())) is not None:
            await self._go_to(self._lobby.create(new.game, new.variant, new.holders, new.public))

    async def _use_invitation(self) -> None:
        prompt = Prompt("Invitation", "Type the code, such as ABCD-2345.", longest=20)
        if code := await self.shell.ask(prompt):
            await self._go_to(self._lobby.join(code), code)

    async def _confirm(self, question: Confirm, act: Callable[[str], Awaitable[None]]) -> None:
        match = self._list.value
        if await self.shell.ask(question):
            await act(match)

    async def _go_to(self, request: Awaitable[LobbyEntry], code: str = "") -> None:
        entry = await request
        if entry.started:
            self.dismiss(entry.id if entry.seat else code or entry.id)
        else:
            self._wanted = entry.id
            self._show(tuple(((self._entries or {}) | {entry.id: entry}).values()))

    def _attempt(self, request: Callable[[], Awaitable[None]]) -> None:
        async def run() -> None:
            try:
                await request()
            except ConflictError as error:
                await self.shell.ask(Notice("Lobby", str(error)))
            finally:
                self._busy = False

        if not self._busy:
            self._busy = True
            self.run_worker(run())

    def _show(self, entries: tuple[LobbyEntry, ...]) -> None:
        if self.finished:
            return
        before, first = self._entry, self._entries is None
        self._entries = {entry.id: entry for entry in entries}
        actions = Choice(_CREATE, "Create a match"), Choice(_INVITATION, "Use an invitation code")
        self._list.set_choices((*actions, *listing.sections(entries)))
        if first and not self._wanted:
            self._wanted = next((e.id for e in entries if e.your_move or e.invited), "")
        self._list.select(self._wanted)
        self._wanted = ""
        self._describe()
        now = self._entries.get(before.id) if before else None
        if before and now and now.seat and now.started and not before.started and self.is_current:
            self.app.bell()
            self.dismiss(now.id)

    def _describe(self) -> None:
        entry = self._entry
        self._card.show(listing.card(entry) if entry else _ABOUT.get(self._list.value, ""))
        self.refresh_bindings()
