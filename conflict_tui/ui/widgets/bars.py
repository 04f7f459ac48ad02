"""The title at the head of a screen, and the keys at its foot.

A key's name drawn in `clickable` style presses the key when clicked. Textual's `Footer` is too
slow: see docs/measurements.md.
"""

from functools import cache, lru_cache
from typing import Any, NamedTuple

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text
from textual.app import App
from textual.binding import Binding
from textual.geometry import Size
from textual.keys import format_key
from textual.screen import Screen
from textual.widget import Widget

from conflict_tui.ui.look import colours
from conflict_tui.ui.look.palettes import Palette
from conflict_tui.ui.textual_patches.line_widget import LineWidget
from conflict_tui.ui.textual_patches.runs import Line
from conflict_tui.ui.widgets.text_runs import runs_of

_FIRST = ("n", "enter", "a")
_LAST = ("o", "escape", "question_mark", "q")
_NAMES = {"escape": "esc", "delete": "del", "backspace": "bksp", "enter": "enter", "space": "space"}
ARROWS = {"←": "left", "→": "right", "↑": "up", "↓": "down"}
_KEYS = {name: key for key, name in _NAMES.items()} | ARROWS


class TitleBar(Widget):
    """Shows the screen's `TITLE`."""

    def on_mount(self) -> None:
        self.watch(self.screen, "title", self._retitled, init=False)

    def _retitled(self) -> None:
        self.refresh()

    def render(self) -> Text:
        return Text.assemble(
            ("CONFLICT", f"bold {colours().accent}"), "  ", (self.screen.title or "", "bold")
        )


class KeyButton(NamedTuple):
    key: str
    name: str
    label: str
    enabled: bool
    pinned: bool
    """Whether it stays, however little room there is."""
    urgent: bool

    @property
    def width(self) -> int:
        return cell_len(f" {self.name} {self.label} ")


class KeyBar(LineWidget):
    """Follows the screen's bindings. If they do not fit, the screen's last ones go first."""

    def __init__(self, *pinned: str) -> None:
        """The `pinned` keys are never left out, and nor are those for help and for leaving."""
        super().__init__()
        self._pinned = pinned

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, self._bindings_changed, immediate=True)

    def on_unmount(self) -> None:
        self.screen.bindings_updated_signal.unsubscribe(self)

    def paint(self, size: Size, base: Style) -> list[Line]:
        return [_line(self._buttons(), size.width, base, colours())] * size.height

    def _bindings_changed(self, screen: Screen[object]) -> None:
        if screen.is_active:
            self.repaint()

    def _buttons(self) -> tuple[KeyButton, ...]:
        buttons: dict[tuple[int, str], KeyButton] = {}
        active, labels = self.screen.active_bindings, getattr(self.app, "key_labels", {})
        # A key with the app's own label, such as a match's clocks, takes the pinned keys' room.
        kept = _LAST if labels.keys() & active.keys() else (*_LAST, *self._pinned)
        for node, binding, enabled, _tip in active.values():
            if binding.show and binding.description:
                name, label = key_name(binding), key_label(binding, self.app)
                urgent = binding.key in labels and labels[binding.key].urgent
                button = KeyButton(binding.key, name, label, enabled, binding.key in kept, urgent)
                buttons.setdefault((id(node), binding.action), button)
        return tuple(sorted(buttons.values(), key=_order))


@lru_cache(maxsize=32)
def _line(buttons: tuple[KeyButton, ...], width: int, base: Style, palette: Palette) -> Line:
    text = Text()
    for key, name, label, enabled, _, urgent in _fitted(list(buttons), width):
        start = len(text)
        text.append(f" {name} ", f"bold {palette.accent}" if enabled else palette.faint)
        text.append(f"{label} ", palette.text if enabled else palette.faint)
        text.stylize(f"bold reverse {palette.warning}" if urgent else "", start)
        text.stylize(clickable(key), start)
        for at, sign in enumerate(name, start + 1):
            if sign in ARROWS:  # Each arrow of a pair is a button of its own.
                text.stylize(clickable(sign), at, at + 1)
    return runs_of(text, width, base)


def _fitted(buttons: list[KeyButton], width: int) -> list[KeyButton]:
    def overflows() -> bool:
        return sum(button.width for button in buttons) > width + 1

    if overflows():
        buttons = [b._replace(label=b.label.replace("Save and quit", "Quit")) for b in buttons]
    while overflows() and (spare := [b for b in buttons if not b.pinned]):
        buttons.remove(spare[-1])
    return buttons


def _order(button: KeyButton) -> int:
    if button.key in _FIRST:
        return _FIRST.index(button.key) - len(_FIRST)
    return _LAST.index(button.key) + 1 if button.key in _LAST else 0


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
