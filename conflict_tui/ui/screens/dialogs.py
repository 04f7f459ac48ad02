"""Small screens that float over another: a question, a line to type, something to read."""

from collections.abc import Callable, Iterable, Mapping

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.events import Key
from textual.widgets import Input, Static

from conflict_tui.ui.screens.base import BaseScreen, ResultT
from conflict_tui.ui.textual_patches.decoding import LONGEST_PASTE
from conflict_tui.ui.widgets.bars import KeyBar
from conflict_tui.ui.widgets.chooser import Choice, Chooser
from conflict_tui.ui.widgets.reader import Reader


class Dialog(BaseScreen[ResultT]):
    """A titled box around `body()`, with its keys as buttons. Escape gives None."""

    BINDINGS = [
        Binding("escape", "dismiss", "Close"),
        Binding("question_mark", "app.help", show=False),
        Binding("q", "app.quit", show=False),
    ]

    def __init__(self, title: str, text: str | Text = "", *, classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self.title, self._text = title, text

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = Content(self.title or "")
            yield from self.body()
            yield KeyBar()

    def body(self) -> ComposeResult:
        if self._text:
            yield Static(self._text, markup=False, classes="question")

    def glossary(self) -> Mapping[str, str]:
        """That of the screen beneath."""
        beneath = self.app.screen_stack[self.app.screen_stack.index(self) - 1]
        return beneath.glossary() if isinstance(beneath, BaseScreen) else super().glossary()


class Notice(Dialog[None]):
    """Text to read, which scrolls if it must."""

    BINDINGS = [Binding("enter,n", "dismiss", show=False)]

    def body(self) -> ComposeResult:
        yield Reader(self._text)


class Question(Dialog[ResultT]):
    """Some text over a list. Gives the value of the row that is picked."""

    def __init__(
        self, title: str, text: str | Text, choices: Iterable[Choice], *, classes: str | None = None
    ) -> None:
        super().__init__(title, text, classes=classes)
        self.answers = Chooser(choices, filterable=False)

    def body(self) -> ComposeResult:
        yield from super().body()
        yield self.answers

    def on_chooser_picked(self, message: Chooser.Picked) -> None:
        self.dismiss(message.value)


class Confirm(Question[bool | None]):
    """True for yes. The cursor starts on no, and `n` does nothing: it means "go on" elsewhere."""

    BINDINGS = [Binding("y", "dismiss(True)", "Yes")]

    def __init__(self, title: str, text: str | Text, yes: str = "Yes", no: str = "Cancel") -> None:
        super().__init__(title, text, (Choice(False, no), Choice(True, yes)))


class Prompt(Dialog[str | None]):
    """One line of text. `check` says what is wrong with it, or nothing."""

    BINDINGS = [Binding("enter", "accept", "OK", priority=True)]

    def __init__(
        self,
        title: str,
        text: str | Text = "",
        *,
        value: str = "",
        longest: int = 60,
        check: Callable[[str], str] = lambda _: "",
    ) -> None:
        super().__init__(title, text)
        self._check, self._longest = check, longest
        self._input = Input(value, max_length=longest + LONGEST_PASTE, compact=True)
        self._input.cursor_blink = False
        self._problem = Static(markup=False, classes="problem")

    def body(self) -> ComposeResult:
        yield from super().body()
        yield self._input
        yield self._problem

    def on_key(self, event: Key) -> None:
        """Textual drops the joiners, which Persian words and some emoji need."""
        if event.character in ("\u200c", "\u200d"):
            self._input.insert_text_at_cursor(event.character)

    def action_accept(self) -> None:
        value = self._input.value.strip()
        if len(value) > self._longest:
            self._problem.update(f"That is {len(value)} characters (limit: {self._longest}).")
        elif problem := self._check(value):
            self._problem.update(problem)
        else:
            self.dismiss(value)


class GameMenu(Question[str | None]):
    """Gives the action for the screen beneath to run. A row's detail is its key there, and here."""

    HELP = "Leaving loses nothing, not even a half-made move or plan. Resigning cannot be undone."
    BINDINGS = [Binding("n", "dismiss", show=False)]

    def __init__(self, title: str, entries: Iterable[Choice]) -> None:
        super().__init__(title, "", [Choice("", "Back to the game", "esc"), *entries])

    def on_key(self, event: Key) -> None:
        if chosen := [row.value for row in self.answers.choices if row.detail == event.key]:
            event.stop()
            self.dismiss(chosen[0])
