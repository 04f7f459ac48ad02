"""The two screens of the brisk pace: the paper with the bid, and the week's results."""

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widget import Widget

from conflict_tui.conflict2026.map.widget import WarMap
from conflict_tui.conflict2026.play.brisk import RESULTS_TITLE, digest
from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.preparation import bid_facts, bid_stakes, market, rival_bids
from conflict_tui.conflict2026.rules.tables import BUDGET, ENEMY
from conflict_tui.conflict2026.screens.bid import BidScreen
from conflict_tui.conflict2026.screens.check import VictoryCheck
from conflict_tui.conflict2026.screens.step_screen import StepScreen
from conflict_tui.conflict2026.text.outlook import INITIATIVE_PRIZE
from conflict_tui.conflict2026.text.wording import possessive
from conflict_tui.conflict2026.widgets import status_lines
from conflict_tui.conflict2026.widgets.lines import Lines, fitted, line, stacked, wrapped
from conflict_tui.conflict2026.widgets.newspaper import Newspaper
from conflict_tui.conflict2026.widgets.sections import phrase, section_lines
from conflict_tui.ui.look import colours

_BID_LINES = 4
"""The height of the bid in a small window, with its border and without its stakes."""
_BUTTON = 4
"""The columns from one bid's button to the next."""


class PaperAndBid(BidScreen):
    """In a small window, the bid takes a few lines under the paper."""

    NAME = "News and bid"
    BINDINGS = [
        Binding("up,k,pageup", "scroll_paper(-1)", show=False, priority=True),
        Binding(
            "down,j,pagedown", "scroll_paper(1)", "Scroll the paper", show=False, priority=True
        ),
    ]

    def __init__(self, context: StepContext) -> None:
        super().__init__(context)
        self._paper = Newspaper(context)
        self._paper.can_focus = False
        self.tiles.add_class("bid")

    def compose_content(self) -> ComposeResult:
        yield self._paper
        yield self.tiles

    def prepare(self) -> None:
        self._paper.open(self.context)
        super().prepare()

    def fit_to_window(self) -> None:
        super().fit_to_window()
        self.summary.display = self.map_fits and not self.large
        self.tiles.styles.height = (
            None if self.large else _BID_LINES + len(self._stakes(self.app.size.width - 4))
        )

    def status(self, width: int) -> Lines:
        income = [] if self.large else status_lines.income(self.context, width)
        return [*super().status(width), *income]

    def action_scroll_paper(self, pages: int) -> None:
        self._paper.action_turn(pages)

    def amount_at(self, event: events.Click) -> int | None:
        x, y = event.screen_offset - self.tiles.content_region.offset
        return x // _BUTTON if y == 0 and x >= 0 else None

    def bid_lines(self, width: int, height: int) -> Lines:
        context, muted = self.context, colours().muted
        held = context.snapshot.view.nation.stock[BUDGET]
        budget = (f"You have {held} {context.scenario.name_of(BUDGET)}.", muted)
        if self.large:
            facts = section_lines(context, bid_facts(context), width, height - 3)
            return stacked([[line(self._buttons(), " ", budget), self.prospect()], facts], height)
        for_hire = ", ".join(each.heading for each in market(context).entries if not each.details)
        rival = possessive(context.scenario.name_of(ENEMY[context.side]))
        habit = line((f" · {rival} latest bids ", muted), rival_bids(context))
        rows = [
            line(self._buttons(), " ", self.prospect(), " ", budget),
            line(("For hire ", muted), for_hire, habit if context.board.week > 1 else ""),
            *self._stakes(width),
        ]
        return [fitted(row, width) for row in rows]

    def _buttons(self) -> Text:
        palette, buttons = colours(), Text()
        for amount in range(self.context.scenario.rules.max_bid + 1):
            if amount == self.decision.amount:
                buttons += line((f"[{amount}]", f"bold reverse {palette.accent}"), " ")
            else:
                possible = amount <= self.editor.highest
                buttons.append(f" {amount}  ", "bold" if possible else palette.faint)
        return buttons

    def _stakes(self, width: int) -> Lines:
        stakes = [
            row
            for each in market(self.context).entries
            if each.details
            for row in wrapped(line((f"{each.heading}: ", colours().info), *each.details), width, 2)
        ]
        stakes += [phrase(self.context, each) for each in bid_stakes(self.context)]
        return stakes or [line((INITIATIVE_PRIZE, colours().muted))]


class WeekResults(VictoryCheck):
    NAME = RESULTS_TITLE
    HELP = """
        Both plans, the side actors, the crisis and the victory check, with what mattered in its
        order. The map shows the week's attacks.

        e lists everything, and v shows all the paths.
        p goes back to a screen for each phase.
    """

    def __init__(self, context: StepContext) -> None:
        super().__init__(context)
        self._small_map = WarMap(context.scenario)
        self._digest = self.page("What mattered", digest)
        self._digest.can_focus = True

    def compose_content(self) -> ComposeResult:
        yield from (self._digest, self._small_map)

    def first_focus(self) -> Widget:
        return self._digest

    def prepare(self) -> None:
        self._small_map.show(self.context.board, self.context.week_events)

    def fit_to_window(self) -> None:
        """In a small window a map stands beside the list, if there are attacks to show."""
        super().fit_to_window()
        self._small_map.display = not self.map_fits and bool(self._small_map.attacks)

    def status(self, width: int) -> Lines:
        """That nobody has won goes without saying."""
        return self.outcome_banner(width) or StepScreen.status(self, width)
