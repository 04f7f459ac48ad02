"""The lobby: the player's matches, those to join or watch, and who is here."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical

from conflict_tui.core.errors import ConflictError
from conflict_tui.server.visitor import listing
from conflict_tui.server.visitor.actions import Actions
from conflict_tui.server.visitor.dialogs import Action
from conflict_tui.server.visitor.screens import lobby_rows
from conflict_tui.server.wire.summaries import UNSAVED, LobbyEntry
from conflict_tui.ui.screens.base import TitledScreen
from conflict_tui.ui.screens.dialogs import Notice
from conflict_tui.ui.widgets.caption import Caption
from conflict_tui.ui.widgets.chooser import Chooser
from conflict_tui.ui.widgets.logo import Logo
from conflict_tui.ui.widgets.panorama import Panorama

_CLOCK_CHECK_SECONDS = 2


class LobbyScreen(TitledScreen[str | None]):
    """Ends with the id or code of a match to open, or with None for the main menu."""

    TITLE = "Lobby"
    CSS_PATH = Path(__file__).with_suffix(".tcss")
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (120, "wide-lobby")]
    VERTICAL_BREAKPOINTS = [(0, "low"), (36, "tall-lobby")]
    HELP = """
        Matches here are against other people on this server. Create one and wait for an opponent,
        or give a friend its invitation code; challenge someone who is here; join one that is
        waiting; or watch one, seeing only what both players can. / filters the list.

        A match is saved after every decision and outlives your connection. In a match, o opens the
        clocks and messages, and q returns to this list.
    """
    BINDINGS = [
        Binding("n", "act('open')", "Open", key_display="enter"),
        Binding("n", "act('accept')", "Accept", key_display="enter"),
        Binding("w", "act('claim')", "Claim"),
        Binding("g", "act('grant')", "Give time"),
        Binding("r", "act('rematch')", "Rematch"),
        Binding("r", "act('accept')", show=False),
        Binding("x", "act('resign')", "Resign"),
        Binding("x", "act('leave')", "Remove"),
        Binding("x", "act('decline')", "Decline"),
        Binding("y", "copy", "Copy code"),
        Binding("c", "act('create')", "Create"),
        Binding("e", "act('invitation')", "Code"),
        Binding("v", "act('ladder')", "Ladder"),
        Binding("escape", "dismiss", "Menu"),
    ]

    def __init__(self, actions: Actions, chosen: str = "", *, ask_name: bool = False) -> None:
        super().__init__()
        self._actions, self._ask_name = actions, ask_name
        self._lobby, self._launch = actions.lobby, actions.launch
        self._entries: dict[str, LobbyEntry] = {}
        self._wanted = chosen or next(
            (entry.id for entry in self._lobby.own.entries if entry.needs_attention), ""
        )
        self._one_at_a_time = asyncio.Lock()
        self._own_statuses: object = None
        self._warning = Caption(f" {UNSAVED}", id="cannot-save")
        self._list = Chooser(title="Matches", empty="", click_picks=False, classes="panel")
        self._card = Caption(classes="panel")
        self._beside = Vertical(self._card, Panorama(), id="beside")

    @property
    def _entry(self) -> LobbyEntry | None:
        return self._entries.get(self._list.value)

    def _offered(self) -> dict[str, Action]:
        """What the keys do, with the cursor where it is."""
        offered, value = self._actions.in_lobby(), self._list.value or ""
        if self._entry is not None:
            offered |= self._actions.on_match(self._entry)
        elif value.startswith(lobby_rows.PERSON):
            challenge = partial(self._actions.create, value.removeprefix(lobby_rows.PERSON))
            offered["open"] = Action("Challenge", challenge)
        elif value in offered:
            offered["open"] = offered[value]
        return offered

    def body(self) -> ComposeResult:
        yield self._warning
        yield Logo()
        yield Container(self._list, self._beside)

    def on_mount(self) -> None:
        self.app.clear_notifications()
        self._show()
        self._lobby.on_change = self._show
        self.set_interval(_CLOCK_CHECK_SECONDS, self._follow_clocks)
        if self._ask_name:
            self._attempt(self._actions.account.choose_name)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "copy":
            return bool((entry := self._entry) and entry.code and not entry.standing.over)
        return action != "act" or parameters[0] in self._offered()

    def on_chooser_highlighted(self) -> None:
        self._describe()

    def on_chooser_filtered(self) -> None:
        self._describe()

    def on_chooser_picked(self) -> None:
        self.action_act("accept" if "accept" in self._offered() else "open")

    def action_act(self, name: str) -> None:
        if action := self._offered().get(name):
            self._attempt(action.run)

    def action_copy(self) -> None:
        assert self._entry is not None
        code = self._entry.code
        self.app.copy_to_clipboard(self._launch.invitation_link(code) or code)
        self.app.notify("Copied, if your terminal allows it. If not, drag over it with Shift held.")

    def _attempt(self, request: Callable[[], Awaitable[object]]) -> None:
        async def run() -> None:
            async with self._one_at_a_time:
                try:
                    if not self.finished:
                        self._go_to(await request())
                        await self._lobby.refresh_own()
                except ConflictError as error:
                    await self.shell.ask(Notice("Lobby", str(error)))

        self.run_worker(run())

    def _go_to(self, found: object) -> None:
        if isinstance(found, LobbyEntry) and found.started:
            self.dismiss(found.id)
        elif isinstance(found, LobbyEntry):
            self._wanted = found.id

    def _follow_clocks(self) -> None:
        if self._statuses() != self._own_statuses:
            self._show()

    def _statuses(self) -> object:
        return [listing.status(entry).plain for entry in self._lobby.own.entries if entry.playing]

    def _show(self) -> None:
        if self.finished:
            return
        lobby, before = self._lobby, self._entry
        self._entries = {entry.id: entry for entry in (*lobby.entries, *lobby.recent)}
        self._own_statuses = self._statuses()
        self._warning.display = lobby.public.cannot_save
        self.title = f"Lobby · {len(lobby.public.people) + lobby.public.unnamed} here"
        self._list.set_choices(lobby_rows.rows(self._actions))
        if self._wanted in self._entries:
            self._list.select(self._wanted)
            self._wanted = ""
        self._describe()
        now = self._entries.get(before.id) if before else None
        if before and now and now.seat and now.started and not before.started and self.is_current:
            self.dismiss(now.id)

    def _describe(self) -> None:
        if (entry := self._entry) is not None:
            card = listing.card(entry, self._launch.invitation_link)
            self._card.show(card.append(f"\n{lobby_rows.advice(entry)}"))
        else:
            self._card.show(lobby_rows.about(self._list.value, self._lobby))
        self._beside.set_class(entry is not None and len(entry.seats) > 2, "crowded")
        self.refresh_bindings()
