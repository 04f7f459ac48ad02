"""The title screen."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from attrs import frozen
from textual.app import ComposeResult

from conflict_tui.ui.screens.page import Page
from conflict_tui.ui.widgets.chooser import Choice, Chooser
from conflict_tui.ui.widgets.key_bar import KeyBar

if TYPE_CHECKING:
    from conflict_tui.ui.app import ConflictApp, Flow


@frozen
class Entry:
    label: str
    about: str
    flow: "Flow"
    enabled: bool = True


def stock_entries(app: "ConflictApp") -> list[Entry]:
    return [Entry("Quit", "Leave the game.", lambda app: app.action_quit())]


class Menu(Page[Entry]):
    TITLE = "Main menu"

    def __init__(self, entries: Sequence[Entry], greeting: str, chosen: str) -> None:
        super().__init__()
        self._entries = entries

    def compose(self) -> ComposeResult:
        yield Chooser(Choice(entry, entry.label) for entry in self._entries)
        yield KeyBar()

    def on_chooser_picked(self, message: Chooser.Picked) -> None:
        self.dismiss(message.value)
