"""The players and options of a new game, from the command line or the set-up screen."""

from attrs import frozen

from conflict_tui.classic.rules.board import SEATS, Board
from conflict_tui.classic.rules.game import Classic
from conflict_tui.classic.rules.state import Setup
from conflict_tui.classic.saving.boards import stock_board
from conflict_tui.core.errors import ConflictError
from conflict_tui.match.match import Match
from conflict_tui.match.transcript import AnyTranscript, Player

HUMAN = "human"
DEFAULT_SEATS = (HUMAN, *["normal"] * (len(SEATS) - 1))


@frozen
class Seating:
    seats: tuple[str, ...] = DEFAULT_SEATS[:2]
    """Clockwise from red: HUMAN or an AI's level."""
    partnership: bool = False
    reserves: bool = False
    """Four pieces of each army start in reserve. In the printed rules all start at home."""
    open_skies: bool = False
    """Drops the garrison, which is a house rule."""
    board: Board | None = None
    """A board from the player's own file; None for the stock board."""
    seed: int | None = None

    def game(self) -> Classic:
        count = len(self.seats)
        board = self.board or stock_board(count)
        if board.players != count:
            raise ConflictError(f"That board is for {board.players} players, not {count}.")
        return Classic(Setup(board, self.partnership, not self.reserves, self.open_skies))

    def start(self, name: str = "") -> Match:
        """`name` is the player's, where only one plays."""
        name = name if self.seats.count(HUMAN) == 1 else ""
        players = {
            seat: Player(name) if level == HUMAN else Player(level=level)
            for seat, level in zip(SEATS, self.seats, strict=False)
        }
        return Match.start(self.game(), players, self.seed)


def play_again(finished: AnyTranscript) -> Match:
    """A new game with the same players, board and options, and fresh dice."""
    return Match.start(Classic(finished.setup), finished.players)
