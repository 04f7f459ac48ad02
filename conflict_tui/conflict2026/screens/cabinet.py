"""The circumstances of a dealt game, and one side's choice of cabinet."""

from collections.abc import Mapping
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal

from conflict_tui.conflict2026.play.new_game import Cabinets
from conflict_tui.conflict2026.play.sections import Section
from conflict_tui.conflict2026.text.glossary import glossary
from conflict_tui.conflict2026.widgets.lines import Lines
from conflict_tui.conflict2026.widgets.panel import STYLES, Panel
from conflict_tui.conflict2026.widgets.sections import section_lines
from conflict_tui.ui.screens.base import TitledScreen
from conflict_tui.ui.widgets.chooser import Choice, Chooser


class ChooseCabinet(TitledScreen[str | None]):
    """Gives the cabinet's id, or None to go back."""

    TITLE = "The deal"
    CSS_PATH = [STYLES, Path(__file__).with_suffix(".tcss")]
    HELP = """
        The circumstance holds for the whole war, and for both sides. It makes some paths to
        victory shorter and others longer.

        Choose the cabinet whose strength suits the path that you mean to take, and whose price
        the enemy will find hardest to use. In the game, d shows the deal again.
    """
    BINDINGS = [Binding("n", "choose", "Form this cabinet")]

    def __init__(self, cabinets: Cabinets) -> None:
        super().__init__()
        self._cabinets = cabinets
        rows = [Choice(key, card.heading) for key, card in cabinets.offered.items()]
        title = f"{cabinets.scenario.name_of(cabinets.side)}'s cabinet"
        self._list = Chooser(
            rows, title=title, filterable=False, click_picks=False, classes="panel"
        )
        self._cards = Panel(self._lines, title="This war", focusable=True)

    def glossary(self) -> Mapping[str, str]:
        return glossary(self._cabinets.scenario)

    def body(self) -> ComposeResult:
        yield Horizontal(self._list, self._cards)

    def _lines(self, width: int, height: int) -> Lines:
        chosen = Section("With this cabinet", [self._cabinets.offered[self._list.value]])
        return section_lines([Section("", self._cabinets.circumstances), chosen], width, height)

    def on_chooser_highlighted(self) -> None:
        self._cards.rewind()

    def on_chooser_picked(self) -> None:
        self.action_choose()

    def action_choose(self) -> None:
        self.dismiss(self._list.value)
