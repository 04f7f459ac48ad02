"""In hot-seat play, the screen that stands before each private decision."""

from textual.app import ComposeResult
from textual.binding import Binding

from conflict_tui.conflict2026.rules.steps import Step
from conflict_tui.conflict2026.rules.tables import ENEMY
from conflict_tui.conflict2026.screens.step_screen import StepScreen
from conflict_tui.conflict2026.widgets.lines import Lines, centred, in_the_middle, line, stacked
from conflict_tui.conflict2026.widgets.marks import keycap, side_name
from conflict_tui.conflict2026.widgets.panel import Panel
from conflict_tui.ui.look import colours

_SECRETS = {Step.BID: "bid", Step.ASSIGN: "assignment", Step.PLAN: "plan"}
_BANNER = 44


class HandOver(StepScreen):
    """Draws only the board, which is public."""

    HELP = """
        The next screen is for one player's eyes. Hand over the keyboard, and go on once the other
        player has looked away. Nothing on this screen is secret.
    """
    BINDINGS = [Binding("n", "go_on", "I am ready")]

    def compose_content(self) -> ComposeResult:
        yield self.track(Panel(self._notice, title="Hand-over"))

    def lesson(self) -> str:
        return ""

    def _notice(self, width: int, height: int) -> Lines:
        context, palette, side = self.context, colours(), self.context.side
        name, secret = context.scenario.name_of, _SECRETS[context.page.step]
        call = ("", f"Pass the keyboard to {name(side)}", "")
        banner = [(row.center(_BANNER), f"bold reverse {palette.side(side)}") for row in call]
        words = [
            line(
                side_name(context, ENEMY[side]), f", look away: {name(side)}'s {secret} is secret."
            )
        ]
        if ENEMY[side] not in context.snapshot.awaited:
            words.append(line((f"✓ {name(ENEMY[side])}'s {secret} is sealed.", palette.good)))
        blocks = (banner, words, [keycap("n", "when you are ready")])
        return in_the_middle(
            stacked([[centred(r, width) for r in b] for b in blocks], height), height
        )
