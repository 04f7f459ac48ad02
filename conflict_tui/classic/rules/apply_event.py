"""What each event does to the scene. Used by the rules, the screens and the replay."""

from attrs import evolve

from conflict_tui.classic.rules import events as ev
from conflict_tui.classic.rules.bitboards import Bitboards
from conflict_tui.classic.rules.state import NO_PIECES, Army, Force, Kind, Pact, Scene


def apply_event(bitboards: Bitboards, scene: Scene, event: ev.Event) -> Scene:
    match event:
        case ev.Moved():
            return _move(bitboards, scene, event)
        case ev.TurnBegan(seat, number):
            return evolve(
                scene, turn=seat, round=number, throw=(), doubles=0, before=(), resting=NO_PIECES
            )
        case ev.Threw(_, dice) if dice[0] == dice[1]:
            before = scene.before or scene.armies
            return evolve(scene, throw=dice, doubles=scene.doubles + 1, before=before)
        case ev.Threw(_, dice):
            return evolve(scene, throw=dice)
        case ev.Mined():
            return _sink(bitboards, scene, event)
        case ev.Blast(seat, victim):
            return _with(scene, _recalled(scene.army(seat)), _recalled(scene.army(victim)))
        case ev.Conquered(seat, victim):
            return _inherit(scene, scene.army(seat), scene.army(victim))
        case ev.Reentered(seat, kind):
            army = scene.army(seat)
            army = evolve(army, home=army.home.plus(kind), reserve=army.reserve.plus(kind, -1))
            return evolve(_with(scene, army), resting=scene.resting.plus(kind))
        case ev.TakenBack():
            return evolve(scene, armies=scene.before)
        case ev.PactChanged(seat, other, status):
            last = scene.pact(seat, other)
            betrayed = status == "broken" or (last is not None and last.betrayed)
            others = (pact for pact in scene.pacts if pact != last)
            return evolve(scene, pacts=(*others, Pact(seat, other, status, betrayed)))
        case ev.Resigned(seat):
            armies, before = _withdrawn(scene.armies, seat), _withdrawn(scene.before, seat)
            return evolve(scene, armies=armies, before=before)
        case ev.GameEnded(ending, winners):
            return evolve(scene, ending=ending, winners=winners, throw=(), before=())
        case ev.ThrewForStart() | ev.DieLost():
            return scene


def _with(scene: Scene, *changed: Army) -> Scene:
    by_seat = {army.seat: army for army in changed}
    return evolve(scene, armies=tuple([by_seat.get(army.seat, army) for army in scene.armies]))


def _lifted(bitboards: Bitboards, army: Army, kind: Kind, square: int) -> Army:
    if square in bitboards.home_at:
        return evolve(army, home=army.home.plus(kind, -1))
    staying = tuple([other for other in army.field[kind] if other != square])
    return evolve(army, field=army.field.placed(kind, staying))


def _move(bitboards: Bitboards, scene: Scene, move: ev.Moved) -> Scene:
    kind, target = move.kind, move.path[-1]
    army = _lifted(bitboards, scene.army(move.seat), kind, move.path[0])
    if target in bitboards.home_at:
        # A taken home is closed, so the piece that took it goes to its own home.
        army = evolve(army, home=army.home.plus(kind))
        return evolve(_with(scene, army), resting=scene.resting.plus(kind))
    field = army.field.placed(kind, tuple(sorted((*army.field[kind], target))))
    if move.captured is None:
        return _with(scene, evolve(army, field=field))
    prisoners = army.prisoners.plus(move.captured)
    army = evolve(army, field=field, prisoners=prisoners, last_capture=scene.round)
    return _with(scene, army, _lifted(bitboards, scene.army(move.victim), move.captured, target))


def _sink(bitboards: Bitboards, scene: Scene, event: ev.Mined) -> Scene:
    owner = _lifted(bitboards, scene.army(event.owner), Kind.SHIP, event.path[0])
    owner = evolve(owner, lost=owner.lost.plus(Kind.SHIP))
    if event.seat == event.owner:
        return _with(scene, owner)
    return _with(scene, owner, evolve(scene.army(event.seat), last_capture=scene.round))


def _recalled(army: Army) -> Army:
    reserve = army.reserve.plus(Kind.SHIP, len(army.field.ship))
    return evolve(army, field=army.field.placed(Kind.SHIP, ()), reserve=reserve)


def _inherit(scene: Scene, conqueror: Army, victim: Army) -> Scene:
    inherited = victim.force + victim.prisoners
    home, taken = conqueror.home + inherited, conqueror.homes_taken + 1
    conqueror = evolve(conqueror, home=home, homes_taken=taken, last_capture=scene.round)
    scene = _with(scene, conqueror, _retired(victim, victim.lost))
    # An elimination stands, so a third double goes back no further than this.
    before = scene.armies if scene.before else ()
    return evolve(scene, resting=scene.resting + inherited, before=before)


def _retired(army: Army, lost: Force) -> Army:
    kept = Army(army.seat, homes_taken=army.homes_taken, last_capture=army.last_capture)
    return evolve(kept, lost=lost, out=True)


def _withdrawn(armies: tuple[Army, ...], seat: str) -> tuple[Army, ...]:
    return tuple(
        _retired(army, army.lost + army.force + army.prisoners) if army.seat == seat else army
        for army in armies
    )
