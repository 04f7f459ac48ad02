"""A throw that a person is playing: the cursor, the piece picked up, and the steps so far."""

from contextlib import suppress

from conflict_tui.classic.play.advisor import advised, reason
from conflict_tui.classic.play.destinations import Destination, consequence, destinations, risk
from conflict_tui.classic.rules.bitboards import Bitboards, squares_of
from conflict_tui.classic.rules.board import STRIDE, gap
from conflict_tui.classic.rules.decisions import Play, Step
from conflict_tui.classic.rules.position import Piece, danger_from
from conflict_tui.classic.rules.state import KINDS, Kind
from conflict_tui.classic.rules.turn_builder import TurnBuilder
from conflict_tui.classic.text import words
from conflict_tui.core.errors import IllegalDecision
from conflict_tui.match import jobs
from conflict_tui.match.client import AnyClient


def home_slots(bitboards: Bitboards, seat: str) -> dict[Kind, int]:
    """The square of a home on which each kind of piece in it is shown, and picked up."""
    return dict(zip(KINDS, sorted(squares_of(bitboards.homes[seat])), strict=False))


class TurnEditor:
    def __init__(self, builder: TurnBuilder, client: AnyClient, cursor: int | None) -> None:
        """`client` is the mover's. It is given each change, so that the play survives quitting."""
        self.client = client
        self.builder = builder
        self.has_advisor = client.snapshot.advisor
        """A shared match may bar the advisor."""
        self.seat = builder.scene.turn
        self.cursor = home_slots(self.bitboards, self.seat)[Kind.LAND] if cursor is None else cursor
        self.held: Piece | None = None
        self.reach: dict[int, Destination] = {}
        self.high_die = False
        """Which die is spent on a square that both reach."""
        self.reenter = next(iter(builder.reentries()), None)
        self.remark = ""
        """Feedback on the last key, shown until the next one."""

    @property
    def bitboards(self) -> Bitboards:
        return self.builder.position.bitboards

    @property
    def play(self) -> Play:
        return Play(self.builder.steps, self.reenter)

    def redo(self, play: Play) -> None:
        """Makes the steps of an unconfirmed play again, as far as they are still legal."""
        with suppress(IllegalDecision):
            for step in play.steps:
                self.builder = self.builder.then(step)
        if play.reenter in (None, *self.builder.reentries()):
            self.reenter = play.reenter

    def restart_on(self, builder: TurnBuilder) -> None:
        """Keeps the work so far after somebody has acted out of turn."""
        if builder.scene == self.builder.opening.scene:
            return
        play, self.builder, self.remark = self.play, builder, ""
        self.redo(play)
        self._hold(self.held if self.held in self.builder.pieces() else None)
        if self.builder.steps:
            self._keep()

    def switch_die(self) -> None:
        self.high_die = not self.high_die
        self._hold(self.held)

    def move_cursor(self, right: int, down: int) -> None:
        row, column = divmod(self.cursor, STRIDE)
        board = self.bitboards.board
        row = max(0, min(row + down, board.height - 1))
        self.cursor = row * STRIDE + max(0, min(column + right, board.width - 1))

    def cycle(self, step: int) -> None:
        """Moves the cursor to the next piece, or to the held piece's next destination."""
        if self.held is None:
            squares = [self.shown_at(piece) for piece in self.builder.own_pieces()]
        else:
            origin = self.held.square
            farthest_first = sorted(self.reach, key=lambda square: (-gap(square, origin), square))
            squares = sorted(farthest_first, key=lambda square: not self.reach[square].strikes)
        if self.cursor in squares:
            self.cursor = squares[(squares.index(self.cursor) + step) % len(squares)]
        elif squares:
            self.cursor = squares[0]

    def pick(self) -> None:
        target = self._space()
        piece = self._piece_here()
        if self.held is not None and target in self.reach:
            self.move_to(target, self.reach[target].counts[0])
        elif piece is not None and piece == self.held:
            self._hold(None)
        elif not self.builder.dice:
            self.remark = "Both dice are used. n confirms the move, and u takes a step back."
        elif piece in self.builder.pieces():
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
        self.builder = self.builder.then(Step(self.held.kind, self.held.square, target, count))
        self._hold(None)
        self._keep()

    def put_down(self) -> None:
        if self.held is not None:
            self.cursor = self.shown_at(self.held)
            self._hold(None)

    def undo(self) -> None:
        if self.held is not None:
            self.put_down()
        elif self.builder.previous is not None:
            step, self.builder = self.builder.steps[-1], self.builder.previous
            self.cursor = self.shown_at(Piece(self.seat, step.kind, step.origin))
            self._keep()

    def next_reentry(self) -> None:
        choices = [*self.builder.reentries(), None]
        self.reenter = choices[(choices.index(self.reenter) + 1) % len(choices)]
        self._keep()

    async def take_advice(self) -> None:
        if not self.has_advisor:
            self.remark = "The advisor is off in this match."
            return
        self.client.note_advice()
        self.builder, self.reenter = await jobs.on_thread(advised, self.builder)
        self._keep()
        self._hold(None)
        if self.builder.steps:
            self.cursor = self.builder.steps[-1].target
        self.remark = f"Advisor: {reason(self.builder)}."

    def shown_at(self, piece: Piece) -> int:
        if piece.square in self.bitboards.home_at:
            return home_slots(self.bitboards, piece.seat)[piece.kind]
        return piece.square

    def prompt(self) -> str:
        """What the cursor is on, and what to do next."""
        builder, square = self.builder, self._space()
        if self.remark:
            return self.remark
        if self.held is not None and square in self.reach:
            spent, *spare = self.reach[square].counts
            dice = f"by the {spent}" + (f" (d: the {spare[-1]})" if spare else "")
            where = words.place(self.bitboards, square)
            return f"{where} {dice}: {consequence(builder, self.held, square)}."
        if self.held is not None:
            noun = words.NOUNS[self.held.kind]
            return f"Choose a marked square for the {noun}; esc puts it down."
        if builder.complete:
            done = "n confirms the move; u undoes." if builder.steps else ""
            return f"{self.warning()} {done or 'No piece can move: press n.'}".strip()
        if not any(builder.compulsory_moves()):
            return "Another play would use both dice, so this one must change: press u."
        return f"{self._under_cursor()} {self.warning() or 'Pick a piece to move.'}"

    def warning(self) -> str:
        danger = danger_from(self.builder.position.home_attackers(self.seat))
        return f"Danger: {danger:.0%} that one throw takes your home." if danger else ""

    def _under_cursor(self) -> str:
        position, piece = self.builder.position, self._piece_here()
        where = words.place(self.bitboards, self.cursor)
        if self.cursor in self.bitboards.home_at:
            army = self.builder.scene.army(self.bitboards.home_at[self.cursor])
            return f"{where}: {'closed' if army.out else words.counted(army.home)}."
        if piece is None:
            return f"{where}: {words.ground(self.bitboards, self.cursor)}."
        odds = f", {risk(position, piece, piece.square)}" if piece.seat == self.seat else ""
        return f"{where}: {piece.seat.title()}'s {words.NOUNS[piece.kind]}{odds}."

    def _keep(self) -> None:
        self.client.keep_draft(self.play)

    def _hold(self, piece: Piece | None) -> None:
        self.held = piece
        self.reach = {} if piece is None else destinations(self.builder, piece, self.high_die)

    def _space(self) -> int:
        owner = self.bitboards.home_at.get(self.cursor)
        return self.cursor if owner is None else self.bitboards.home_square[owner]

    def _piece_here(self) -> Piece | None:
        if self.bitboards.home_at.get(self.cursor) == self.seat:
            for kind, square in home_slots(self.bitboards, self.seat).items():
                if square == self.cursor and self.builder.scene.army(self.seat).home[kind]:
                    return Piece(self.seat, kind, self._space())
        return self.builder.position.at(self.cursor)
