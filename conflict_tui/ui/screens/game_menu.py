"""What escape opens during either game."""

from collections.abc import Iterable
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from conflict_tui.ui.screens.dialogs import Dialog
from conflict_tui.ui.widgets.chooser import Choice, Chooser


class GameMenu(Dialog[str | None]):
    """Gives the action for the screen beneath to run. A row's detail is its key there, and here."""

    HELP = "Leaving loses nothing, not even a half-made move or plan. Resigning cannot be undone."
    BINDINGS: ClassVar[list[BindingType]] = [Binding("n", "dismiss", show=False)]

    def __init__(self, title: str, entries: Iterable[Choice]) -> None:
        super().__init__(title)
        self._entries = [Choice("", "Back to the game", "esc"), *entries]

    def body(self) -> ComposeResult:
        yield Chooser(self._entries, filterable=False)

    def on_key(self, event: events.Key) -> None:
        if chosen := [row.value for row in self._entries if row.detail == event.key]:
            event.stop()
            self.dismiss(chosen[0])

    def on_chooser_picked(self, message: Chooser.Picked) -> None:
        self.dismiss(message.value)
