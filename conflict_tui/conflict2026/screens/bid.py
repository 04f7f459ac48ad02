"""Steps 2 and 3: the sealed bid for the initiative, and its result."""

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.editors import BidEditor
from conflict_tui.conflict2026.play.preparation import (
    bid_cost,
    bid_facts,
    bid_prospect,
    bid_warning,
    week_opening,
)
from conflict_tui.conflict2026.play.reports import bids
from conflict_tui.conflict2026.play.sections import Entry, Section
from conflict_tui.conflict2026.rules.decisions import Bid
from conflict_tui.conflict2026.rules.events import BidsRevealed
from conflict_tui.conflict2026.screens.decision_screen import DecisionScreen
from conflict_tui.conflict2026.screens.step_screen import StepScreen
from conflict_tui.conflict2026.widgets.lines import (
    Lines,
    beside,
    centred,
    fitted,
    in_the_middle,
    line,
    stacked,
)
from conflict_tui.conflict2026.widgets.newspaper import Newspaper
from conflict_tui.conflict2026.widgets.panel import Panel
from conflict_tui.conflict2026.widgets.sections import (
    announced,
    ink,
    phrase,
    section_lines,
)
from conflict_tui.ui.look import colours, look
from conflict_tui.ui.widgets.bars import clickable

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
    EDITOR = BidEditor
    editor: BidEditor

    def __init__(self, context: StepContext) -> None:
        super().__init__(context)
        self.main = self.tiles = self.track(Panel(self.bid_lines, title="Your sealed bid"))
        self._market = self.page("At stake", bid_facts, "sidebar")

    def compose_content(self) -> ComposeResult:
        yield from (self.tiles, self._market)

    def show_decision(self) -> None:
        super().show_decision()
        self.tiles.redraw()

    def show_edit(self) -> None:
        super().show_edit()
        if warning := bid_warning(self.context, self.decision.amount):
            self.warn(warning)

    def action_step(self, step: int) -> None:
        self.action_bid(max(0, self.decision.amount + step))

    def action_bid(self, amount: int) -> None:
        highest = self.editor.highest
        if amount <= highest:
            self.revise(Bid(amount))
        else:
            self.warn(f"The most that you can bid is {highest}.")

    def bid_lines(self, width: int, height: int) -> Lines:
        amounts = range(self.context.scenario.rules.max_bid + 1)
        pitch, tiles = min((width + 1) // len(amounts), _WIDEST_TILE), []
        for amount in amounts:
            lit, caption = amount == self.decision.amount, f" Bid {amount} " * (pitch > 9)
            tiles.append(_tile(amount, caption, pitch - 1, self.colour(amount), lit=lit))
            for row in tiles[-1]:
                row.stylize(clickable(str(amount)))
        return _under(beside(tiles, pitch - 1, " "), [Section("", self.prospect())], width, height)

    def colour(self, amount: int) -> str:
        possible = "muted" if amount <= self.editor.highest else "line"
        return ink("accent" if amount == self.decision.amount else possible)

    def prospect(self) -> list[Entry]:
        return [told(self.context, self.decision.amount) for told in (bid_prospect, bid_cost)]


class PaperAndBid(BidScreen):
    """The brisk pace's first step. In a small window, the bid takes a few lines under the paper."""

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
        yield from (self._paper, self.tiles)

    def prepare(self) -> None:
        self._paper.open(self.context)
        super().prepare()

    def fit_to_window(self) -> None:
        super().fit_to_window()
        self.summary.display = self.map_fits and not self.large
        self.tiles.set_height(None if self.large else len(self.bid_lines(self.span() - 4, 0)) + 2)

    def status(self, width: int) -> Lines:
        opening = week_opening(self.context) * (not self.large and self.context.board.week > 1)
        return super().status(width) + section_lines([Section("", opening)], width)

    def action_scroll_paper(self, pages: int) -> None:
        self._paper.action_turn(pages)

    def bid_lines(self, width: int, height: int) -> Lines:
        buttons = Text()
        for amount in range(self.context.scenario.rules.max_bid + 1):
            words = f"[{amount}]" if amount == self.decision.amount else f" {amount} "
            style = clickable(str(amount)) + Style.parse(f"bold {self.colour(amount)}")
            buttons.append(f"{words} ", style)
        (prospect, cost), facts = self.prospect(), bid_facts(self.context)
        if not self.large:
            stakes, *rest = facts
            veterans = [e for section in rest for e in section.entries if e.details]
            brief = [each.in_brief() for each in rest if each.entries]
            facts = [Section("", [cost, *brief, *veterans]), stakes]
        else:
            facts.insert(0, Section("", [cost]))
        return [
            line(buttons, " ", phrase(prospect)),
            *section_lines(facts, width, height * self.large),
        ]


class BidResults(StepScreen):
    HELP = """
        Both bids are revealed and paid. The side with the initiative drafts first, and the picks
        then alternate until the market is empty. Its plan will also act first.
    """

    def compose_content(self) -> ComposeResult:
        yield self.track(Panel(self._bids, title="The bids"))

    def _bids(self, width: int, height: int) -> Lines:
        revealed, name = self.context.own_event(BidsRevealed), self.context.scenario.name_of
        tiles = [
            _tile(bid, f" {name(side)} ", 18, ink(side), lit=side == revealed.initiative)
            for side, bid in revealed.bids.items()
        ]
        return _under(beside(tiles, 18, "    "), bids(self.context), width, height)


def _under(tiles: Lines, sections: list[Section], width: int, height: int) -> Lines:
    blocks = [[centred(row, width) for row in tiles], announced(sections, width)]
    return in_the_middle(stacked(blocks, height), height)
