"""Between two people: the wait for one elsewhere, and the hand-over to one at this keyboard."""

from textual.app import ComposeResult
from textual.binding import Binding

from conflict_tui.conflict2026.play.company import hand_over, waiting
from conflict_tui.conflict2026.play.reports import log
from conflict_tui.conflict2026.screens.step_screen import StepScreen
from conflict_tui.conflict2026.widgets.sections import announced


class WaitingScreen(StepScreen):
    HELP = """
        The game goes on by itself once everybody has decided. Meanwhile the cards, the map and
        the log are open to you. You can also leave: the match is saved, and waits for you.
    """
    DISABLED = StepScreen.DISABLED | {"go_on"}

    def compose_content(self) -> ComposeResult:
        yield self.page("Waiting", waiting, "sidebar")
        so_far = self.page("The week so far", lambda context: log(context, context.week_events))
        so_far.follows = True
        yield so_far


class HandOver(StepScreen):
    """Draws only the board, which is public."""

    HELP = """
        The next screen is for one player's eyes. Hand over the keyboard, and go on once the other
        player has looked away. Nothing on this screen is secret.
    """
    BINDINGS = [Binding("n", "go_on", "I am ready")]

    def compose_content(self) -> ComposeResult:
        yield self.page("Hand-over", hand_over, layout=announced)
