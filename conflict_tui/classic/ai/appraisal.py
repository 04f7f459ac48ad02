"""What a whole position is worth to the mover, with next turn's dice weighed for both sides."""

from conflict_tui.classic.ai.candidate_steps import CONQUEST
from conflict_tui.classic.ai.odds import DASH, FAR, HIT, nearest
from conflict_tui.classic.ai.piece_values import HOME, WORTH, Stakes, peril, strength
from conflict_tui.classic.rules.layout import FACES, Layout
from conflict_tui.classic.rules.routes import walks
from conflict_tui.classic.rules.state import KINDS, TAKEN_BY, Kind

_WAITING = 0.3
"""What a threat counts for when the other side moves first, and may answer it."""
_SCARE = 0.1
"""The same for a threat to a piece, which can nearly always strike first or step away."""
_GARRISON = (-1.6, 0.0, 0.35, 0.35)
"""By the number of land pieces at home."""
_LOSS_SHARES = (1.0, 0.75, 0.3, 0.3, 0.3)
"""The worst first: two dice take two pieces at most."""
_REVENGE = 0.7
"""The share of a recapture that is kept, since the avenger may fall in turn."""
_PLANE_SHYNESS = 0.6
"""A plane is too dear to avenge every lesser piece."""
_DISTRACTION = 0.05
"""The chance that a defender who could take a raider has worse to deal with."""


def appraise(layout: Layout, stakes: Stakes, *, moves_again: bool) -> float:
    scene, seat = layout.scene, stakes.seat
    foes = [foe for foe in stakes.foes if foe in layout.pieces]
    fallen = len(stakes.foes) - len(foes)
    if not foes:
        return CONQUEST * fallen
    value = CONQUEST * fallen
    for other in layout.pieces:
        sign = 1 if other in stakes.friends else -1
        value += sign * stakes.price[other] * strength(scene.army(other))
    army = scene.army(seat)
    value += _GARRISON[min(army.home.land, len(_GARRISON) - 1)]
    home = layout.chart.home_square[seat]
    for kind in KINDS:
        distance = stakes.approaches.distance[stakes.quarry][kind]
        start = distance[home]
        value += stakes.drive[kind] * sum([start - distance[at] for at in army.field[kind]])
    theirs, ours = (_WAITING, 1 - _WAITING) if moves_again else (1.0, _WAITING)
    enemies = layout.enemies(seat)
    for friend in stakes.friends:
        value -= theirs * HOME * peril(layout, friend, enemies)
    value -= theirs * stakes.caution * _exposure(layout, stakes, seat, foes)
    for foe in foes:
        value += (ours if moves_again else _SCARE) * _exposure(layout, stakes, foe, [seat])
        value += ours * HOME * _siege(layout, stakes, foe, moves_again)
    return value


def _siege(layout: Layout, stakes: Stakes, foe: str, moves_again: bool) -> float:
    """The peril to a foe's home that is likely to outlast its owner's next throw."""
    danger = peril(layout, foe, [stakes.seat])
    if moves_again or not danger:
        return danger
    defenders = _sources(layout, [foe])
    defenders[Kind.SHIP] |= layout.open_mines()
    safe = 1.0
    for kind in KINDS:
        if layout.may_storm(kind, foe):
            distance = stakes.approaches.distance[foe][kind]
            for square in layout.scene.army(stakes.seat).field[kind]:
                if (far := distance[square]) < FAR:
                    ways = _ways_to(layout, kind, square).items()
                    risk = max(HIT[nearest(way, defenders[hunter])] for hunter, way in ways)
                    safe *= 1 - min(1.0, HIT[far] + DASH[far]) * (1 + _DISTRACTION - risk)
    return min(danger, 2 * (1 - safe))


def _exposure(layout: Layout, stakes: Stakes, seat: str, hunters: list[str]) -> float:
    """What the hunters' next throw is likely to cost a seat, less what it would take in return."""
    theirs, ours = _sources(layout, hunters), _sources(layout, [seat])
    mines, rate = layout.open_mines(), _REVENGE * stakes.price[hunters[0]]
    losses = []
    for prey in KINDS:
        value = stakes.price[seat] * WORTH[prey]
        for square in layout.scene.army(seat).field[prey]:
            ways = _ways_to(layout, prey, square)
            loss = HIT[nearest(ways[prey], mines)] * value if prey is Kind.SHIP else 0.0
            for kind, way in ways.items():
                if odds := HIT[nearest(way, theirs[kind])]:
                    revenge = max(
                        HIT[nearest(ways[avenger], ours[avenger] & ~(1 << square))]
                        * (_PLANE_SHYNESS if avenger is Kind.PLANE is not kind else 1)
                        for avenger in TAKEN_BY[kind]
                        if avenger in ways
                    )
                    loss = max(loss, odds * (value - revenge * rate * WORTH[kind]))
            losses.append(loss)
    losses.sort(reverse=True)
    return sum([loss * share for loss, share in zip(losses, _LOSS_SHARES, strict=False)])


def _sources(layout: Layout, seats: list[str]) -> dict[Kind, int]:
    return {kind: sum([layout.sources(seat, kind) for seat in seats]) for kind in KINDS}


def _ways_to(layout: Layout, prey: Kind, square: int) -> dict[Kind, list[int]]:
    """From where each kind that takes this prey would reach the square, by distance."""
    bit, ground = 1 << square, layout.chart.ground
    return {
        kind: walks(bit, layout.free(kind), FACES) for kind in TAKEN_BY[prey] if ground[kind] & bit
    }
