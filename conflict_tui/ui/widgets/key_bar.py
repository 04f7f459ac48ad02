"""The line of keys at the foot of a screen. Each is also a button."""

from typing import Any, NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.app import App
from textual.binding import Binding
from textual.keys import format_key
from textual.strip import Strip
from textual.widget import Widget

from conflict_tui.ui.look import colours

_FIRST = ("n", "enter", "a")
_LAST = ("escape", "question_mark", "q")
_NAMES = {"escape": "esc", "delete": "del", "backspace": "bksp", "enter": "enter", "space": "space"}


class Cap(NamedTuple):
    key: str
    name: str
    label: str
    enabled: bool

    @property
    def width(self) -> int:
        return cell_len(f" {self.name} {self.label} ")


def key_name(binding: Binding) -> str:
    key = binding.key
    if binding.key_display or key in _NAMES:
        return binding.key_display or _NAMES[key]
    return format_key(key)


def key_label(binding: Binding, app: App[Any]) -> str:
    """What `q` does depends on the game that is being played, and not on the screen."""
    return (binding.key == "q" and getattr(app, "quit_label", "")) or binding.description


class KeyBar(Widget):
    """Follows the screen's bindings. If they do not fit, the screen's last ones go first."""

    def __init__(self) -> None:
        super().__init__()
        self._caps: list[Cap] = []

    def on_mount(self) -> None:
        self._follow()
        self.screen.bindings_updated_signal.subscribe(self, self._follow, immediate=True)

    def on_unmount(self) -> None:
        self.screen.bindings_updated_signal.unsubscribe(self)

    def render_line(self, y: int) -> Strip:
        palette, base = colours(), self.rich_style
        segments = []
        for cap in self._fitted():
            ink = Style(color=palette.accent if cap.enabled else palette.faint, bold=cap.enabled)
            label = Style(color=palette.text if cap.enabled else palette.faint)
            segments += [
                Segment(f" {cap.name} ", base + ink),
                Segment(f"{cap.label} ", base + label),
            ]
        return Strip(segments).adjust_cell_length(self.size.width, base)

    def on_click(self, event: events.Click) -> None:
        left = event.x - self.gutter.left
        for cap in self._fitted():
            if 0 <= left < cap.width:
                self.app.simulate_key(cap.key)
            left -= cap.width

    def _follow(self, _: object = None) -> None:
        caps: dict[tuple[int, str], Cap] = {}
        for node, binding, enabled, _tip in self.screen.active_bindings.values():
            if binding.show and binding.description:
                cap = Cap(binding.key, key_name(binding), key_label(binding, self.app), enabled)
                caps.setdefault((id(node), binding.action), cap)
        ordered = sorted(caps.values(), key=_place)
        if ordered != self._caps:
            self._caps = ordered
            self.refresh()

    def _fitted(self) -> list[Cap]:
        caps = list(self._caps)

        def overflows() -> bool:
            return sum(cap.width for cap in caps) > self.size.width + 1

        if overflows():
            caps = [cap._replace(label=cap.label.replace("Save and quit", "Quit")) for cap in caps]
        while overflows() and (spare := [cap for cap in caps if cap.key not in _LAST]):
            caps.remove(spare[-1])
        return caps


def _place(cap: Cap) -> int:
    if cap.key in _FIRST:
        return _FIRST.index(cap.key) - len(_FIRST)
    return _LAST.index(cap.key) + 1 if cap.key in _LAST else 0
