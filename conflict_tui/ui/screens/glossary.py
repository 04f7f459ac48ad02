"""What the words and signs of the screen beneath mean."""

from collections.abc import Mapping
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from conflict_tui.ui.look import colours
from conflict_tui.ui.screens.dialogs import Notice


class Meanings(Notice):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("i", "dismiss", show=False)]

    def __init__(self, meanings: Mapping[str, str]) -> None:
        """Terms that mean the same share a line."""
        terms: dict[str, list[str]] = {}
        for term, meaning in meanings.items():
            terms.setdefault(meaning, []).append(term)
        lit = f"bold {colours().accent}"
        rows = (
            Text.assemble((", ".join(same), lit), f"  {words}") for words, same in terms.items()
        )
        super().__init__("What it means", Text("\n").join(rows), classes="wide")
