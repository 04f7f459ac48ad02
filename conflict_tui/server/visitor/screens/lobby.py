"""The lobby: the player's matches, those to join or watch, and who is here."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical

from conflict_tui.core.errors import ConflictError
from conflict_tui.games import MAIN_GAME
from conflict_tui.server.visitor.remote import RemoteLobby
from conflict_tui.server.visitor.screens import listing, lobby_rows
from conflict_tui.server.visitor.screens.account import AccountDialogs
from conflict_tui.server.visitor.screens.ladder import LadderScreen
from conflict_tui.server.visitor.screens.new_match import NewMatch
from conflict_tui.server.wire import codes
from conflict_tui.server.wire.launch import Launch
from conflict_tui.server.wire.summaries import LobbyEntry
from conflict_tui.ui.screens.base import BaseScreen
from conflict_tui.ui.screens.dialogs import Confirm, Notice, Prompt
from conflict_tui.ui.widgets.caption import Caption
from conflict_tui.ui.widgets.chooser import Chooser
from conflict_tui.ui.widgets.key_bar import KeyBar
from conflict_tui.ui.widgets.logo import Logo
from conflict_tui.ui.widgets.panorama import Panorama
from conflict_tui.ui.widgets.title_bar import TitleBar

_CLOCK_CHECK_SECONDS = 2
_CANNOT_SAVE = " The server cannot save, and keeps trying. If it stops, recent moves are lost."


class LobbyScreen(BaseScreen[str | None]):
    """Ends with the id or code of a match to open, or with None for the main menu."""

    TITLE = "Lobby"
    CSS_PATH = Path(__file__).with_suffix(".tcss")
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (120, "wide-lobby")]  # noqa: RUF012
    VERTICAL_BREAKPOINTS = [(0, "low"), (36, "tall-lobby")]  # noqa: RUF012
    HELP = """
        Matches here are against other people on this server. Create one and wait for an opponent,
        or give a friend its invitation code; challenge someone who is here; join one that is
        waiting; or watch one, seeing only what both players can. / filters the list.

        A match is saved after every decision and outlives your connection. In a match, o opens the
        clocks and messages, and q returns to this list.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "open", "Open", key_display="enter"),
        Binding("n", "accept", "Accept", key_display="enter"),
        Binding("w", "claim", "Claim"),
        Binding("g", "grant", "Give time"),
        Binding("r", "rematch", "Rematch"),
        Binding("x", "resign", "Resign"),
        Binding("x", "leave", "Remove"),
        Binding("x", "decline", "Decline"),
        Binding("y", "copy", "Copy code"),
        Binding("c", "create", "Create"),
        Binding("i", "invitation", "Code"),
        Binding("v", "ladder", "Ladder"),
        Binding("escape", "dismiss", "Menu"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(
        self, lobby: RemoteLobby, launch: Launch, chosen: str = "", *, ask_name: bool = False
    ) -> None:
        super().__init__()
        self._lobby, self._launch, self._ask_name = lobby, launch, ask_name
        self._entries: dict[str, LobbyEntry] = {}
        self._wanted = chosen or next(
            (entry.id for entry in lobby.own.entries if lobby_rows.needs_attention(entry)), ""
        )
        self._one_at_a_time = asyncio.Lock()
        self._own_statuses: object = None
        self._bar = TitleBar()
        self._warning = Caption(_CANNOT_SAVE, id="cannot-save")
        self._list = Chooser(title="Matches", empty="", click_picks=False, classes="panel")
        self._card = Caption(classes="panel")
        self._beside = Vertical(self._card, Panorama(), id="beside")

    @property
    def _entry(self) -> LobbyEntry | None:
        return self._entries.get(self._list.value)

    @property
    def _account(self) -> AccountDialogs:
        return AccountDialogs(self.shell, self._lobby, self._launch)

    def compose(self) -> ComposeResult:
        yield self._bar
        yield self._warning
        yield Logo()
        yield Container(self._list, self._beside)
        yield KeyBar()

    def on_mount(self) -> None:
        self.app.clear_notifications()
        self._show()
        self._lobby.on_change = self._show
        self.set_interval(_CLOCK_CHECK_SECONDS, self._follow_clocks)
        if self._ask_name:
            self._attempt(self._account.choose_name)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        entry = self._entry
        if action == "open" and entry is not None:
            return not entry.standing.called_off if entry.started else entry.seat is None
        if action == "copy":
            return entry is not None and bool(entry.code) and not entry.standing.over
        if action not in ("accept", "decline", "rematch", "resign", "leave", "claim", "grant"):
            return True
        if entry is None or entry.seat is None:
            return False
        return {
            "accept": entry.invited,
            "decline": entry.invited,
            "rematch": entry.standing.over or (entry.invited and not entry.challenge),
            "resign": entry.playing,
            "leave": not (entry.playing or entry.invited),
            "claim": entry.claimable,
            "grant": bool(entry.late_opponents),
        }[action]

    def on_chooser_highlighted(self) -> None:
        self._describe()

    def on_chooser_filtered(self) -> None:
        self._describe()

    def on_chooser_picked(self) -> None:
        self.action_open()

    def action_open(self) -> None:
        entry, value = self._entry, self._list.value or ""
        if entry is not None and not entry.started:
            self._attempt(partial(self._go_to, partial(self._lobby.join, entry.id)))
        elif entry is not None and not entry.standing.called_off:
            self.dismiss(entry.id)
        elif value.startswith(lobby_rows.PERSON):
            self._attempt(partial(self._create, value.removeprefix(lobby_rows.PERSON)))
        elif value == lobby_rows.CREATE:
            self.action_create()
        elif value == lobby_rows.INVITATION:
            self.action_invitation()
        elif value == lobby_rows.LADDER:
            self.action_ladder()
        elif value == lobby_rows.ACCOUNT:
            self._attempt(self._account.menu)

    def action_accept(self) -> None:
        self.action_open()

    def action_decline(self) -> None:
        self._confirm(Confirm("Decline", "Decline this match?", "Decline"), self._lobby.leave)

    def action_create(self) -> None:
        self._attempt(self._create)

    def action_invitation(self) -> None:
        self._attempt(self._use_invitation)

    def action_copy(self) -> None:
        assert self._entry is not None
        code = self._entry.code
        self.app.copy_to_clipboard(self._launch.invitation_link(code) or code)
        self.app.notify("Copied, if your terminal allows it. If not, drag over it with Shift held.")

    def action_ladder(self) -> None:
        self._attempt(self._show_ladder)

    def action_rematch(self) -> None:
        assert self._entry is not None
        request = self._lobby.join if self._entry.invited else self._lobby.rematch
        self._attempt(partial(self._go_to, partial(request, self._entry.id)))

    def action_grant(self) -> None:
        self._attempt(partial(self._lobby.grant, self._list.value))

    def action_claim(self) -> None:
        assert self._entry is not None
        label = listing.claim_label(self._entry)
        result = "It ends with no result." if self._entry.barely_begun else "They lose on time."
        self._confirm(Confirm(f"{label}?", f"Their time is up. {result}", label), self._lobby.claim)

    def action_resign(self) -> None:
        question = Confirm("Resign", "Resign this match? That cannot be taken back.", "Resign")
        self._confirm(question, self._lobby.resign)

    def action_leave(self) -> None:
        assert self._entry is not None
        if self._entry.started:
            text = "Remove this match and its replay from your list? Any result still counts."
        else:
            text = "Give up your seat in it?"
        self._confirm(Confirm("Remove", text, "Remove"), self._lobby.leave)

    async def _create(self, opponent: str = "") -> None:
        dialog = NewMatch(deal=self.shell.profile.has_finished(MAIN_GAME.id), opponent=opponent)
        if (new := await self.shell.ask(dialog)) is not None:
            proposal = new.game, new.variant, new.holders, new.public, new.terms
            await self._go_to(partial(self._lobby.create, *proposal, opponent))

    async def _use_invitation(self) -> None:
        prompt = Prompt("Invitation", "Type the code, such as ABCD-2345.", longest=1000)
        if typed := await self.shell.ask(prompt):
            code = codes.invitation_in(typed)
            await self._go_to(partial(self._lobby.join, code), code)

    async def _show_ladder(self) -> None:
        await self.shell.ask(LadderScreen(await self._lobby.tables(), self._lobby.own.name))

    async def _go_to(self, request: Callable[[], Awaitable[LobbyEntry]], code: str = "") -> None:
        if (entry := await self._account.with_a_name(request)) is None:
            return
        if entry.started:
            self.dismiss(entry.id if entry.seat else code or entry.id)
        else:
            self._wanted = entry.id

    def _confirm(self, question: Confirm, act: Callable[[str], Awaitable[None]]) -> None:
        match = self._list.value

        async def request() -> None:
            if await self.shell.ask(question):
                await act(match)

        self._attempt(request)

    def _attempt(self, request: Callable[[], Awaitable[object]]) -> None:
        async def run() -> None:
            async with self._one_at_a_time:
                try:
                    if not self.finished:
                        await request()
                        await self._lobby.refresh_own()
                except ConflictError as error:
                    await self.shell.ask(Notice("Lobby", str(error)))

        self.run_worker(run())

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
        title = f"Lobby · {len(lobby.public.people) + lobby.public.unnamed} here"
        if title != self.title:
            self.title = title
            self._bar.refresh()
        self._list.set_choices(lobby_rows.rows(lobby))
        if self._wanted in self._entries:
            self._list.select(self._wanted)
            self._wanted = ""
        self._describe()
        now = self._entries.get(before.id) if before else None
        if before and now and now.seat and now.started and not before.started and self.is_current:
            self.shell.alert("Your match begins")
            self.dismiss(now.id)

    def _describe(self) -> None:
        if (entry := self._entry) is not None:
            self._card.show(listing.card(entry, self._launch.invitation_link))
        else:
            self._card.show(lobby_rows.about(self._list.value, self._lobby))
        self._beside.set_class(entry is not None and len(entry.seats) > 2, "crowded")
        self.refresh_bindings()
