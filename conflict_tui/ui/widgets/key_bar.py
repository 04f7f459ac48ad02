"""The line of keys at the foot of a screen. Each is also a button.

Textual's `Footer` is too slow for it: see docs/measurements.md.
"""

from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip
from textual.widget import Widget

from conflict_tui.ui.look import colours
from conflict_tui.ui.widgets.key_names import ARROWS, clickable, key_label, key_name

_FIRST = ("n", "enter", "a")
_LAST = ("escape", "question_mark", "q")
_ALWAYS_SHOWN = ("v", *_LAST)


class KeyButton(NamedTuple):
    key: str
    name: str
    label: str
    enabled: bool

    @property
    def width(self) -> int:
        return cell_len(f" {self.name} {self.label} ")


class KeyBar(Widget):
    """Follows the screen's bindings. If they do not fit, the screen's last ones go first."""

    def __init__(self) -> None:
        super().__init__()
        self._buttons: list[KeyButton] = []

    def on_mount(self) -> None:
        self._read_bindings()
        self.screen.bindings_updated_signal.subscribe(self, self._read_bindings, immediate=True)

    def on_unmount(self) -> None:
        self.screen.bindings_updated_signal.unsubscribe(self)

    def render_line(self, y: int) -> Strip:
        palette, base = colours(), self.rich_style
        segments = []
        for button in self._fitted():
            ink = Style(
                color=palette.accent if button.enabled else palette.faint, bold=button.enabled
            )
            label = Style(color=palette.text if button.enabled else palette.faint)
            pressing = base + clickable(button.key)
            for sign in f" {button.name} ":
                # Each arrow of a pair is a button of its own.
                style = base + clickable(sign) if sign in ARROWS else pressing
                segments.append(Segment(sign, style + ink))
            segments.append(Segment(f"{button.label} ", pressing + label))
        return Strip(segments).adjust_cell_length(self.size.width, base)

    def _read_bindings(self, _: object = None) -> None:
        buttons: dict[tuple[int, str], KeyButton] = {}
        for node, binding, enabled, _tip in self.screen.active_bindings.values():
            if binding.show and binding.description:
                button = KeyButton(
                    binding.key, key_name(binding), key_label(binding, self.app), enabled
                )
                buttons.setdefault((id(node), binding.action), button)
        ordered = sorted(buttons.values(), key=_order)
        if ordered != self._buttons:
            self._buttons = ordered
            self.refresh()

    def _fitted(self) -> list[KeyButton]:
        buttons = list(self._buttons)

        def overflows() -> bool:
            return sum(button.width for button in buttons) > self.size.width + 1

        if overflows():
            buttons = [
                button._replace(label=button.label.replace("Save and quit", "Quit"))
                for button in buttons
            ]
        while overflows() and (
            spare := [button for button in buttons if button.key not in _ALWAYS_SHOWN]
        ):
            buttons.remove(spare[-1])
        return buttons


def _order(button: KeyButton) -> int:
    if button.key in _FIRST:
        return _FIRST.index(button.key) - len(_FIRST)
    return _LAST.index(button.key) + 1 if button.key in _LAST else 0
