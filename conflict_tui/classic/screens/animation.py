"""How an event is acted out: the frames, and how long each stands."""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve

from conflict_tui.classic.rules import events as ev
from conflict_tui.classic.rules.layout import FACES, Piece
from conflict_tui.classic.rules.state import Kind
from conflict_tui.classic.screens.painter import BARE, Overlay
from conflict_tui.classic.screens.shown_events import ShownEvents

_TUMBLE, _STEP, _BURST, _GLANCE, _READING = 0.06, 0.09, 0.3, 0.3, 1.1


class Frame(NamedTuple):
    story: ShownEvents
    seconds: float
    overlay: Overlay = BARE


def frames(before: ShownEvents, after: ShownEvents) -> Iterator[Frame]:
    """For the one event by which the two stories differ."""
    event = after.events[-1]
    match event:
        case ev.Threw(_, (one, other)):
            for spin in (1, 4, 2):
                tumbling = ((one + spin) % FACES + 1, (other - spin) % FACES + 1)
                scene = evolve(before.scene, throw=tumbling, doubles=0)
                yield Frame(evolve(before, scene=scene), _TUMBLE)
            yield Frame(after, _GLANCE)
        case ev.Moved(seat, kind, path, _, captured):
            yield from _journey(before, Piece(seat, kind, path[0]), path, bursts=bool(captured))
            yield Frame(after, _GLANCE)
        case ev.Mined(_, owner, path):
            yield from _journey(before, Piece(owner, Kind.SHIP, path[0]), path, bursts=True)
            yield Frame(after, _GLANCE)
        case ev.Blast(square=square):
            yield Frame(before, _BURST, Overlay(burst=square))
            yield Frame(after, _READING)
        case ev.TakenBack() | ev.Conquered() | ev.PactChanged() | ev.Resigned():
            yield Frame(after, _READING)
        case ev.ThrewForStart() | ev.Reentered() | ev.DieLost():
            yield Frame(after, _GLANCE)


def _journey(
    story: ShownEvents, piece: Piece, path: tuple[int, ...], *, bursts: bool
) -> Iterator[Frame]:
    for square in path[1:-1]:
        yield Frame(story, _STEP, Overlay(lifted=path[0], mover=piece._replace(square=square)))
    if bursts:
        yield Frame(story, _BURST, Overlay(lifted=path[0], burst=path[-1]))
