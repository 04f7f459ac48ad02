"""Where a chosen piece can go and what awaits it there, for the screen and the plain mode alike."""

from attrs import frozen

from conflict_tui.classic.ai.levels import HARD
from conflict_tui.classic.rules import events as ev
from conflict_tui.classic.rules.decisions import Step
from conflict_tui.classic.rules.layout import Layout, Piece, chance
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


def prospects(draft: TurnBuilder, piece: Piece) -> dict[int, Destination]:
    layout = draft.layout
    counts: dict[int, list[int]] = {}
    for count in draft.counts(piece):
        for step in draft.moves(piece, count):
            counts.setdefault(step.target, []).append(count)
    threatened = layout.threatened(piece)
    found = {}
    for square, reaching in counts.items():
        final = square in layout.chart.home_at or _sinks(layout, piece, square)
        takes = layout.at(square) is not None
        # The piece that is taken threatens nothing afterwards, so the quick map will not do.
        exposed = layout.fatal_faces(piece, square) if takes else threatened >> square & 1
        found[square] = Destination(tuple(reaching), final or takes, bool(exposed) and not final)
    return found


def consequence(draft: TurnBuilder, piece: Piece, square: int) -> str:
    """Such as "takes Blue's ship; 56% risk from one throw"."""
    layout = draft.layout
    if square in layout.chart.home_at:
        return f"puts {layout.chart.home_at[square].title()} out"
    if _sinks(layout, piece, square):
        return "sinks your own ship" if piece.seat == draft.scene.turn else "sinks it"
    prey = layout.at(square)
    taking = f"takes {prey.seat.title()}'s {words.NOUNS[prey.kind]}; " if prey else ""
    return taking + risk(layout, piece, square)


def risk(layout: Layout, piece: Piece, square: int) -> str:
    faces = layout.fatal_faces(piece, square)
    return f"{chance(len(faces)):.0%} risk from one throw" if faces else "safe from one throw"


def home_warning(layout: Layout, seat: str) -> str:
    faces = layout.storming_faces(seat)
    return f"Danger: {chance(len(faces)):.0%} that one throw takes your home." if faces else ""


def advised(draft: TurnBuilder) -> tuple[TurnBuilder, Kind | None]:
    """The advisor finishes what the player has begun, or else starts the throw afresh."""
    start = draft if draft.dice else draft.opening
    play = HARD.play(start, Roller(0))
    draft = draft.opening
    for step in play.steps:
        draft = draft.then(step)
    return draft, play.reenter


def reason(draft: TurnBuilder) -> str:
    """Why the advisor likes a play, in a line."""
    seat, before, after = draft.scene.turn, draft.opening.layout, draft.layout
    kinds = {type(event) for event in draft.events}
    if not draft.steps:
        return "there is no move to make"
    if ev.Conquered in kinds:
        return "it puts an enemy out"
    if len(after.storming_faces(seat)) < len(before.storming_faces(seat)):
        return "it guards your home"
    if _enemies_afield(after, seat) < _enemies_afield(before, seat):
        return "it wins a piece that is worth the risk"
    if any(_besieged(after, seat, step) for step in draft.steps):
        return "it threatens an enemy home"
    exposed = _exposed(after, seat)
    if exposed < _exposed(before, seat):
        return "it gets a piece out of danger"
    return "it gains ground at a fair risk" if exposed else "it keeps your pieces out of reach"


def _sinks(layout: Layout, piece: Piece, square: int) -> bool:
    return piece.kind is Kind.SHIP and bool(layout.chart.mines >> square & 1)


def _enemies_afield(layout: Layout, seat: str) -> int:
    return sum(layout.scene.army(enemy).field.force.total for enemy in layout.enemies(seat))


def _besieged(layout: Layout, seat: str, step: Step) -> bool:
    return any(
        layout.may_storm(step.kind, enemy)
        and layout.faces(layout.chart.homes[enemy], 1 << step.target, layout.free(step.kind))
        for enemy in layout.enemies(seat)
    )


def _exposed(layout: Layout, seat: str) -> int:
    field = layout.scene.army(seat).field
    pieces = (Piece(seat, kind, square) for kind in KINDS for square in field[kind])
    return sum(layout.threatened(piece) >> piece.square & 1 for piece in pieces)
