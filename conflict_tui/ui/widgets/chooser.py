"""A list to choose from, by keys, mouse or filter. It draws only the rows in sight.

Textual's `OptionList` is too slow for it: see docs/measurements.md.
"""

from collections.abc import Iterable
from typing import Any

from attrs import frozen
from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.geometry import Size
from textual.message import Message

from conflict_tui.core.search import Fit, fit, plain_words
from conflict_tui.ui.look import colours
from conflict_tui.ui.textual_patches.line_widget import LineWidget
from conflict_tui.ui.textual_patches.runs import Line
from conflict_tui.ui.widgets.text_runs import runs_of, styled

_LONGEST_FILTER = 40


@frozen
class Choice:
    value: Any
    label: str | Text
    detail: str | Text = ""
    """Set against the right edge."""
    enabled: bool = True
    """A disabled row is dim but for its detail. The cursor still visits it."""
    heading: bool = False
    """The cursor skips a heading, and a filter hides it."""
    keywords: str = ""
    """More text for the filter to match."""
    name: str = ""
    """What the filter takes for its name, if the label is cut short or holds more."""
    grave: bool = False
    """Picking it by mistake would be costly: a filter lists it last, and not for a near miss."""


class Chooser(LineWidget, can_focus=True):
    """Posts `Highlighted` when the cursor comes to a row (on mounting too), and `Picked`."""

    BINDINGS = [
        Binding("down,j", "move(1)", show=False),
        Binding("up,k", "move(-1)", show=False),
        Binding("pagedown", "leap(1)", show=False),
        Binding("pageup", "leap(-1)", show=False),
        Binding("home", "leap(-9999)", show=False),
        Binding("end", "leap(9999)", show=False),
        Binding("enter", "pick", show=False),
        Binding("slash", "filter", "Filter the list", show=False, key_display="/"),
    ]

    class _ChoiceMessage(Message):
        def __init__(self, chooser: "Chooser", choice: Choice) -> None:
            super().__init__()
            self.chooser = chooser
            self.value = choice.value

    class Highlighted(_ChoiceMessage):
        pass

    class Picked(_ChoiceMessage):
        pass

    class Filtered(Message):
        """`filter` has changed."""

    def __init__(
        self,
        choices: Iterable[Choice] = (),
        *,
        title: str = "",
        empty: str = "Nothing here.",
        filterable: bool = True,
        click_picks: bool = True,
        id: str | None = None,
        classes: str | None = None,
    ) -> None:
        """Without `click_picks`, a first click moves the cursor and a second picks."""
        super().__init__(id=id, classes=classes)
        if title:
            self.border_title = Text(title)
        self._empty = empty
        self._filterable = filterable
        self._click_picks = click_picks
        self._choices = self._rows = tuple(choices)
        self._cursor = self._nearest(0)
        self._top = 0
        self._texts: dict[tuple[int, bool, int, str], Text] = {}
        """The rows as they were last set, by index, cursor, width and theme."""
        self.filter: str | None = None
        """What has been typed since `/`, or None while the filter is closed."""

    @property
    def choices(self) -> tuple[Choice, ...]:
        return self._choices

    @property
    def current(self) -> Choice | None:
        return None if self._cursor is None else self._rows[self._cursor]

    @property
    def value(self) -> Any:
        return None if self.current is None else self.current.value

    def set_choices(self, choices: Iterable[Choice]) -> None:
        """The cursor stays on its value if that is still there, else at its position."""
        choices = tuple(choices)
        resized = len(choices) != len(self._choices)
        self._choices = choices
        self._apply_filter(self._cursor or 0, layout=resized and self.styles.is_auto_height)

    def reset(self) -> None:
        """Empties the list and closes the filter, so that new choices start at the top."""
        self.filter = None
        self.set_choices(())

    def select(self, value: object) -> None:
        """Moves the cursor to a value, closing a filter that hides it."""
        if self.filter and self._index_of(value) is None:
            self._set_filter(None)
        if (index := self._index_of(value)) is not None:
            self._move_to(index)

    def on_mount(self) -> None:
        self._post_highlighted()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._filterable or action != "filter"

    def action_move(self, step: int) -> None:
        indexes = [index for index, row in enumerate(self._rows) if not row.heading]
        if self._cursor is not None:
            self._move_to(indexes[(indexes.index(self._cursor) + step) % len(indexes)])

    def action_leap(self, pages: int) -> None:
        self._move_to(self._nearest((self._cursor or 0) + pages * self._height))

    def action_pick(self) -> None:
        if (choice := self.current) is not None and choice.enabled:
            if self.filter is not None:
                self._set_filter(None)
            self.post_message(self.Picked(self, choice))

    def action_filter(self) -> None:
        self._set_filter("")

    def check_consume_key(self, key: str, character: str | None) -> bool:
        printable = key in ("question_mark", "slash") or (character or "\n").isprintable()
        return self.filter is not None and printable

    def on_key(self, event: events.Key) -> None:
        if self.filter is None:
            return
        if event.key == "escape":
            self._set_filter(None)
        elif event.key == "backspace":
            self._set_filter(self.filter[:-1] if self.filter else None)
        elif event.character and event.is_printable:
            self._set_filter(self.filter + event.character)
        else:
            return
        event.stop()
        event.prevent_default()

    def on_paste(self, event: events.Paste) -> None:
        if self.filter is not None:
            self._set_filter(self.filter + event.text)

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None or offset.y >= self._height or event.button != 1:
            return
        index = self._top + offset.y
        if offset.x == self.size.width - 1 and len(self._rows) > self._height:
            self.action_leap(1 if 2 * offset.y >= self._height else -1)
        elif index < len(self._rows) and not self._rows[index].heading:
            picks = self._click_picks or index == self._cursor
            self._move_to(index)
            if picks:
                self.action_pick()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.stop()
        self._move_to(self._nearest((self._cursor or 0) + 1))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.stop()
        above = [index for index in range(self._cursor or 0) if not self._rows[index].heading]
        self._move_to(above[-1] if above else None)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return max(len(self._choices), 1) + (self.filter is not None)

    def get_content_width(self, container: Size, viewport: Size) -> int:
        rows = self._choices
        return max((len(row.label) + len(row.detail) + 5 for row in rows), default=20)

    def paint(self, size: Size, base: Style) -> list[Line]:
        palette, width = colours(), size.width - 1
        height = max(size.height - (self.filter is not None), 1)
        self._keep_cursor_in_sight(height)
        focused = self.has_focus
        lit = styled(
            base, f"bold on {palette.cursor}" if focused else f"not bold on {palette.panel}"
        )
        marks, mark_style = self._scroll_marks(height), styled(base, palette.faint)
        lines = []
        for y in range(size.height):
            index = self._top + y
            style = lit if index == self._cursor and y < height else base
            if y >= height:
                found = (f"  {len(self._rows)} found", palette.muted)
                typed = (self.filter or "", (" ", "reverse"))
                text = Text.assemble(("/ ", palette.accent), *typed, found)
            elif index < len(self._rows):
                key = (index, index == self._cursor, width, palette.id)
                if key not in self._texts:
                    self._texts[key] = self._row(self._rows[index], index == self._cursor, width)
                text = self._texts[key]
            else:
                nothing = "No match." if self.filter else self._empty
                text = Text("" if index else f"  {nothing}", palette.muted)
            edge = ("▐", mark_style) if y in marks else (" ", base if marks else style)
            lines.append([*runs_of(text, width, style), edge])
        return lines

    def _row(self, row: Choice, here: bool, width: int) -> Text:
        palette = colours()
        if row.heading:
            line = Text.assemble(row.label, style="")
            line.stylize_before(f"bold {palette.muted}")
        else:
            line = Text.assemble(("▸ " if here else "  ", palette.accent), row.label)
        detail = Text.assemble(row.detail)
        detail.stylize_before(palette.muted)
        if detail:
            detail.truncate(max(width - line.cell_len - 1, width // 2), overflow="ellipsis")
            detail.pad_left(1)
        line.truncate(max(width - detail.cell_len, 1), overflow="ellipsis", pad=True)
        if not row.enabled:
            line.stylize(palette.muted if here else palette.faint)
        return line.append(detail)

    def _scroll_marks(self, height: int) -> range:
        if (total := len(self._rows)) <= height:
            return range(0)
        length = max(1, height * height // total)
        start = round((height - length) * self._top / (total - height))
        return range(start, start + length)

    @property
    def _height(self) -> int:
        return max(self.size.height - (self.filter is not None), 1)

    def _keep_cursor_in_sight(self, height: int) -> None:
        cursor = self._cursor or 0
        first = cursor
        while first > 0 and self._rows[first - 1].heading:
            first -= 1
        top = max(min(self._top, first, len(self._rows) - height), 0)
        self._top = max(top, cursor - height + 1)

    def _set_filter(self, typed: str | None) -> None:
        toggled = (typed is None) != (self.filter is None)
        self.filter = typed and typed[:_LONGEST_FILTER]
        self._apply_filter(0, keep=not typed, layout=toggled and self.styles.is_auto_height)
        self.post_message(self.Filtered())
        if toggled:
            self.refresh_bindings()

    def _apply_filter(self, fallback: int, *, keep: bool = True, layout: bool) -> None:
        before = self.current
        typed = self.filter or ""
        self._rows = _matching(self._choices, typed) if plain_words(typed) else self._choices
        index = self._index_of(before.value) if keep and before is not None else None
        self._cursor = self._nearest(fallback) if index is None else index
        self._texts.clear()
        self.repaint()
        if layout:
            self.refresh(layout=True)
        if self.current != before:
            self._post_highlighted()

    def _index_of(self, value: object) -> int | None:
        rows = enumerate(self._rows)
        return next((index for index, row in rows if row.value == value and not row.heading), None)

    def _nearest(self, wanted: int) -> int | None:
        indexes = [index for index, row in enumerate(self._rows) if not row.heading]
        later = [index for index in indexes if index >= wanted]
        return later[0] if later else indexes[-1] if indexes else None

    def _move_to(self, index: int | None) -> None:
        if index is not None and index != self._cursor:
            self._cursor = index
            self.repaint()
            self._post_highlighted()

    def _post_highlighted(self) -> None:
        if self.current is not None and self.is_attached:
            self.post_message(self.Highlighted(self, self.current))


def _matching(choices: tuple[Choice, ...], typed: str) -> tuple[Choice, ...]:
    """The best fit first, and last the rows that are found only by their detail or keywords."""
    ranked = []
    for row in choices:
        by_name = fit(typed, row.name or str(row.label))
        at_all = by_name or fit(typed, f"{row.name} {row.label} {row.detail} {row.keywords}")
        if not row.heading and (by_name >= Fit.WORDS if row.grave else at_all):
            ranked.append(((row.grave and by_name < Fit.WHOLE, -by_name), row))
    return tuple(row for _, row in sorted(ranked, key=lambda pair: pair[0]))
