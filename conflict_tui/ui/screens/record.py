"""The Service Record: a page for each game."""

from collections.abc import Mapping
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from conflict_tui.games import CLASSIC, CONFLICT_2026, MAIN_GAME
from conflict_tui.storage.profile import Profile
from conflict_tui.ui.record_page import record_page
from conflict_tui.ui.screens.base import TitledScreen
from conflict_tui.ui.widgets.reader import Reader

_OF_NAMES = ("Rank", "Crises", "On the board")
_MARGINS = 4
"""The reader's padding and its scrollbar."""


class RecordScreen(TitledScreen[None]):
    CSS_PATH = Path(__file__).with_suffix(".tcss")
    HELP = """
        Your career, worked out from a record of each finished game. Up and down scroll.

        The checklist has a column for each level, from easy up. A scenario of your own earns
        nothing.

        A resignation is a defeat for one side and a victory for the other. Hot-seat games have
        totals of their own. The tutorial and games played on from a replay are practice, and add
        to no other figure.
    """
    BINDINGS = [
        Binding("b", f"show({CLASSIC!r})", "Board game"),
        Binding("c", f"show({CONFLICT_2026!r})", "Conflict 2026"),
        Binding("left,right,h,l,tab", "turn", show=False, priority=True),
        Binding("n", "dismiss", show=False),
    ]

    def __init__(self, profile: Profile) -> None:
        super().__init__()
        self._records = profile.service_records()
        played = (game for game, record in self._records.items() if record.finished)
        self._game = next(played, MAIN_GAME.id)
        self._reader = Reader()

    def body(self) -> ComposeResult:
        self._draw(self.app.size.width)
        yield self._reader

    def on_resize(self, event: events.Resize) -> None:
        self._draw(event.size.width)

    def glossary(self) -> Mapping[str, str]:
        """A row that is no term, such as a rank or a crisis, has the meaning of its heading."""
        record, known = self._records[self._game], super().glossary()
        sections = (
            each for each in record.game.parts.record_page(record) if each.title in _OF_NAMES
        )
        return {row.label.strip(): known[s.title] for s in sections for row in s.rows} | {**known}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "show" or parameters != (self._game,)

    def action_turn(self) -> None:
        games = list(self._records)
        self.action_show(games[games.index(self._game) - 1])

    def action_show(self, game: str) -> None:
        self._game = game
        self._draw(self.size.width)
        self.refresh_bindings()

    def _draw(self, width: int) -> None:
        record = self._records[self._game]
        self.title = f"Service Record · {record.game.title}"
        self._reader.show(record_page(record, width - _MARGINS))
