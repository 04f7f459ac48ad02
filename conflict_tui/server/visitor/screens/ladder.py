"""The ladders, one for each game, and each day's scores in the daily game."""

from pathlib import Path

from rich.cells import set_cell_size
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from conflict_tui.server.wire.names import MAX_NAME
from conflict_tui.server.wire.summaries import Tables
from conflict_tui.ui.look import colours
from conflict_tui.ui.screens.base import TitledScreen
from conflict_tui.ui.widgets.caption import Caption
from conflict_tui.ui.widgets.chooser import Choice, Chooser


class LadderScreen(TitledScreen[None]):
    TITLE = "Ladder"
    CSS_PATH = Path(__file__).with_suffix(".tcss")
    HELP = """
        Only rated matches count. Everyone starts at 1000. A rating moves more for a surprising
        result, and twice as fast in the first five matches, when a ? marks it as provisional.

        The table has the best hundred, you, and everyone whom you have played. Its last column is
        your own record against that player. Tab moves to the table, and / finds a name in it.

        Everyone has the same daily game, from the main menu, and one scored try at it.
    """
    BINDINGS = [
        Binding("tab", "app.focus_next", "Scroll the table"),
        Binding("n", "dismiss", show=False),
    ]

    def __init__(self, tables: Tables, name: str) -> None:
        """`name` is the viewer's."""
        super().__init__()
        self._tables, self._own_name = tables, name
        pages = [Choice(page, page, self._place(page)) for page in self._tables]
        self._pages = Chooser(pages, filterable=False, classes="panel")
        self._pages.select(next((page for page, (_, rows) in self._tables.items() if rows), None))
        self._heading = Caption()
        self._table = Chooser(empty="Nobody has a result here yet.", click_picks=False)

    def body(self) -> ComposeResult:
        yield self._pages
        yield self._heading
        yield self._table

    def on_chooser_highlighted(self, message: Chooser.Highlighted) -> None:
        if message.chooser is not self._pages:
            return
        (columns, rows), palette = self._tables[message.value], colours()
        self._heading.show(Text("  " + _line(("", "Player", *columns)), palette.muted))
        own = f"bold {palette.accent}"
        self._table.reset()
        self._table.set_choices(
            Choice(row[1], Text(_line(row), own if row[1] == self._own_name else ""))
            for row in rows
        )
        self._table.select(self._own_name)

    def _place(self, page: str) -> str:
        rank = next((row[0] for row in self._tables[page][1] if row[1] == self._own_name), "")
        return rank and f"you are number {rank}"


def _line(cells: tuple[str, ...]) -> str:
    """Rich's Table would lay out every row, in sight or not, and take three times as long."""
    rank, name, *figures, words = cells
    numbers = "".join(f"{figure:>7}" for figure in figures)
    return f"{rank:>4}  {set_cell_size(name, MAX_NAME + 2)}{numbers}   {words}"
