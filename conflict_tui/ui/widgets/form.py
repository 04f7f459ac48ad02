"""Rows of options, each turned with left and right."""

from collections.abc import Iterable, Mapping
from typing import Any

from attrs import evolve, frozen
from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.message import Message

from conflict_tui.ui.look import colours
from conflict_tui.ui.widgets.chooser import Choice, Chooser

ARROWS = dict.fromkeys("◂▸", "Left and right change the row that the cursor is on.")


@frozen
class Field:
    id: str
    label: str
    options: Mapping[Any, str]
    """Each value, and what it is called. A field without options is a button, and is `Picked`."""
    value: Any = None
    enabled: bool = True


class Form(Chooser):
    """A `Chooser` whose values are the ids of its fields. Posts `Changed`."""

    BINDINGS = [
        Binding("left,h", "turn(-1)", "Change", key_display="←→"),
        Binding("right,l,space", "turn(1)", show=False),
    ]

    class Changed(Message):
        def __init__(self, field: str, value: Any) -> None:
            super().__init__()
            self.field = field
            self.value = value

    def __init__(self, fields: Iterable[Field], *, classes: str | None = None) -> None:
        self._fields = {field.id: field for field in fields}
        super().__init__(self._as_choices(), filterable=False, classes=classes)

    def __getitem__(self, field: str) -> Any:
        return self._fields[field].value

    def set_fields(self, fields: Iterable[Field]) -> None:
        self._fields = {field.id: field for field in fields}
        self.set_choices(self._as_choices())

    def action_turn(self, step: int) -> None:
        field = self._fields[self.value]
        if field.options and field.enabled:
            values = list(field.options)
            value = values[(values.index(field.value) + step) % len(values)]
            self.set_fields((self._fields | {field.id: evolve(field, value=value)}).values())
            self.post_message(self.Changed(field.id, value))

    def action_pick(self) -> None:
        if self._fields[self.value].options:
            self.action_turn(1)
        else:
            super().action_pick()

    def on_click(self, event: events.Click) -> None:
        """The left arrow turns back. Anywhere else on the row turns on."""
        offset = event.get_content_offset(self)
        fields = list(self._fields)
        if offset and abs(offset.x - self._label_width - 2) <= 1:
            if (place := self._top + offset.y) < len(fields):
                self.select(fields[place])
            if place < len(fields) and self._fields[self.value].options:
                event.prevent_default()
                self.action_turn(-1)

    @property
    def _label_width(self) -> int:
        return max(len(field.label) for field in self._fields.values() if field.options) + 2

    def _as_choices(self) -> list[Choice]:
        return [
            Choice(field.id, self._line(field), enabled=field.enabled)
            for field in self._fields.values()
        ]

    def _line(self, field: Field) -> Text:
        palette = colours()
        if not field.options:
            return Text(field.label, f"bold {palette.accent}")
        return Text.assemble(
            (field.label.ljust(self._label_width), palette.muted),
            ("◂ ", palette.faint),
            field.options[field.value],
            (" ▸", palette.faint),
        )
