"""Step 4: the specialist draft."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.widget import Widget

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.editors import Editor
from conflict_tui.conflict2026.play.preparation import (
    candidate,
    candidate_in_full,
    for_hire,
)
from conflict_tui.conflict2026.rules.decisions import Pick
from conflict_tui.conflict2026.screens.decision_screen import DecisionScreen
from conflict_tui.conflict2026.screens.step_screen import StepScreen
from conflict_tui.conflict2026.text.event_log import describe_event
from conflict_tui.conflict2026.widgets.event_lines import draft_order
from conflict_tui.conflict2026.widgets.lines import Lines, centred_block, in_the_middle, line
from conflict_tui.conflict2026.widgets.marks import side_name
from conflict_tui.conflict2026.widgets.panel import Panel
from conflict_tui.conflict2026.widgets.sections import ink
from conflict_tui.ui.widgets.chooser import Choice, Chooser

_HELP = """
    The sides take turns to hire from one market until it is empty. Hiring is free, and a
    specialist stays for the rest of the game.

    In a building, a specialist yields its resource every week. In reserve, they can lead the
    packages that need their kind. Taking one that the other side needs is also a move.

    A veteran changes a rule for as long as they sit in your council. d shows both councils.
"""


class DraftScreen(DecisionScreen[Pick]):
    HELP = _HELP
    BINDINGS = [Binding("n", "go_on", "Hire")]

    def __init__(self, context: StepContext) -> None:
        super().__init__(context)
        self._market = Chooser(click_picks=False, id="market", classes="panel")
        self._uses = self.page(
            "Specialist", lambda c: candidate_in_full(c, self.decision.specialist)
        )
        self._uses.can_focus = True
        self._order = self.track(
            Panel(lambda width, height: draft_order(self.context, width, height), title="Picks")
        )

    def compose_content(self) -> ComposeResult:
        with Container(classes="column"):
            yield from (self._market, self._order)
        yield self._uses

    def first_focus(self) -> Widget:
        return self._market

    def new_editor(self) -> Editor[Pick]:
        return Editor(self.context, Pick(for_hire(self.context)[0]))

    def prepare(self) -> None:
        context = self.context
        self._market.border_title = line(side_name(context, context.side), " to pick")
        self._market.reset()
        self._market.set_choices(
            Choice(kind, entry.heading, line((entry.note, ink(context, entry.tone or "good"))))
            for kind in for_hire(context)
            for entry in [candidate(context, kind)]
        )
        super().prepare()
        picks = context.picks
        if any(pick.side == context.side for pick in picks):
            latest = describe_event(context.scenario, picks[-1])
            name = context.scenario.name_of(context.side)
            prompt = f" Now {name} picks." if context.local.hot_seat else " Pick again."
            self.show_message(latest, (prompt, "bold"))

    def show_decision(self) -> None:
        self._market.select(self.decision.specialist)
        self._uses.entitle(self.context.scenario.name_of(self.decision.specialist))
        self._uses.rewind()

    def on_chooser_highlighted(self) -> None:
        if self._market.value is not None:
            self.revise(Pick(self._market.value))

    def on_chooser_picked(self, message: Chooser.Picked) -> None:
        self.dismiss(Pick(message.value))


class DraftResults(StepScreen):
    """For a seat that had no pick of its own."""

    HELP = _HELP

    def compose_content(self) -> ComposeResult:
        yield self.track(Panel(self._hired, title="The market is empty"))
        yield self.track(
            Panel(
                lambda width, _: draft_order(self.context, width), title="Picks", classes="sidebar"
            )
        )

    def _hired(self, width: int, height: int) -> Lines:
        said = [describe_event(self.context.scenario, event) for event in self.context.page.events]
        return in_the_middle([row for words in said for row in centred_block(words, width)], height)
