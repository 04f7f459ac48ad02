"""The dialog in which a match is set up."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from conflict_tui.server.visitor.match_form import MatchForm
from conflict_tui.ui.screens.dialogs import Dialog
from conflict_tui.ui.widgets.caption import Caption
from conflict_tui.ui.widgets.form import Form


class NewMatch(Dialog[bool | None]):
    HELP = """
        Choose the game and your seat. Anyone in the lobby can join or watch an open match. A match
        by invitation is hidden from everyone who does not have its code, and has free chat.

        A live match gives each player one clock for the whole game, which gains time each week or
        round. A match by days gives some days for each move. When a player's time is up, the other
        may claim the win or give more. That goes for an untimed match too, after a long wait.

        A rated match counts on the ladder. It has no AI players, no advisor and no chance of
        winning on show. The deal gives Conflict 2026 circumstances and cabinets by lot.

        The match starts when every seat is taken. The server rolls the dice, and nobody chooses or
        sees their seed.
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("n", "create", "Create")]

    def __init__(self, match: MatchForm) -> None:
        super().__init__(match.title)
        self._match = match
        self._form = Form(match.fields())
        self._problem = Caption(id="match-problem")

    def body(self) -> ComposeResult:
        yield self._form
        yield self._problem

    def on_form_changed(self, message: Form.Changed) -> None:
        self._match.chosen[message.field] = message.value
        self._form.set_fields(self._match.fields())
        self._problem.show("")

    def on_chooser_picked(self) -> None:
        self.action_create()

    def action_create(self) -> None:
        if problem := self._match.problem():
            self._problem.show(problem)
        else:
            self.dismiss(True)
