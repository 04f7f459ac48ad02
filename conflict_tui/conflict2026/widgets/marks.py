"""Arrows and keys, which mean the same on every screen."""

from rich.text import Text

from conflict_tui.conflict2026.widgets.lines import line
from conflict_tui.ui.look import colours
from conflict_tui.ui.widgets.bars import clickable


def arrow(delta: int, width: int = 3, *, good: int = 1) -> tuple[str, str]:
    """`▼4`, in the colour of good or bad news. `good` is the sign of a welcome change."""
    sign = f"{'▲' if delta > 0 else '▼'}{abs(delta)}" if delta else ""
    return sign.ljust(width), colours().good if delta * good > 0 else colours().bad


def keycap(key: str, label: str) -> Text:
    """A key and what it does. A click on either presses the key."""
    text = line((key, f"bold {colours().accent}"), (f" {label}", colours().muted))
    text.stylize(clickable(key))
    return text


def with_keys_lit(words: str) -> Text:
    """Highlights whatever stands between backticks."""
    key = f"bold {colours().accent}"
    return line(*((part, key if place % 2 else "") for place, part in enumerate(words.split("`"))))
