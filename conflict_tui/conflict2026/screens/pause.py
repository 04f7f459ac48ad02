"""The game menu, and resigning."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.rules.tables import ENEMY
from conflict_tui.ui.screens.dialogs import Confirm, Dialog
from conflict_tui.ui.widgets.chooser import Choice, Chooser


class PauseMenu(Dialog[str | None]):
    """Gives the action for the step's screen to run."""

    HELP = "Leaving loses nothing, not even a half-made plan. Resigning ends the game."
    BINDINGS: ClassVar[list[BindingType]] = [Binding("n", "dismiss", show=False)]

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
            *[Choice("threats", "Threats and requests", "f")] * context.before_the_plans,
            *[Choice("deal", "The deal", "d")] * context.has_deal,
            Choice("victory", "Victory paths", "v"),
            Choice("map", "Map", "m"),
            Choice("cards", "Cards, buildings and arenas", "c"),
            Choice("log", "Event log", "e"),
            Choice("back_issues", "Back issues of the paper", "b"),
            Choice("pace", f"Turn the brisk pace {'off' if brisk else 'on'}", "p"),
            Choice("app.reference", "Rules reference"),
            Choice("leave", "Save and leave this game" if context.local.seats else "Stop watching"),
            *resignations,
        ]
        yield Chooser(entries, filterable=False)

    def on_chooser_picked(self, message: Chooser.Picked) -> None:
        self.dismiss(message.value)


class ConfirmResignation(Confirm):
    def __init__(self, context: StepContext, side: str) -> None:
        name = context.scenario.name_of
        question = f"The war ends now, and {name(ENEMY[side])} wins. This cannot be undone."
        super().__init__(f"Resign as {name(side)}?", question, yes="Resign", no="Fight on")
