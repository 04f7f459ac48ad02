"""Where a chosen piece can go, what it takes there, and how safe it is."""

from attrs import frozen

from conflict_tui.classic.ai.levels import HARD
from conflict_tui.classic.rules import events as ev
from conflict_tui.classic.rules.decisions import Step
from conflict_tui.classic.rules.position import Piece, Position, chance
from conflict_tui.classic.rules.state import KINDS, Kind
from conflict_tui.classic.rules.turn_builder import TurnBuilder
from conflict_tui.classic.text import words
from conflict_tui.core.dice import Roller


@frozen
class Destination:
    counts: tuple[int, ...]
    """The dice that reach the square, the lowest first."""
    strikes: bool
    """It takes a piece or a home, or sinks a ship."""
    threatened: bool


def destinations(builder: TurnBuilder, piece: Piece) -> dict[int, Destination]:
    position = builder.position
    counts: dict[int, list[int]] = {}
    for count in builder.counts(piece):
        for step in builder.moves(piece, count):
            counts.setdefault(step.target, []).append(count)
    threatened = position.threatened(piece)
    found = {}
    for square, reaching in counts.items():
        final = square in position.bitboards.home_at or _sinks(position, piece, square)
        takes = position.at(square) is not None
        # The piece that is taken threatens nothing afterwards, so the quick map will not do.
        exposed = position.fatal_faces(piece, square) if takes else threatened >> square & 1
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
    faces = position.fatal_faces(piece, square)
    return f"{chance(len(faces)):.0%} risk from one throw" if faces else "safe from one throw"


def home_warning(position: Position, seat: str) -> str:
    faces = position.home_taking_faces(seat)
    return f"Danger: {chance(len(faces)):.0%} that one throw takes your home." if faces else ""


def advised(builder: TurnBuilder) -> tuple[TurnBuilder, Kind | None]:
    """The advisor finishes what the player has begun, or else starts the throw afresh."""
    start = builder if builder.dice else builder.opening
    play = HARD.play(start, Roller(0))
    builder = builder.opening
    for step in play.steps:
        builder = builder.then(step)
    return builder, play.reenter


def reason(builder: TurnBuilder) -> str:
    """Why the advisor likes a play, in a line."""
    seat, before, after = builder.scene.turn, builder.opening.position, builder.position
    kinds = {type(event) for event in builder.events}
    if not builder.steps:
        return "there is no move to make"
    if ev.Conquered in kinds:
        return "it puts an enemy out"
    if len(after.home_taking_faces(seat)) < len(before.home_taking_faces(seat)):
        return "it guards your home"
    if _enemies_afield(after, seat) < _enemies_afield(before, seat):
        return "it wins a piece that is worth the risk"
    if any(_threatens_home(after, seat, step) for step in builder.steps):
        return "it threatens an enemy home"
    exposed = _exposed(after, seat)
    if exposed < _exposed(before, seat):
        return "it gets a piece out of danger"
    return "it gains ground at a fair risk" if exposed else "it keeps your pieces out of reach"


def _sinks(position: Position, piece: Piece, square: int) -> bool:
    return piece.kind is Kind.SHIP and bool(position.bitboards.mines >> square & 1)


def _enemies_afield(position: Position, seat: str) -> int:
    return sum(position.scene.army(enemy).field.force.total for enemy in position.enemies(seat))


def _threatens_home(position: Position, seat: str, step: Step) -> bool:
    return any(
        position.may_enter_home(step.kind, enemy)
        and position.faces(
            position.bitboards.homes[enemy], 1 << step.target, position.free(step.kind)
        )
        for enemy in position.enemies(seat)
    )


def _exposed(position: Position, seat: str) -> int:
    field = position.scene.army(seat).field
    pieces = (Piece(seat, kind, square) for kind in KINDS for square in field[kind])
    return sum(position.threatened(piece) >> piece.square & 1 for piece in pieces)
