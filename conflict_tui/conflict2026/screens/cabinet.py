"""The circumstances of a dealt game, and one side's choice of cabinet."""

from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal, Vertical, VerticalScroll

from conflict_tui.conflict2026.deal import Offer
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import Cabinet, DealCard
from conflict_tui.conflict2026.text.deal import change_lines
from conflict_tui.ui.look import colours
from conflict_tui.ui.screens.base import BaseScreen
from conflict_tui.ui.widgets.caption import Caption
from conflict_tui.ui.widgets.chooser import Choice, Chooser
from conflict_tui.ui.widgets.key_bar import KeyBar
from conflict_tui.ui.widgets.title_bar import TitleBar


class ChooseCabinet(BaseScreen[str | None]):
    """Gives the cabinet's id, or None to go back."""

    TITLE = "The deal"
    CSS_PATH = Path(__file__).with_suffix(".tcss")
    HELP = """
        The circumstances hold for the whole war, and for both sides. Each makes some paths to
        victory shorter and others longer. Move the cursor down to one to see its figures.

        Choose the cabinet whose strength suits the path that you mean to take, and whose price
        the enemy will find hardest to use. The first newspaper names both sides' cabinets, and
        "This deal" in the rules lists everything.

        In a dealt game, side actors also make requests of your plans.
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "choose", "Form this cabinet"),
        Binding("escape", "dismiss", "Back"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self, scenario: Scenario, offer: Offer, side: str) -> None:
        super().__init__()
        self._scenario, self._offer, self._side = scenario, offer, side
        self._cards: dict[tuple[bool, str], DealCard] = {
            **{(True, key): card for key, card in offer.cabinets[side].items()},
            **{(False, key): card for key, card in offer.circumstances.items()},
        }
        """By whether it is a cabinet, and its id."""

    def compose(self) -> ComposeResult:
        rows = [Choice(key, card.name) for key, card in self._cards.items()]
        if self._offer.circumstances:
            heading = Choice(None, "Circumstances", heading=True)
            rows.insert(len(self._offer.cabinets[self._side]), heading)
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
        palette, card = colours(), self._cards[self._list.value]
        text = Text(card.summary)
        if isinstance(card, Cabinet):
            for label, words in (("Strength", card.strength), ("Price", card.price)):
                text.append(f"\n{label}: ", f"bold {palette.accent}").append(words)
        figures = change_lines(self._scenario, card)
        text.append("".join(f"\n· {line}" for line in figures), palette.muted)
        self._panel.border_title = Text(card.name)
        self._card.show(text)
        self._card.refresh(layout=True)
        self.refresh_bindings()

    def on_chooser_picked(self) -> None:
        self.action_choose()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self._list.value[0] or None if action == "choose" else True

    def action_choose(self) -> None:
        is_cabinet, key = self._list.value
        if is_cabinet:
            self.dismiss(key)

    def _circumstances(self) -> Text:
        return Text("\n").join(
            Text.assemble((f"{card.name}. ", "bold"), (card.summary, colours().muted))
            for card in self._offer.circumstances.values()
        )
