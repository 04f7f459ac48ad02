"""Text in a box of fixed size."""

from rich.text import Text
from textual.content import Content
from textual.widget import Widget


class Caption(Widget):
    """Unlike `Static`, it never reads markup, and changing it lays nothing out again."""

    only_to_read = True

    def __init__(
        self, text: str | Text = "", *, id: str | None = None, classes: str | None = None
    ) -> None:
        super().__init__(id=id, classes=classes)
        self._text = text

    def show(self, text: str | Text) -> None:
        self._text = text
        self.refresh()

    def render(self) -> Content | Text:
        return Content(self._text) if isinstance(self._text, str) else self._text
