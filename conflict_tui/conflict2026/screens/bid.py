"""Steps 2 and 3: the sealed bid for the initiative, and its result."""

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widget import Widget

from conflict_tui.conflict2026.play.briefing import timing
from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.editors import BidEditor
from conflict_tui.conflict2026.play.guide import includes
from conflict_tui.conflict2026.play.preparation import bid_facts, bid_prospect, bid_warning, market
from conflict_tui.conflict2026.play.results import by_traits
from conflict_tui.conflict2026.rules.decisions import Bid
from conflict_tui.conflict2026.rules.events import BidsRevealed
from conflict_tui.conflict2026.rules.steps import Step
from conflict_tui.conflict2026.rules.tables import BUDGET, SIDES
from conflict_tui.conflict2026.screens.decision_screen import DecisionScreen
from conflict_tui.conflict2026.screens.step_screen import StepScreen
from conflict_tui.conflict2026.text.outlook import INITIATIVE_PRIZE
from conflict_tui.conflict2026.widgets.event_lines import draft_order
from conflict_tui.conflict2026.widgets.lines import (
    Lines,
    beside,
    centred,
    centred_block,
    fitted,
    in_the_middle,
    line,
    stacked,
)
from conflict_tui.conflict2026.widgets.marks import side_name
from conflict_tui.conflict2026.widgets.panel import Panel
from conflict_tui.conflict2026.widgets.sections import phrase, section_lines
from conflict_tui.ui.look import colours, look

_WIDEST_TILE = 17
_FIGURES = (
    "▄▀▀▄| ▄█ |▀▀▀▄|▀▀▀▄|█  █|█▀▀▀|▄▀▀ |▀▀▀█|▄▀▀▄|▄▀▀▄",
    "█  █|  █ |▄▀▀ | ▀▀▄|▀▀▀█|▀▀▀▄|█▀▀▄| ▄▀ |▄▀▀▄| ▀▀█",
    " ▀▀ | ▀▀▀|▀▀▀▀|▀▀▀ |   ▀|▀▀▀ | ▀▀ | ▀  | ▀▀ | ▀▀ ",
)


def _tile(amount: int, caption: str, width: int, colour: str, *, lit: bool) -> Lines:
    """A figure in a frame. The lit one has a double frame, which needs no colour to be seen."""
    top, side, bottom = ("╔═╗", "║", "╚═╝") if lit else ("╭─╮", "│", "╰─╯")
    edge, inner = colour if lit else colours().line, width - 2
    plain = look().ascii or inner < 4
    figure = [row.split("|")[amount] for row in _FIGURES]
    rows = [(row, f"bold {colour}") for row in (["", str(amount), ""] if plain else figure)]
    rows.append((caption, f"bold reverse {colour}" if lit else colour))
    return [
        line((top[0] + top[1] * inner + top[2], edge)),
        *(line((side, edge), fitted(centred(row, inner), inner), (side, edge)) for row in rows),
        line((bottom[0] + bottom[1] * inner + bottom[2], edge)),
    ]


