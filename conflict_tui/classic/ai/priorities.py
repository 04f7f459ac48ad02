"""What a seat cares about for one throw: whom it attacks, and what each piece is worth to it."""

from attrs import frozen

from conflict_tui.classic.ai.odds import FAR, HIT, HIT_AFTER_DOUBLE, approaches_of, nearest
from conflict_tui.classic.rules.bitboards import walks
from conflict_tui.classic.rules.position import Position
from conflict_tui.classic.rules.state import KINDS, PLACE, Army, Force, Kind

WORTH = {Kind.LAND: 1.0, Kind.PLANE: 3.2, Kind.SHIP: 0.5}
"""In land pieces, as is every figure here."""
HOME = 8.0
RESERVE_SHARE = 0.7
_PACE = {Kind.LAND: 1.0, Kind.PLANE: 0.2, Kind.SHIP: 1.0}
_PATIENCE = 22
"""Rounds without a capture after which no risk is too great, since a stalemate is near."""


@frozen
class PlayStyle:
    """How a level weighs things."""

    caution: float
    """The share of next turn's likely losses that it takes into account."""
    drive: float
    """What a step toward the enemy is worth."""


def worth(force: Force) -> float:
    return sum([WORTH[kind] * force[kind] for kind in KINDS])


def strength(army: Army) -> float:
    return worth(army.in_play) + RESERVE_SHARE * worth(army.reserve)


class Priorities:
    def __init__(self, position: Position, style: PlayStyle, tiebreak: int) -> None:
        self.tiebreak = tiebreak
        """A random number that decides between equally good squares."""
        scene = position.scene
        self.seat = seat = scene.turn
        self.approaches = approaches_of(position.bitboards)
        self.enemies = position.enemies(seat)
        self.foes = [enemy for enemy in self.enemies if not scene.allied(seat, enemy)]
        self.foes = self.foes or self.enemies
        self.friends = [other for other in position.pieces if other not in self.enemies]
        strengths = {other: strength(scene.army(other)) for other in position.pieces}
        self.main_enemy = min(
            self.foes,
            key=lambda foe: (strengths[foe], (PLACE[foe] - PLACE[seat]) % len(scene.armies)),
        )
        own, theirs = strengths[seat] + 2, strengths[self.main_enemy] + 2
        # Even trades favour the stronger side, so it prices its own pieces lower.
        edge = (own - theirs) / (own + theirs)
        self.price = {
            other: 1 - edge / 2 if other in self.friends else 1 + edge / 2 for other in strengths
        }
        for other in self.enemies:
            if other not in self.foes:
                self.price[other] = -0.5
        if scene.army(seat).in_play.total == 1:
            self.price[seat] = HOME
        impatience = min(1.0, scene.quiet_rounds / _PATIENCE)
        self.caution = style.caution * (1 - impatience**2)
        drive = style.drive * (1 + 2 * impatience + 2 * max(edge, 0))
        self.drive = {kind: drive * pace for kind, pace in _PACE.items()}


def home_risk(position: Position, seat: str, attackers: list[str]) -> float:
    """Roughly the chance that one of the attackers would enter this home, were it their turn."""
    bitboards = position.bitboards
    approach = approaches_of(bitboards).rings[seat]
    safe = 1.0
    for kind in KINDS:
        pieces = 0
        for attacker in attackers:
            pieces |= position.sources(attacker, kind)
        direct = min(nearest(approach[kind][1:FAR], pieces), FAR) if pieces else FAR
        if direct < FAR and position.may_enter_home(kind, seat):
            far = nearest(walks(bitboards.homes[seat], position.free(kind), FAR - 1), pieces)
            # A double can take a piece that bars the way, and go on with the next throw.
            unbarred = HIT[far] + HIT_AFTER_DOUBLE[far] * (1 - HIT[far] / 2)
            safe *= 1 - min(1.0, max(unbarred, HIT_AFTER_DOUBLE[direct] / 2))
    return 1 - safe
