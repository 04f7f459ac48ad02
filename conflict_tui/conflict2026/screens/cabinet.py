"""The circumstances of a dealt game, and one side's choice of cabinet."""

from collections.abc import Mapping
from pathlib import Path

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Horizontal, Vertical, VerticalScroll

from conflict_tui.conflict2026.deal import Offer
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.text.deal import change_lines
from conflict_tui.conflict2026.text.glossary import glossary
from conflict_tui.ui.look import colours
from conflict_tui.ui.screens.base import BaseScreen
from conflict_tui.ui.widgets.bars import KeyBar, TitleBar
from conflict_tui.ui.widgets.caption import Caption
from conflict_tui.ui.widgets.chooser import Choice, Chooser


class ChooseCabinet(BaseScreen[str | None]):
    """Gives the cabinet's id, or None to go back."""

    TITLE = "The deal"
    CSS_PATH = Path(__file__).with_suffix(".tcss")
    HELP = """
        The circumstance holds for the whole war, and for both sides. It makes some paths to
        victory shorter and others longer.

        Choose the cabinet whose strength suits the path that you mean to take, and whose price
        the enemy will find hardest to use. In the game, d shows the deal again.
    """
    BINDINGS = [
        Binding("n", "choose", "Form this cabinet"),
        Binding("escape", "dismiss", "Back"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self, scenario: Scenario, offer: Offer, side: str) -> None:
        super().__init__()
        self._scenario, self._offer, self._side = scenario, offer, side
        self._cabinets = offer.cabinets[side]

    def glossary(self) -> Mapping[str, str]:
        return glossary(self._scenario)

    def compose(self) -> ComposeResult:
        rows = [Choice(key, card.name) for key, card in self._cabinets.items()]
        title = f"{self._scenario.name_of(self._side)}'s cabinet"
        self._list = Chooser(
            rows, title=title, filterable=False, click_picks=False, classes="panel"
        )
        self._card = Caption()
        self._panel = VerticalScroll(self._card, id="card", classes="panel")
        circumstances = Caption(self._circumstances(), id="circumstances", classes="panel")
        circumstances.border_title = "This war"
        yield TitleBar()
        with Container(), Vertical():
            yield circumstances
            yield Horizontal(self._list, self._panel)
        yield KeyBar()

    def on_chooser_highlighted(self) -> None:
        card, label = self._cabinets[self._list.value], f"bold {colours().accent}"
        self._panel.border_title = Text(card.name)
        figures = ("\n\n" + "\n".join(change_lines(self._scenario, card)), colours().muted)
        price = ("\nPrice: ", label), card.price
        self._card.show(Text.assemble(("Strength: ", label), card.strength, *price, figures))
        self._card.refresh(layout=True)

    def on_chooser_picked(self) -> None:
        self.action_choose()

    def action_choose(self) -> None:
        self.dismiss(self._list.value)

    def _circumstances(self) -> Text:
        return Text("\n").join(
            Text.assemble((f"{card.name}. ", "bold"), (card.summary, colours().muted))
            for card in self._offer.circumstances.values()
        )
