"""Help for the present screen, from its own text and keys, and what its words and signs mean."""

from collections.abc import Mapping
from inspect import cleandoc
from typing import Any

from rich.text import Text
from textual.binding import Binding
from textual.screen import Screen

from conflict_tui.ui.look import colours
from conflict_tui.ui.screens.base import BaseScreen
from conflict_tui.ui.screens.dialogs import Notice
from conflict_tui.ui.widgets.bars import clickable, key_label, key_name

_COLUMN = 35


class Help(Notice):
    BINDINGS = [
        Binding("r", "app.reference", "Rules reference"),
        Binding("question_mark,f1", "dismiss", show=False),
    ]

    def __init__(self, screen: Screen[Any]) -> None:
        about = cleandoc(screen.help_text()) if isinstance(screen, BaseScreen) else ""
        paragraphs = [Text(_reflowed(part)) for part in about.split("\n\n") if part]
        text = Text("\n\n").join([*paragraphs, _keys(screen)])
        super().__init__(f"Help: {screen.title}" if screen.title else "Help", text, classes="wide")


def _reflowed(paragraph: str) -> str:
    """Lines are joined, but for the items of a list."""
    return " ".join(paragraph.replace("\n- ", "\0- ").split()).replace("\0", "\n")


def _keys(screen: Screen[Any]) -> Text:
    described = {"arrows": ("Move (or h j k l)", ""), "enter": ("Pick (or click)", "enter")}
    seen = set()
    for active in screen.active_bindings.values():
        binding = active.binding
        if binding.description and not binding.system and binding.description not in seen:
            seen.add(binding.description)
            described[key_name(binding)] = key_label(binding, screen.app), binding.key
    text = Text("Keys", style="")
    text.stylize("bold")
    for place, (name, (description, key)) in enumerate(described.items()):
        text.append("" if place % 2 else "\n")
        text.append(f"{name:>7} ", f"bold {colours().accent}")
        text.append(description)
        if key:
            text.stylize(clickable(key, beneath=True), -len(f"{name} {description}"))
        text.append("" if place % 2 else " " * (_COLUMN - 8 - len(description)))
    return text


class Meanings(Notice):
    BINDINGS = [Binding("i", "dismiss", show=False)]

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
