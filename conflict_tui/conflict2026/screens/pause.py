"""The game menu, and resigning."""

from typing import ClassVar

from attrs import evolve
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.rules.tables import ENEMY
from conflict_tui.ui.screens.dialogs import Confirm, Dialog
from conflict_tui.ui.widgets.chooser import Choice, Chooser

_KEYS = {
    "threats": "f", "deal": "d", "victory": "v", "map": "m",
    "cards": "c", "log": "e", "back_issues": "b", "pace": "p",
}  # fmt: skip
"""The key of each action that has one, as on the step's screen."""


class PauseMenu(Dialog[str | None]):
    """Gives the action for the step's screen to run."""

    HELP = "Leaving loses nothing, not even a half-made plan. Resigning ends the game."
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "dismiss", show=False),
        *(Binding(key, f"choose({action!r})", show=False) for action, key in _KEYS.items()),
    ]

    def __init__(self, context: StepContext) -> None:
        super().__init__(f"Week {context.board.week} · Game menu")
        self.context = context

    def body(self) -> ComposeResult:
        context = self.context
        sides = (context.you,) if context.you else context.local.seats
        brisk = context.local.pace is not None and context.local.pace.brisk
        resignations = [
            Choice(f"resign({side!r})", f"Resign as {context.scenario.name_of(side)}")
            for side in (sides if context.snapshot.awaited else ())
        ]
        entries = [
            Choice("", "Back to the game", "esc"),
            *[Choice("threats", "Threats and requests")] * context.before_the_plans,
            *[Choice("deal", "The deal")] * context.has_deal,
            Choice("victory", "Victory paths"),
            Choice("map", "Map"),
            Choice("cards", "Cards, buildings and arenas"),
            Choice("log", "Event log"),
            Choice("back_issues", "Back issues of the paper"),
            Choice("pace", f"Turn the brisk pace {'off' if brisk else 'on'}"),
            Choice("app.reference", "Rules reference"),
            Choice("leave", "Save and leave this game" if context.local.seats else "Stop watching"),
            *resignations,
        ]
        rows = (evolve(row, detail=_KEYS.get(row.value, row.detail)) for row in entries)
        yield Chooser(rows, filterable=False)

    def action_choose(self, action: str) -> None:
        if any(row.value == action for row in self.query_one(Chooser).choices):
            self.dismiss(action)

    def on_chooser_picked(self, message: Chooser.Picked) -> None:
        self.dismiss(message.value)


class ConfirmResignation(Confirm):
    def __init__(self, context: StepContext, side: str) -> None:
        name = context.scenario.name_of
        question = f"The war ends now, and {name(ENEMY[side])} wins. This cannot be undone."
        super().__init__(f"Resign as {name(side)}?", question, yes="Resign", no="Fight on")
