"""While a person at another terminal decides."""

from textual.app import ComposeResult

from conflict_tui.conflict2026.rules.decisions import Bid, Plan
from conflict_tui.conflict2026.rules.steps import Step
from conflict_tui.conflict2026.rules.tables import BUDGET, SIDES
from conflict_tui.conflict2026.screens.step_screen import StepScreen
from conflict_tui.conflict2026.text.orders import order_title
from conflict_tui.conflict2026.text.wording import listed
from conflict_tui.conflict2026.widgets.draft_order import draft_order
from conflict_tui.conflict2026.widgets.event_lines import log_lines
from conflict_tui.conflict2026.widgets.lines import Lines, justified, rule, stacked, wrapped
from conflict_tui.conflict2026.widgets.marks import seat_name
from conflict_tui.conflict2026.widgets.panel import Panel
from conflict_tui.ui.look import colours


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
