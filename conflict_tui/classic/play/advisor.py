"""The advisor: the `hard` AI's play for a throw, and one line that says why."""

from collections.abc import Iterator

from conflict_tui.classic.ai.levels import HARD
from conflict_tui.classic.rules import events as ev
from conflict_tui.classic.rules.board import gap, square_name
from conflict_tui.classic.rules.position import Attackers, Piece, Position, chance, danger_from
from conflict_tui.classic.rules.state import TAKEN_BY, Kind
from conflict_tui.classic.rules.turn_builder import TurnBuilder
from conflict_tui.classic.text.words import NOUNS
from conflict_tui.core.dice import Roller


def advised(builder: TurnBuilder) -> tuple[TurnBuilder, Kind | None]:
    """The advisor finishes what the player has begun, or else starts the throw afresh."""
    start = builder if builder.dice else builder.opening
    play = HARD.play(start, Roller(0))
    builder = builder.opening
    for step in play.steps:
        builder = builder.then(step)
    return builder, play.reenter


def reason(builder: TurnBuilder) -> str:
    """The most important thing that a play does, naming the piece and the threat.

    It fits in one line of 80 columns after "Advisor: ".
    """
    reasons: list[tuple[int, str]] = []
    after = builder
    while after.previous is not None:
        reasons += _reasons(after.previous, after, builder.position)
        after = after.previous
    return min(reasons, key=lambda each: each[0], default=(0, "there is no move to make"))[1]


def _reasons(before: TurnBuilder, after: TurnBuilder, final: Position) -> Iterator[tuple[int, str]]:
    """What one step achieves, each with its rank (0 first). Risks are those after the play."""
    step, seat, start = after.steps[-1], before.scene.turn, before.position
    yours, there = f"your {NOUNS[step.kind]}", square_name(step.target)
    events = after.events[len(before.events) :]
    mined = next((event for event in events if isinstance(event, ev.Mined)), None)
    victim = start.at(step.origin if mined else step.target)
    blow = ""
    if victim is not None:
        attacker = f"the mine at {there} sinks" if mined else f"{yours} takes"
        blow = f"{attacker} {_named(start, victim)}"
    for event in events:
        if isinstance(event, ev.Conquered):
            enemy = event.victim.title()
            entry = f"{yours} enters {enemy}'s home and puts {enemy} out"
            yield 0, entry if event.stormed else f"{blow}, the last one"
            return
    still = after.position.home_attackers(seat)
    for raider, faces in start.home_attackers(seat).items():
        if raider == victim:
            yield 1, f"{blow}, a threat to home"
        elif len(still.get(raider, ())) < len(faces):
            yield 1, f"{yours} at {there} bars {_named(start, raider)} from your home"
    if mined:
        yield 2, blow
        return
    moved = Piece(seat, step.kind, step.target)
    risk = danger_from(threats := final.attackers(moved, step.target))
    if blow:
        yield 2, f"{blow}, " + (f"at a risk of {risk:.0%}" if risk else "and is safe there")
    for enemy in final.enemies(seat):
        if ways := final.home_attackers(enemy).get(moved):
            odds = f"{chance(len(ways)):.0%} next throw"
            yield 3, f"{yours} at {there} threatens {enemy.title()}'s home: {odds}"
    left = start.at(step.origin)
    if left and not threats and (escaped := start.attackers(left, left.square)):
        yield 4, f"{yours} leaves {square_name(step.origin)} to escape {_worst(start, escaped)}"
    if threats:
        yield 5, f"{yours} risks {there}: {risk:.0%}, from {_worst(final, threats)}"
    elif enemies := final.enemy_pieces(seat, TAKEN_BY[step.kind]):
        nearest = min(enemies, key=lambda enemy: gap(enemy.square, step.target))
        yield 6, f"{yours} moves to {there}, safe from {_named(final, nearest)}"
    else:
        yield 6, f"{yours} moves to {there}; no enemy piece can take it"


def _worst(position: Position, attackers: Attackers) -> str:
    return _named(position, max(attackers, key=lambda piece: len(attackers[piece])))


def _named(position: Position, piece: Piece) -> str:
    """Such as "Blue's plane at f9"."""
    where = "home" if piece.square in position.bitboards.home_at else square_name(piece.square)
    what = f"{piece.seat.title()}'s {NOUNS[piece.kind]}" if piece.seat else "the mine"
    return f"{what} at {where}"
