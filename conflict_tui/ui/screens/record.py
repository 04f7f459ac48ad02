"""The Service Record: a page for each game."""

from pathlib import Path
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from conflict_tui.storage.profile import Profile
from conflict_tui.ui.screens.base import BaseScreen
from conflict_tui.ui.screens.record_pages import classic_page, war_page
from conflict_tui.ui.widgets.key_bar import KeyBar
from conflict_tui.ui.widgets.reader import Reader
from conflict_tui.ui.widgets.title_bar import TitleBar

_MARGINS = 4
"""The reader's padding and its scrollbar."""


class RecordScreen(BaseScreen[None]):
    CSS_PATH = Path(__file__).with_suffix(".tcss")
    HELP = """
        Your career, worked out from a record of each finished game. Up and down scroll.

        Ceasefires and resignations are neither victories nor defeats. Hot-seat games, the
        tutorial and games played on from a replay are counted, but add to no other figure.

        Under your actions, "hit" is how often an action succeeded, "odds" how often it should
        have by the chances shown, and "dmg" all the damage that it rolled.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("b", "show(True)", "Board game"),
        Binding("c", "show(False)", "Conflict 2026"),
        Binding("left,right,h,l,tab", "turn", show=False, priority=True),
        Binding("escape,n", "dismiss", "Back"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self, profile: Profile) -> None:
        super().__init__()
        self._career = profile.career()
        self._classic = bool(self._career.classic.games and not self._career.service.games)
        self._reader = Reader()
        self._bar = TitleBar()

    def compose(self) -> ComposeResult:
        self._draw(self.app.size.width)
        yield self._bar
        yield self._reader
        yield KeyBar()

    def on_resize(self, event: events.Resize) -> None:
        self._draw(event.size.width)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "show" or parameters != (self._classic,)

    def action_turn(self) -> None:
        self.action_show(not self._classic)

    def action_show(self, classic: bool) -> None:
        self._classic = classic
        self._draw(self.size.width)
        self._bar.refresh()
        self.refresh_bindings()

    def _draw(self, width: int) -> None:
        self.title = f"Service Record · {'Board game' if self._classic else 'Conflict 2026'}"
        page = classic_page if self._classic else war_page
        self._reader.show(page(self._career, width - _MARGINS))
