"""The frames that animate an event, and how long each is shown."""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve

from conflict_tui.classic.play.shown_events import ShownEvents
from conflict_tui.classic.rules import events as ev
from conflict_tui.classic.rules.position import FACES, Piece
from conflict_tui.classic.rules.state import Kind
from conflict_tui.classic.screens.painter import BARE, Overlay

_ROLLING, _STEP, _BURST, _SHORT_PAUSE, _LONG_PAUSE = 0.06, 0.09, 0.3, 0.3, 1.1


class Frame(NamedTuple):
    shown: ShownEvents
    seconds: float
    overlay: Overlay = BARE


def frames(before: ShownEvents, after: ShownEvents) -> Iterator[Frame]:
    """Animates the last event of `after`."""
    event = after.events[-1]
    match event:
        case ev.Threw(_, (one, other)):
            for spin in (1, 4, 2):
                tumbling = ((one + spin) % FACES + 1, (other - spin) % FACES + 1)
                scene = evolve(before.scene, throw=tumbling, doubles=0)
                yield Frame(evolve(before, scene=scene), _ROLLING)
            yield Frame(after, _SHORT_PAUSE)
        case ev.Moved(seat, kind, path, _, captured):
            yield from _travel(before, Piece(seat, kind, path[0]), path, bursts=bool(captured))
            yield Frame(after, _SHORT_PAUSE)
        case ev.Mined(_, owner, path):
            yield from _travel(before, Piece(owner, Kind.SHIP, path[0]), path, bursts=True)
            yield Frame(after, _SHORT_PAUSE)
        case ev.Blast(square=square):
            yield Frame(before, _BURST, Overlay(burst=square))
            yield Frame(after, _LONG_PAUSE)
        case ev.TakenBack() | ev.Conquered() | ev.PactChanged() | ev.Resigned():
            yield Frame(after, _LONG_PAUSE)
        case ev.ThrewForStart() | ev.Reentered() | ev.DieLost():
            yield Frame(after, _SHORT_PAUSE)


def _travel(
    shown: ShownEvents, piece: Piece, path: tuple[int, ...], *, bursts: bool
) -> Iterator[Frame]:
    for square in path[1:-1]:
        yield Frame(shown, _STEP, Overlay(lifted=path[0], mover=piece._replace(square=square)))
    if bursts:
        yield Frame(shown, _BURST, Overlay(lifted=path[0], burst=path[-1]))
