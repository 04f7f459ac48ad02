"""The searchable rules, made from the scenario that is being played."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from rich.console import Group, RenderableType
from rich.table import Table as Grid
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal

from conflict_tui.core.document import Block, Bullets, Heading, Table, Topic
from conflict_tui.games import GAMES
from conflict_tui.ui.game_app import GameApp
from conflict_tui.ui.look import colours
from conflict_tui.ui.screens.base import TitledScreen
from conflict_tui.ui.widgets.chooser import Choice, Chooser
from conflict_tui.ui.widgets.reader import Reader


def reference_for(app: GameApp, topic: str = "") -> "Reference":
    """Every game's rules. A game in play gives its own scenario or board, and is shown first."""
    views = {client.snapshot.game: client.snapshot.view for client in app.clients}
    by_game = {game.id: game.parts.topics(views.get(game.id)) for game in GAMES.values()}
    topic = topic or next((by_game[game][0].id for game in views), "")
    return Reference([each for topics in by_game.values() for each in topics], topic)


class Reference(TitledScreen[None]):
    TITLE = "Rules"
    CSS_PATH = Path(__file__).with_suffix(".tcss")
    HELP = """
        Press / and type to search the titles and the text of every topic. Enter or the right
        arrow moves into the text, to scroll it; the left arrow comes back.

        Every figure here is read from the scenario in play.
    """
    BINDINGS = [
        Binding("slash", "search", "Search", key_display="/", priority=True),
        Binding("space", "read_on", "Scroll the text"),
    ]

    def __init__(self, all_topics: Sequence[Topic], first: str = "") -> None:
        super().__init__()
        self._list = Chooser(_choices(all_topics), title="Topics", classes="panel")
        self._list.select(next((topic for topic in all_topics if topic.id == first), None))
        self._text = Reader(classes="panel")

    def body(self) -> ComposeResult:
        yield Horizontal(self._list, self._text)

    def on_chooser_highlighted(self, message: Chooser.Highlighted) -> None:
        self._text.border_title = Text(message.value.title)
        self._text.border_subtitle = Text(message.value.section)
        self._show()

    def on_chooser_filtered(self) -> None:
        self._show()

    def on_chooser_picked(self) -> None:
        self._text.focus()

    def decides(self, key: str) -> bool:
        return False

    def action_search(self) -> None:
        self.set_focus(self._list)
        self._list.action_filter()

    def action_read_on(self) -> None:
        if self._text.scroll_y < self._text.max_scroll_y:
            self._text.action_turn(1)
        else:
            self._text.scroll_home(animate=False)

    def _show(self) -> None:
        if (topic := self._list.value) is not None:
            sought = [word for word in (self._list.filter or "").split() if len(word) > 1]
            parts = [part for block in topic.blocks for part in (_drawn(block, sought), Text())]
            self._text.show(Group(*parts[:-1]))


def _choices(all_topics: Sequence[Topic]) -> Iterator[Choice]:
    for section, members in groupby(all_topics, lambda topic: topic.section):
        yield Choice(None, section, heading=True)
        for topic in members:
            yield Choice(
                topic, topic.title, keywords=" ".join((topic.id, *topic.terms, topic.text))
            )


def _drawn(block: Block, sought: list[str]) -> RenderableType:
    palette = colours()

    def marked(words: str, style: str = "") -> Text:
        text = Text(words, style)
        text.highlight_words(sought, f"bold underline {palette.accent}", case_sensitive=False)
        return text

    match block:
        case Heading(_, words):
            return marked(words, f"bold {palette.accent}")
        case Bullets(items):
            grid = Grid.grid(padding=(0, 1))
            for item in items:
                grid.add_row(Text("•", palette.accent), marked(item))
            return grid
        case Table(header, rows):
            stripes = [f"on {palette.panel}", ""]
            grid = Grid(box=None, pad_edge=False, header_style=palette.muted, row_styles=stripes)
            for name in header:
                grid.add_column(Text(name), overflow="fold")
            for row in rows:
                grid.add_row(*map(marked, row))
            return grid
    return marked(block)
