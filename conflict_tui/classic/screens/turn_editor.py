"""A person's throw in the making: the cursor, the piece picked up, and the steps so far."""

from contextlib import suppress

from conflict_tui.classic.rules.bitboards import Bitboards
from conflict_tui.classic.rules.board import STRIDE, gap
from conflict_tui.classic.rules.decisions import Play, Step
from conflict_tui.classic.rules.layout import Piece
from conflict_tui.classic.rules.routes import squares_of
from conflict_tui.classic.rules.state import KINDS, Kind
from conflict_tui.classic.rules.turn_builder import TurnBuilder
from conflict_tui.classic.screens.destinations import (
    Destination,
    advised,
    consequence,
    home_warning,
    prospects,
    reason,
    risk,
)
from conflict_tui.classic.text import words
from conflict_tui.core.errors import IllegalDecision


def berths(chart: Bitboards, seat: str) -> dict[Kind, int]:
    """The square of a home on which each kind of piece in it is shown, and picked up."""
    return dict(zip(KINDS, sorted(squares_of(chart.homes[seat])), strict=False))


class TurnEditor:
    def __init__(self, draft: TurnBuilder, cursor: int | None = None) -> None:
        self.draft = draft
        self.seat = draft.scene.turn
        self.cursor = berths(self.chart, self.seat)[Kind.LAND] if cursor is None else cursor
        self.held: Piece | None = None
        self.reach: dict[int, Destination] = {}
        self.high_die = False
        """Which die is spent on a square that both reach."""
        self.reenter = next(iter(draft.reentries()), None)
        self.remark = ""
        """Answers the last key, until the next."""

    @property
    def chart(self) -> Bitboards:
        return self.draft.layout.chart

    @property
    def play(self) -> Play:
        return Play(self.draft.steps, self.reenter)

    def carried_over(self, draft: TurnBuilder) -> "TurnEditor":
        """The same work on a table that somebody has changed out of turn, as far as it holds."""
        with suppress(IllegalDecision):
            for step in self.draft.steps:
                draft = draft.then(step)
        hand = TurnEditor(draft, self.cursor)
        hand.reenter, hand.high_die = self.reenter, self.high_die
        hand._hold(self.held if self.held in draft.pieces() else None)
        return hand

    def count_for(self, square: int) -> int:
        counts = self.reach[square].counts
        return counts[-1] if self.high_die else counts[0]

    def nudge(self, right: int, down: int) -> None:
        row, column = divmod(self.cursor, STRIDE)
        board = self.chart.board
        row = max(0, min(row + down, board.height - 1))
        self.cursor = row * STRIDE + max(0, min(column + right, board.width - 1))

    def cycle(self, step: int) -> None:
        """To the next piece or, with one in hand, to its next square, captures first."""
        if self.held is None:
            stops = [self.shown_at(piece) for piece in self.draft.own_pieces()]
        else:
            origin = self.held.square
            calm = sorted(self.reach, key=lambda square: (-gap(square, origin), square))
            stops = sorted(calm, key=lambda square: not self.reach[square].strikes)
        if self.cursor in stops:
            self.cursor = stops[(stops.index(self.cursor) + step) % len(stops)]
        elif stops:
            self.cursor = stops[0]

    def pick(self) -> None:
        target = self._space()
        piece = self._piece_here()
        if self.held is not None and target in self.reach:
            self.move_to(target, self.count_for(target))
        elif piece is not None and piece == self.held:
            self._hold(None)
        elif not self.draft.dice:
            self.remark = "Both dice are used. n confirms the move, and u takes a step back."
        elif piece in self.draft.pieces():
            self._hold(piece)
            if not self.reach:
                own = self.held is not None and self.held.seat == self.seat
                self._hold(None)
                self.remark = "No die moves that piece." if own else "No die takes it to a mine."
        elif piece is not None and piece.seat == self.seat:
            self.remark = "That piece has moved or just come home. Each die needs another."
        else:
            self.remark = "No die gets it there." if self.held else "Pick one of your own pieces."

    def move_to(self, target: int, count: int) -> None:
        assert self.held is not None
        self.draft = self.draft.then(Step(self.held.kind, self.held.square, target, count))
        self._hold(None)

    def put_down(self) -> None:
        if self.held is not None:
            self.cursor = self.shown_at(self.held)
            self._hold(None)

    def undo(self) -> None:
        if self.held is not None:
            self.put_down()
        elif self.draft.previous is not None:
            step, self.draft = self.draft.steps[-1], self.draft.previous
            self.cursor = self.shown_at(Piece(self.seat, step.kind, step.origin))

    def next_reentry(self) -> None:
        choices = [*self.draft.reentries(), None]
        self.reenter = choices[(choices.index(self.reenter) + 1) % len(choices)]

    def take_advice(self) -> None:
        self.draft, self.reenter = advised(self.draft)
        self._hold(None)
        if self.draft.steps:
            self.cursor = self.draft.steps[-1].target
        self.remark = f"Advisor: {reason(self.draft)}. n confirms, u undoes."

    def shown_at(self, piece: Piece) -> int:
        if piece.square in self.chart.home_at:
            return berths(self.chart, piece.seat)[piece.kind]
        return piece.square

    def prompt(self) -> str:
        """What the cursor is on, and what to do next."""
        draft, square = self.draft, self._space()
        if self.remark:
            return self.remark
        if self.held is not None and square in self.reach:
            spent = self.count_for(square)
            spare = [count for count in self.reach[square].counts if count != spent]
            dice = f"by the {spent}" + (f" (d: the {spare[-1]})" if spare else "")
            where = words.place(self.chart, square)
            return f"{where} {dice}: {consequence(draft, self.held, square)}."
        if self.held is not None:
            return (
                f"Choose a marked square for the {words.NOUNS[self.held.kind]}; esc puts it down."
            )
        if draft.complete:
            done = (
                "n confirms the move; u undoes." if draft.steps else "No piece can move: press n."
            )
            return f"{self.warning()} {done}".strip()
        if not any(draft.compulsory_moves()):
            return "Another play would use both dice, so this one must change: press u."
        return f"{self._sight()} {self.warning() or 'Pick a piece to move.'}"

    def warning(self) -> str:
        return home_warning(self.draft.layout, self.seat)

    def _sight(self) -> str:
        layout, piece = self.draft.layout, self._piece_here()
        where = words.place(self.chart, self.cursor)
        if self.cursor in self.chart.home_at:
            army = self.draft.scene.army(self.chart.home_at[self.cursor])
            return f"{where}: {'closed' if army.out else words.counted(army.home)}."
        if piece is None:
            return f"{where}: {words.ground(self.chart, self.cursor)}."
        odds = f", {risk(layout, piece, piece.square)}" if piece.seat == self.seat else ""
        return f"{where}: {piece.seat.title()}'s {words.NOUNS[piece.kind]}{odds}."

    def _hold(self, piece: Piece | None) -> None:
        self.held = piece
        self.reach = {} if piece is None else prospects(self.draft, piece)

    def _space(self) -> int:
        owner = self.chart.home_at.get(self.cursor)
        return self.cursor if owner is None else self.chart.home_square[owner]

    def _piece_here(self) -> Piece | None:
        if self.chart.home_at.get(self.cursor) == self.seat:
            for kind, square in berths(self.chart, self.seat).items():
                if square == self.cursor and self.draft.scene.army(self.seat).home[kind]:
                    return Piece(self.seat, kind, self._space())
        return self.draft.layout.at(self.cursor)
