"""What a whole position is worth to the mover, with next turn's dice weighed for both sides."""

from conflict_tui.classic.ai.candidate_steps import CONQUEST
from conflict_tui.classic.ai.odds import FAR, HIT, REACH, nearest
from conflict_tui.classic.ai.priorities import HOME, WORTH, Priorities, home_risk, strength
from conflict_tui.classic.rules.bitboards import walks
from conflict_tui.classic.rules.position import FACES, Position
from conflict_tui.classic.rules.state import KINDS, TAKEN_BY, Kind

_ANSWERABLE_THREAT = 0.3
"""What a threat counts for when the other side moves first, and may answer it."""
_PIECE_THREAT = 0.1
"""The same for a threat to a piece, which can nearly always strike first or step away."""
_GARRISON = (-1.6, 0.0, 0.35, 0.35)
"""By the number of land pieces at home."""
_LOSS_SHARES = (1.0, 0.75, 0.3, 0.3, 0.3)
"""The worst first: two dice take two pieces at most."""
_RECAPTURE = 0.7
"""The share of a recapture that is kept, since the recapturing piece may be taken too."""
_PLANE_RECAPTURE = 0.6
"""The chance that a plane is risked to recapture a lesser piece."""
_DISTRACTION = 0.05
"""The chance that a defender who could take an attacker has a more urgent move."""


def appraise(position: Position, priorities: Priorities, *, moves_again: bool) -> float:
    scene, seat = position.scene, priorities.seat
    foes = [foe for foe in priorities.foes if foe in position.pieces]
    fallen = len(priorities.foes) - len(foes)
    value = CONQUEST * fallen
    if not foes:
        return value
    for other in position.pieces:
        sign = 1 if other in priorities.friends else -1
        value += sign * priorities.price[other] * strength(scene.army(other))
    army = scene.army(seat)
    value += _GARRISON[min(army.home.land, len(_GARRISON) - 1)]
    home = position.bitboards.home_square[seat]
    for kind in KINDS:
        distance = priorities.approaches.distance[priorities.main_enemy][kind]
        start = distance[home]
        value += priorities.drive[kind] * sum([start - distance[at] for at in army.field[kind]])
    theirs = _ANSWERABLE_THREAT if moves_again else 1.0
    ours = 1 - _ANSWERABLE_THREAT if moves_again else _ANSWERABLE_THREAT
    enemies = position.enemies(seat)
    for friend in priorities.friends:
        value -= theirs * HOME * home_risk(position, friend, enemies)
    value -= theirs * priorities.caution * _exposure(position, priorities, seat, foes)
    for foe in foes:
        exposed = _exposure(position, priorities, foe, [seat])
        value += (ours if moves_again else _PIECE_THREAT) * exposed
        value += ours * HOME * _lasting_home_risk(position, priorities, foe, moves_again)
    return value


def _lasting_home_risk(
    position: Position, priorities: Priorities, foe: str, moves_again: bool
) -> float:
    """The risk to a foe's home that is likely to remain after its owner's next throw."""
    danger = home_risk(position, foe, [priorities.seat])
    if moves_again or not danger:
        return danger
    defenders = _sources(position, [foe])
    defenders[Kind.SHIP] |= position.open_mines()
    safe = 1.0
    for kind in KINDS:
        if position.may_enter_home(kind, foe):
            distance = priorities.approaches.distance[foe][kind]
            for square in position.scene.army(priorities.seat).field[kind]:
                if (far := distance[square]) < FAR:
                    ways = _ways_to(position, kind, square).items()
                    risk = max(HIT[nearest(way, defenders[attacker])] for attacker, way in ways)
                    safe *= 1 - min(1.0, REACH[far]) * (1 + _DISTRACTION - risk)
    return min(danger, 2 * (1 - safe))


def _exposure(position: Position, priorities: Priorities, seat: str, attackers: list[str]) -> float:
    """What the attackers' next throw is likely to cost a seat, less its recaptures."""
    theirs, ours = _sources(position, attackers), _sources(position, [seat])
    mines, rate = position.open_mines(), _RECAPTURE * priorities.price[attackers[0]]
    losses = []
    for taken in KINDS:
        value = priorities.price[seat] * WORTH[taken]
        for square in position.scene.army(seat).field[taken]:
            ways = _ways_to(position, taken, square)
            loss = HIT[nearest(ways[taken], mines)] * value if taken is Kind.SHIP else 0.0
            for kind, way in ways.items():
                if odds := HIT[nearest(way, theirs[kind])]:
                    recapture = max(
                        HIT[nearest(ways[defender], ours[defender] & ~(1 << square))]
                        * (_PLANE_RECAPTURE if defender is Kind.PLANE is not kind else 1)
                        for defender in TAKEN_BY[kind]
                        if defender in ways
                    )
                    loss = max(loss, odds * (value - recapture * rate * WORTH[kind]))
            losses.append(loss)
    losses.sort(reverse=True)
    return sum([loss * share for loss, share in zip(losses, _LOSS_SHARES, strict=False)])


def _sources(position: Position, seats: list[str]) -> dict[Kind, int]:
    return {kind: sum([position.sources(seat, kind) for seat in seats]) for kind in KINDS}


def _ways_to(position: Position, taken: Kind, square: int) -> dict[Kind, list[int]]:
    """From where each kind that takes this kind of piece would reach the square, by distance."""
    bit, ground = 1 << square, position.bitboards.ground
    return {
        kind: walks(bit, position.free(kind), FACES)
        for kind in TAKEN_BY[taken]
        if ground[kind] & bit
    }
