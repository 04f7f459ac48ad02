"""The ladders, one for each game, and today's daily scores."""

from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar

from rich.cells import set_cell_size
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from conflict_tui.games import describe
from conflict_tui.server.wire.names import MAX_NAME
from conflict_tui.server.wire.summaries import Tables, Tally
from conflict_tui.ui.look import colours
from conflict_tui.ui.screens.base import BaseScreen
from conflict_tui.ui.widgets.caption import Caption
from conflict_tui.ui.widgets.chooser import Choice, Chooser
from conflict_tui.ui.widgets.key_bar import KeyBar
from conflict_tui.ui.widgets.title_bar import TitleBar

_DAILY = "daily"
_LADDER_COLUMNS = ("Rating", "Won", "Lost", "Drawn", "You against them")


class LadderScreen(BaseScreen[None]):
    TITLE = "Ladder"
    CSS_PATH = Path(__file__).with_suffix(".tcss")
    HELP = """
        Only rated matches count. Everyone starts at 1000. A rating is a cautious estimate: it moves
        quickly at first, and more for a surprising result.

        The table has the best hundred, you, and everyone whom you have played. Its last column is
        your own record against that player. Tab moves to the table, and / finds a name in it.

        Everyone has the same daily game, from the main menu, and one scored try at it.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab", "app.focus_next", "Scroll the table"),
        Binding("escape,n", "dismiss", "Back"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self, tables: Tables, name: str) -> None:
        """`name` is the viewer's."""
        super().__init__()
        self._tables, self._own_name = tables, name
        pages = [Choice(game, describe(game).title, self._place(game)) for game in tables.ladders]
        pages.append(Choice(_DAILY, "Today's daily game", self._place(_DAILY)))
        self._pages = Chooser(pages, filterable=False, classes="panel")
        self._pages.select(next((page.value for page in pages if self._rows(page.value)), None))
        self._heading = Caption()
        self._table = Chooser(empty="Nobody has a result here yet.", click_picks=False)

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield self._pages
        yield self._heading
        yield self._table
        yield KeyBar()

    def on_chooser_highlighted(self, message: Chooser.Highlighted) -> None:
        if message.chooser is not self._pages:
            return
        page, palette = message.value, colours()
        columns = ("Points", "Result") if page == _DAILY else _LADDER_COLUMNS
        self._heading.show(Text("  " + _line(("", "Player", *columns)), palette.muted))
        own = f"bold {palette.accent}"
        self._table.reset()
        self._table.set_choices(
            Choice(row[1], Text(_line(row), own if row[1] == self._own_name else ""))
            for row in self._rows(page)
        )
        self._table.select(self._own_name)

    def _place(self, page: str) -> str:
        rank = next((row[0] for row in self._rows(page) if row[1] == self._own_name), "")
        return rank and f"you are number {rank}"

    def _rows(self, page: str) -> list[tuple[str, ...]]:
        return [tuple(map(str, cells)) for cells in self._cells(page)]

    def _cells(self, page: str) -> Iterator[tuple[object, ...]]:
        if page == _DAILY:
            for daily in self._tables.daily:
                score, advised = daily.score, ", with the advisor" * daily.score.advised
                yield daily.rank, daily.name, score.points, score.verdict + advised
        else:
            for row in self._tables.ladders[page]:
                won, lost, drawn = row.tally.won, row.tally.lost, row.tally.drawn
                yield row.rank, row.name, row.rating, won, lost, drawn, _record(row.yours)


def _line(cells: tuple[str, ...]) -> str:
    """Rich's Table would lay out every row, in sight or not, and take three times as long."""
    rank, name, *figures, words = cells
    numbers = "".join(f"{figure:>7}" for figure in figures)
    return f"{rank:>4}  {set_cell_size(name, MAX_NAME + 2)}{numbers}   {words}"


def _record(tally: Tally | None) -> str:
    if tally is None:
        return ""
    return f"won {tally.won}, lost {tally.lost}" + f", drew {tally.drawn}" * bool(tally.drawn)
