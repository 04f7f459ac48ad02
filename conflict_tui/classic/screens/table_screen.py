"""What the game and its replay share: the board, with the log and the standings over it."""

from collections.abc import Mapping
from pathlib import Path

from rich.text import Text
from textual.app import ComposeResult

from conflict_tui.classic.play.shown_events import ShownEvents
from conflict_tui.classic.screens.board_layout import BoardLayout, log_entry
from conflict_tui.classic.screens.colours import colours_of
from conflict_tui.classic.text import words
from conflict_tui.classic.text.rulebook import rounds_to_stalemate, standings
from conflict_tui.ui.look import look
from conflict_tui.ui.screens.base import BaseScreen
from conflict_tui.ui.screens.dialogs import Notice
from conflict_tui.ui.widgets.bars import KeyBar


class TableScreen(BaseScreen[None]):
    CSS_PATH = Path(__file__).with_name("screens.tcss")
    shown: ShownEvents
    board_layout: BoardLayout

    def compose(self) -> ComposeResult:
        yield from (self.board_layout, KeyBar())

    def glossary(self) -> Mapping[str, str]:
        return colours_of(look()).glossary

    def action_log(self) -> None:
        colours, rounds = colours_of(look()), []
        for number, told in words.by_round(self.shown.bitboards, self.shown.events).items():
            entries = (log_entry(colours, *each) for each in told)
            rounds.append(Text("\n").join([Text(f"Round {number}", "bold"), *entries]))
        log = Text("\n\n").join(reversed(rounds))
        self.app.push_screen(Notice("Log, the latest round first", log, classes="wide"))

    def action_standings(self) -> None:
        lines = standings(scene := self.shown.scene)
        if not scene.ending:
            lines.append(
                "\nPut every opponent out to win. Failing that, homes taken decide, and then "
                f"pieces. Rounds until then, if nothing is taken: {rounds_to_stalemate(scene)}."
            )
        self.app.push_screen(Notice("Victory", "\n".join(lines)))
