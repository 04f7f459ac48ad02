"""Step 4: the specialist draft."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.editors import PickEditor
from conflict_tui.conflict2026.play.preparation import (
    candidate,
    candidate_in_full,
    for_hire,
    picking_order,
)
from conflict_tui.conflict2026.rules.decisions import Pick
from conflict_tui.conflict2026.screens.decision_screen import DecisionScreen
from conflict_tui.conflict2026.widgets.lines import Lines, justified, line
from conflict_tui.conflict2026.widgets.panel import Panel
from conflict_tui.conflict2026.widgets.sections import figure, ink, phrase
from conflict_tui.ui.widgets.chooser import Choice, Chooser


class DraftScreen(DecisionScreen[Pick]):
    HELP = """
        The sides take turns to hire from one market until it is empty. Hiring is free, and a
        specialist stays for the rest of the game.

        In a building, a specialist yields its resource every week. In reserve, they can lead the
        packages that need their kind. Taking one that the other side needs is also a move.

        A veteran changes a rule for as long as they sit in your council. d shows both councils.
    """
    BINDINGS = [Binding("n", "go_on", "Hire")]
    EDITOR = PickEditor

    def __init__(self, context: StepContext) -> None:
        super().__init__(context)
        self.main = self._market = Chooser(click_picks=False, id="market", classes="panel")
        self._uses = self.page(
            "Specialist", lambda c: candidate_in_full(c, self.decision.specialist)
        )
        self._uses.can_focus = True
        self._order = self.track(
            Panel(lambda *size: draft_order(self.context, *size), title="Picks")
        )

    def compose_content(self) -> ComposeResult:
        with Container(classes="column"):
            yield from (self._market, self._order)
        yield self._uses

    def fit_to_window(self) -> None:
        """No figure of the summary bears on a pick, unless a guide is teaching what they are."""
        super().fit_to_window()
        self.summary.display &= self.context.guided

    def prepare(self) -> None:
        context = self.context
        self._market.border_title = line(phrase(context.who(context.side)), " to pick")
        self._market.reset()
        self._market.set_choices(
            Choice(kind, entry.heading, line((entry.note, ink(entry.tone or "good"))))
            for kind in for_hire(context)
            for entry in [candidate(context, kind)]
        )
        super().prepare()

    def show_decision(self) -> None:
        super().show_decision()
        self._market.select(self.decision.specialist)
        self._uses.entitle(self.context.scenario.name_of(self.decision.specialist))
        self._uses.rewind()

    def on_chooser_highlighted(self) -> None:
        if self._market.value is not None:
            self.revise(Pick(self._market.value))

    def on_chooser_picked(self, message: Chooser.Picked) -> None:
        self.dismiss(Pick(message.value))


def draft_order(context: StepContext, width: int, height: int) -> Lines:
    """If the picks do not all fit, those around the next."""
    lines = [justified(phrase(each), figure(each), width) for each in picking_order(context)]
    first_shown = max(0, min(len(context.picks) + min(2, height), len(lines)) - height)
    return lines[first_shown : first_shown + height]