class BidScreen(DecisionScreen[Bid]):
    HELP = """
        Both sides bid {budget} in secret, and both pay what they bid, win or lose.

        The higher bid takes the initiative for the week:
        - it has the first pick of the specialists on the market;
        - its plan acts first, so it can foil a package, or launch one before it can be foiled;
        - it wins the game if both sides complete a victory path this week.

        The plans then take turns, so going second lets you answer a blow before the check.

        A tie goes to each side in turn.
    """
    BINDINGS = [
        Binding("n", "go_on", "Seal the bid"),
        Binding("left,h,up,k", "step(-1)", show=False, priority=True),
        Binding("right,l,down,j", "step(1)", show=False, priority=True),
        Binding("0", "bid(0)", "Bid that much", show=False, key_display="0-9"),
        *(Binding(str(amount), f"bid({amount})", show=False) for amount in range(1, 10)),
    ]
    editor: BidEditor

    def __init__(self, context: StepContext) -> None:
        super().__init__(context)
        self.tiles = self.track(Panel(self.bid_lines, title="Your sealed bid", focusable=True))
        self._market = self.page("At stake", bid_facts, "sidebar")
        self._tiles_at = (0, 0, 1)
        """The first tile's column and row, and the columns from one tile to the next."""

    def compose_content(self) -> ComposeResult:
        yield from (self.tiles, self._market)

    def first_focus(self) -> Widget:
        return self.tiles

    def new_editor(self) -> BidEditor:
        return BidEditor(self.context)

    def show_decision(self) -> None:
        self.tiles.redraw()

    def show_edit(self) -> None:
        super().show_edit()
        if warning := bid_warning(self.context, self.decision.amount):
            self.show_message((warning, f"bold {colours().warning}"))

    def action_step(self, step: int) -> None:
        self.action_bid(max(0, self.decision.amount + step))

    def action_bid(self, amount: int) -> None:
        highest = self.editor.highest
        if amount <= highest:
            self.revise(Bid(amount))
        else:
            self.show_message((f"The most that you can bid is {highest}.", colours().warning))

    def on_click(self, event: events.Click) -> None:
        amount = self.amount_at(event)
        if amount is not None and amount <= self.context.scenario.rules.max_bid:
            self.action_bid(amount)

    def amount_at(self, event: events.Click) -> int | None:
        x, y = event.screen_offset - self.tiles.content_region.offset
        left, top, pitch = self._tiles_at
        return (x - left) // pitch if 0 <= y - top < 6 and x >= left else None

    def bid_lines(self, width: int, height: int) -> Lines:
        palette, scenario = colours(), self.context.scenario
        amounts = range(scenario.rules.max_bid + 1)
        pitch = min((width + 1) // len(amounts), _WIDEST_TILE)
        highest = self.editor.highest
        tiles = [
            _tile(
                amount, f" Bid {amount} " if pitch > 9 else f"{amount}", pitch - 1, colour, lit=lit
            )
            for amount in amounts
            for lit in [amount == self.decision.amount]
            for colour in [
                palette.accent if lit else palette.muted if amount <= highest else palette.line
            ]
        ]
        left = (width + 1 - pitch * len(amounts)) // 2
        row = [line(" " * left, each) for each in beside(tiles, pitch - 1, " ")]
        words = centred_block(self.budget_left(), width) + centred_block(self.prospect(), width)
        prize = (INITIATIVE_PRIZE, palette.muted)
        lines = stacked([centred_block(prize, width), row, words], height)
        self._tiles_at = left, max(0, (height - len(lines)) // 2) + lines.index(row[0]), pitch
        return in_the_middle(lines, height)

    def budget_left(self) -> str:
        budget = self.context.snapshot.view.nation.stock[BUDGET]
        money = self.context.scenario.name_of(BUDGET)
        return f"You keep {budget - self.decision.amount} of your {budget} {money}, either way."

    def prospect(self) -> Text:
        return phrase(self.context, bid_prospect(self.context, self.decision.amount))


class BidResults(StepScreen):
    HELP = """
        Both bids are revealed and paid. The side with the initiative drafts first, and the picks
        then alternate until the market is empty. Its plan will also act first.
    """

    def compose_content(self) -> ComposeResult:
        yield self.track(Panel(self._bids, title="The bids"))
        if includes(self.context, Step.DRAFT):
            yield self.track(Panel(self._order, title="Draft order", classes="sidebar"))

    def _bids(self, width: int, height: int) -> Lines:
        context, palette = self.context, colours()
        revealed = context.own_event(BidsRevealed)
        tiles = [
            _tile(
                bid,
                f" {context.scenario.name_of(side)} bid {bid} ",
                18,
                palette.side(side),
                lit=won,
            )
            for side in SIDES
            for bid, won in [(revealed.bids[side], side == revealed.initiative)]
        ]
        tied = len(set(revealed.bids.values())) == 1
        verdict = line(
            side_name(context, revealed.initiative),
            (" takes the initiative", "bold"),
            " on the tie" if tied else "",
        )
        hiring = ", after the first pick of the specialists" * includes(context, Step.DRAFT)
        gain = (f"{timing(context)}{hiring}.", palette.muted)
        words = centred_block(verdict, width) + centred_block(gain, width)
        for trait in by_traits(context, revealed.changes):
            words += centred_block(phrase(context, trait), width)
        row = [centred(each, width) for each in beside(tiles, 18, "    ")]
        return in_the_middle(stacked([row, words], height), height)

    def _order(self, width: int, height: int) -> Lines:
        for_hire = section_lines(self.context, [market(self.context)], width, height)
        return stacked([draft_order(self.context, width), for_hire], height)
