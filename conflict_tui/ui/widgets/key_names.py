"""How keys are named on screen. A name drawn in `clickable` style presses its key when clicked."""

from functools import cache
from typing import Any

from rich.style import Style
from textual.app import App
from textual.binding import Binding
from textual.keys import format_key

_NAMES = {"escape": "esc", "delete": "del", "backspace": "bksp", "enter": "enter", "space": "space"}
ARROWS = {"←": "left", "→": "right", "↑": "up", "↓": "down"}
_KEYS = {name: key for key, name in _NAMES.items()} | ARROWS


def key_name(binding: Binding) -> str:
    return binding.key_display or _NAMES.get(binding.key) or format_key(binding.key)


def key_label(binding: Binding, app: App[Any]) -> str:
    """What `q` does depends on the game that is being played, and not on the screen."""
    if binding.key in (labels := getattr(app, "key_labels", {})):
        return str(labels[binding.key].text)
    return (binding.key == "q" and getattr(app, "quit_label", "")) or binding.description


@cache
def clickable(key: str, *, beneath: bool = False) -> Style:
    """`key` is Textual's name or ours. With `beneath`, the click first closes its own screen."""
    return Style(meta={"key": _KEYS.get(key, key), "beneath": beneath})
