"""Where a chosen piece can go, what it takes there, and how safe it is."""

from attrs import frozen

from conflict_tui.classic.rules.position import Piece, Position, danger_from
from conflict_tui.classic.rules.state import Kind
from conflict_tui.classic.rules.turn_builder import TurnBuilder
from conflict_tui.classic.text import words


@frozen
class Destination:
    counts: tuple[int, ...]
    """The dice that reach the square, the one to spend first."""
    strikes: bool
    """It takes a piece or a home, or sinks a ship."""
    threatened: bool


def destinations(
    builder: TurnBuilder, piece: Piece, high_die: bool = False
) -> dict[int, Destination]:
    position = builder.position
    counts: dict[int, list[int]] = {}
    for count in sorted(builder.counts(piece), reverse=high_die):
        for step in builder.moves(piece, count):
            counts.setdefault(step.target, []).append(count)
    threatened = position.threatened(piece)
    found = {}
    for square, reaching in counts.items():
        final = square in position.bitboards.home_at or _sinks(position, piece, square)
        takes = position.at(square) is not None
        # The piece that is taken threatens nothing afterwards, so the quick map will not do.
        exposed = position.attackers(piece, square) if takes else threatened >> square & 1
        found[square] = Destination(tuple(reaching), final or takes, bool(exposed) and not final)
    return found


def consequence(builder: TurnBuilder, piece: Piece, square: int) -> str:
    """Such as "takes Blue's ship; 56% risk from one throw"."""
    position = builder.position
    if square in position.bitboards.home_at:
        return f"puts {position.bitboards.home_at[square].title()} out"
    if _sinks(position, piece, square):
        return "sinks your own ship" if piece.seat == builder.scene.turn else "sinks it"
    taken = position.at(square)
    taking = f"takes {taken.seat.title()}'s {words.NOUNS[taken.kind]}; " if taken else ""
    return taking + risk(position, piece, square)


def risk(position: Position, piece: Piece, square: int) -> str:
    danger = danger_from(position.attackers(piece, square))
    return f"{danger:.0%} risk from one throw" if danger else "safe from one throw"


def _sinks(position: Position, piece: Piece, square: int) -> bool:
    return piece.kind is Kind.SHIP and bool(position.bitboards.mines >> square & 1)
