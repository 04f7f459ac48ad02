"""The dialog over any screen of a shared match: clocks, claims, messages and the rematch."""

from collections.abc import Awaitable, Iterator
from pathlib import Path

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal

from conflict_tui.core.errors import ConflictError
from conflict_tui.server.visitor import listing
from conflict_tui.server.visitor.actions import Actions
from conflict_tui.server.visitor.remote import RemoteClient
from conflict_tui.ui.look import colours
from conflict_tui.ui.screens.dialogs import Dialog
from conflict_tui.ui.widgets.caption import Caption
from conflict_tui.ui.widgets.chooser import Choice, Chooser
from conflict_tui.ui.widgets.reader import Reader


class MatchMenu(Dialog[None]):
    CSS_PATH = Path(__file__).with_suffix(".tcss")
    HELP = """
        A clock runs while the game waits for that player, also while this is open. When an
        opponent's time is up you may claim the win or give more time; in the first week or round,
        the match is called off with no result. Until you do either, they can still move.

        Every match has set phrases, and a match by invitation has free chat. Spectators see both.
        Mute hides the others' messages from you, and they are not told.
    """
    BINDINGS = [Binding("o", "dismiss", show=False)]

    def __init__(self, client: RemoteClient, offers: Actions, footnote: str) -> None:
        super().__init__("Match", classes="wide")
        self._client, self._offers, self._footnote = client, offers, footnote
        self._card = Caption(id="match-card")
        self._actions = Chooser(self._choices(), filterable=False)
        self._chat = Reader(id="chat")
        self._problem = Caption(id="match-note")
        self._chat_shown: object = None

    def body(self) -> ComposeResult:
        yield self._card
        yield Horizontal(self._actions, self._chat)
        yield self._problem

    def on_mount(self) -> None:
        self._card.styles.height = len(self._client.status.entry.seats) + 3
        self._note("")
        self.update_status()

    def update_status(self) -> None:
        status, palette = self._client.status, colours()
        entry = status.entry
        lines = [listing.heading(entry), Text(listing.terms(entry), palette.muted)]
        self._card.show(Text("\n").join(lines + [listing.seat_line(entry, s) for s in entry.seats]))
        if (choices := tuple(self._choices())) != self._actions.choices:
            self._actions.set_choices(choices)
        if (status.chat, status.muted) != self._chat_shown:
            self._chat_shown = status.chat, status.muted
            said = [
                Text.assemble((f"{line.name}: ", listing.seat_colour(entry, line.seat)), line.text)
                for line in status.chat
            ]
            if status.muted or not said:
                said.append(Text("Muted." if status.muted else "No messages.", palette.muted))
            self._chat.show(Text("\n").join(said))
            self._chat.call_after_refresh(self._chat.scroll_end, animate=False)

    def on_chooser_picked(self, message: Chooser.Picked) -> None:
        if message.value is None:
            self.dismiss()
        else:
            talking = message.value in self._offers.talk(self._client.status)
            self._attempt(message.value.run(), then_close=not talking)

    def _choices(self) -> Iterator[Choice]:
        status = self._client.status
        yield from (Choice(action, action.label) for action in self._offers.at_table(status))
        yield Choice(None, "Back to the game")
        yield from (Choice(action, action.label) for action in self._offers.talk(status))

    def _attempt(self, request: Awaitable[object], *, then_close: bool = False) -> None:
        async def run() -> None:
            try:
                await request
            except ConflictError as error:
                self._note(str(error))
            else:
                self._note("")
                if then_close:
                    self.dismiss()

        self.run_worker(run())

    def _note(self, problem: str) -> None:
        palette = colours()
        self._problem.show(
            Text(problem or self._footnote, palette.bad if problem else palette.muted)
        )
