"""The base of every screen."""

from collections.abc import Mapping
from inspect import cleandoc
from typing import TypeVar, cast

from textual.app import ComposeResult
from textual.binding import Binding
from textual.events import Click, ScreenResume
from textual.message import Message

from conflict_tui.core.glossary import term_at, terms_in
from conflict_tui.games import MAIN_GAME
from conflict_tui.ui.game_app import GameApp
from conflict_tui.ui.glossary import TERMS
from conflict_tui.ui.screen_flow import FlowScreen
from conflict_tui.ui.widgets.bars import KeyBar, TitleBar

ResultT = TypeVar("ResultT")
ASKING = "To ask what a word, a number or a sign means, click it, or press i."
_RIGHT_BUTTON = 3


class BaseScreen(FlowScreen[ResultT]):
    """A screen with help and the usual keys.

    `?` shows `help_text()` and every binding that has a description. The key bar lists the
    bindings that are shown and that `check_action` allows.
    """

    HELP = ""
    """Plain paragraphs. Say what the player decides here and what follows from it."""
    BINDINGS = [
        Binding("left,h,shift+tab", "app.focus_previous", show=False),
        Binding("right,l,tab", "app.focus_next", show=False),
        Binding("question_mark", "app.help", "Help", key_display="?"),
        Binding("i", "explain", show=False),
        Binding("f1", "app.help", show=False),
        Binding("q", "app.quit", "Save and quit"),
    ]

    class Asked(Message):
        """The app shows these terms' meanings."""

        def __init__(self, meanings: Mapping[str, str]) -> None:
            super().__init__()
            self.meanings = meanings

    @property
    def shell(self) -> GameApp:
        return cast(GameApp, self.app)

    def help_text(self) -> str:
        return f"{cleandoc(self.HELP or '')}\n\n{ASKING}"

    def glossary(self) -> Mapping[str, str]:
        """The terms that this screen can explain, each with its meaning."""
        of_the_game = MAIN_GAME.parts.glossary(MAIN_GAME.parts.scenario())
        return TERMS | {term: about for term, about in of_the_game.items() if term not in TERMS}

    def explain(self, term: str, meaning: str) -> None:
        self.post_message(self.Asked({term: meaning}))

    def action_explain(self) -> None:
        """Every term on show, in the glossary's order."""
        known = self.glossary()
        shown = {term for row in self._rows_on_show() for term, _ in terms_in(known, row)}
        if shown:
            self.post_message(self.Asked({term: known[term] for term in known if term in shown}))

    def _only_to_read(self, x: int, y: int) -> bool:
        return any(
            getattr(widget, "only_to_read", False) for widget, _ in self.get_widgets_at(x, y)
        )

    def _rows_on_show(self) -> list[str]:
        rows = [""] * self.app.size.height
        for (y, x, _), runs in sorted(self.shell.painter.shown.items()):
            rows[y] = rows[y][:x].ljust(x) + "".join(words for words, _ in runs)
        return rows

    def is_bound(self, key: str, action: str) -> bool:
        """Whether a key would now run this action."""
        return key in (active := self.active_bindings) and active[key].binding.action == action

    async def run_chosen(self, action: str | None) -> None:
        """The callback for a menu of this screen's actions."""
        if action:
            await self.run_action(action)

    def on_click(self, event: Click) -> None:
        """Presses the key of any text drawn in a `bars.clickable` style, or explains a term.

        Where a click has another use, such as in a list, only the right button asks.
        """
        if "key" in (meta := event.style.meta):
            if meta["beneath"]:
                self.dismiss()
            self.shell.keys.click_key(meta["key"])
        elif event.button == _RIGHT_BUTTON or self._only_to_read(*event.screen_offset):
            known = self.glossary()
            if term := term_at(known, self._rows_on_show(), event.screen_x, event.screen_y):
                self.explain(term, known[term])

    def on_screen_resume(self, event: ScreenResume) -> None:
        """A new page has only just been styled, which Textual would do all over again."""
        event.refresh_styles = event.refresh_styles and self.stack_updates > 0


class TitledScreen(BaseScreen[ResultT]):
    """`body()` between a title and the keys, outside any game. Escape gives None."""

    BINDINGS = [Binding("escape", "dismiss", "Back"), Binding("q", "app.quit", "Quit")]

    def compose(self) -> ComposeResult:
        yield TitleBar()
        yield from self.body()
        yield KeyBar()

    def body(self) -> ComposeResult:
        yield from ()
