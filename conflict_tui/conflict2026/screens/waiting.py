"""Between two people: the wait for one elsewhere, and the hand-over to one at this keyboard."""

from textual.app import ComposeResult
from textual.binding import Binding

from conflict_tui.conflict2026.rules.decisions import Bid, Plan
from conflict_tui.conflict2026.rules.steps import Step
from conflict_tui.conflict2026.rules.tables import BUDGET, ENEMY, SIDES
from conflict_tui.conflict2026.screens.step_screen import StepScreen
from conflict_tui.conflict2026.text.orders import order_title
from conflict_tui.conflict2026.text.wording import listed
from conflict_tui.conflict2026.widgets.event_lines import draft_order, log_lines
from conflict_tui.conflict2026.widgets.lines import (
    Lines,
    centred,
    in_the_middle,
    justified,
    line,
    rule,
    stacked,
    wrapped,
)
from conflict_tui.conflict2026.widgets.marks import keycap, seat_name, side_name
from conflict_tui.conflict2026.widgets.panel import Panel
from conflict_tui.ui.look import colours

_SECRETS = {Step.BID: "bid", Step.ASSIGN: "assignment", Step.PLAN: "plan"}
_BANNER = 44


class WaitingScreen(StepScreen):
    HELP = """
        The game goes on by itself once everybody has decided. Meanwhile the cards, the map and
        the log are open to you. You can also leave: the match is saved, and waits for you.
    """
    DISABLED = StepScreen.DISABLED | {"go_on"}

    def compose_content(self) -> ComposeResult:
        yield self.track(Panel(self._seats, title="Waiting", id="seats"))
        so_far = Panel(
            lambda width, _: log_lines(self.context, self.context.week_events, width),
            title="The week so far",
        )
        so_far.follows = True
        yield self.track(so_far)

    def _seats(self, width: int, height: int) -> Lines:
        context, palette = self.context, colours()
        awaited, drafting = context.snapshot.awaited, context.page.step is Step.DRAFT
        busy = ("○ is picking" if drafting else "○ is deciding", palette.accent)
        done = ("", "") if drafting else ("✓ is ready", palette.good)
        doing = dict.fromkeys(context.snapshot.away, ("○ is away", palette.warning))
        seats = [
            justified(
                seat_name(context, side), doing.get(side, busy) if side in awaited else done, width
            )
            for side in SIDES
        ]
        names = listed(context.scenario.name_of(side) for side in SIDES if side in awaited)
        call = wrapped((f"Waiting for {names or 'the side actors'}…", "bold"), width)
        rest = (
            [rule("Picks", width), *draft_order(context, width)] if drafting else self._own(width)
        )
        return stacked([call, seats, rest], height)

    def _own(self, width: int) -> Lines:
        context = self.context
        match context.snapshot.view.sealed:
            case Bid(amount):
                title, rows = "Your sealed bid", [f"{amount} {context.scenario.name_of(BUDGET)}"]
            case Plan(orders):
                titles = [order_title(context.scenario, context.side, order) for order in orders]
                title, rows = "Your sealed plan", titles or ["No action"]
            case _:
                return []
        return [rule(title, width), *(part for row in rows for part in wrapped(row, width, 2))]


class HandOver(StepScreen):
    """Draws only the board, which is public."""

    HELP = """
        The next screen is for one player's eyes. Hand over the keyboard, and go on once the other
        player has looked away. Nothing on this screen is secret.
    """
    BINDINGS = [Binding("n", "go_on", "I am ready")]

    def compose_content(self) -> ComposeResult:
        yield self.track(Panel(self._notice, title="Hand-over"))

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
