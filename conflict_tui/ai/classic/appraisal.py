"""What a whole position is worth to the mover, with next turn's dice weighed for both sides."""

from conflict_tui.ai.classic.instinct import CONQUEST
from conflict_tui.ai.classic.odds import DASH, FAR, HIT, nearest
from conflict_tui.ai.classic.stakes import HOME, WORTH, Stakes, peril, strength
from conflict_tui.classic.layout import FACES, Layout
from conflict_tui.classic.routes import walks
from conflict_tui.classic.state import KINDS, TAKEN_BY, Kind

_WAITING = 0.3
"""What a threat counts for when the other side moves first, and may answer it."""
_SCARE = 0.1
"""The same for a threat to a piece, which can nearly always strike first or step away."""
_GARRISON = (-1.6, 0.0, 0.35, 0.35)
_THIRD_LOSS = 0.3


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
    danger = peril(layout, foe, [stakes.seat])
    if moves_again or not danger:
        return danger
    # The defender throws first, and the raiders that it can hit will hardly get to move.
    safe = 1.0
    for kind in KINDS:
        if layout.may_storm(kind, foe):
            distance = stakes.approaches.distance[foe][kind]
            for square in layout.scene.army(stakes.seat).field[kind]:
                if (far := distance[square]) < FAR:
                    risk = max(HIT[steps] for _, steps in _hunters(layout, kind, square, [foe]))
                    safe *= 1 - min(1.0, HIT[far] + DASH[far]) * (1.05 - risk)
    return min(danger, 2 * (1 - safe))


def _hunters(layout: Layout, prey: Kind, square: int, seats: list[str]) -> list[tuple[Kind, int]]:
    """For each kind that takes this prey, how far the nearest of those seats' pieces is."""
    found = []
    bit = 1 << square
    for kind in TAKEN_BY[prey]:
        sources = layout.open_mines() if kind is Kind.SHIP else 0
        for seat in seats:
            sources |= layout.sources(seat, kind)
        far = FAR
        if sources and layout.chart.ground[kind] & bit:
            far = nearest(walks(bit, layout.free(kind), FACES), sources & ~bit)
        found.append((kind, far))
    return found


def _exposure(layout: Layout, stakes: Stakes, seat: str, hunters: list[str]) -> float:
    """What the hunters' next throw is likely to cost a seat, less what it would take in return."""
    free, ground = layout.free, layout.chart.ground
    theirs = dict.fromkeys(KINDS, 0)
    for kind in KINDS:
        for hunter in hunters:
            theirs[kind] |= layout.sources(hunter, kind)
    mines = layout.open_mines()
    ours = {kind: layout.sources(seat, kind) for kind in KINDS}
    rate = stakes.price[hunters[0]]
    losses = []
    for prey in KINDS:
        value = stakes.price[seat] * WORTH[prey]
        for square in layout.scene.army(seat).field[prey]:
            bit = 1 << square
            reach = {
                kind: walks(bit, free(kind), FACES) if ground[kind] & bit else []
                for kind in TAKEN_BY[prey]
            }
            threats = [(kind, HIT[nearest(way, theirs[kind])]) for kind, way in reach.items()]
            loss = HIT[nearest(reach[Kind.SHIP], mines)] * value if prey is Kind.SHIP else 0.0
            for kind, odds in threats:
                if odds:
                    revenge = max(
                        HIT[nearest(way, ours[avenger] & ~bit)]
                        * (0.6 if avenger is Kind.PLANE and kind is not avenger else 1)
                        for avenger, way in reach.items()
                        if avenger in TAKEN_BY[kind] or avenger is Kind.SHIP
                    )
                    loss = max(loss, odds * (value - 0.7 * revenge * rate * WORTH[kind]))
            if loss:
                losses.append(loss)
    losses.sort(reverse=True)
    return sum(losses[:1]) + 0.75 * sum(losses[1:2]) + _THIRD_LOSS * sum(losses[2:])
