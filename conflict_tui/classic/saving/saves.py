"""How the board game is saved and recorded."""

from collections.abc import Iterator
from functools import partial, reduce
from typing import Annotated

from attrs import evolve

from conflict_tui.classic.rules import events as ev
from conflict_tui.classic.rules.apply_event import apply_event
from conflict_tui.classic.rules.bitboards import bitboards_of
from conflict_tui.classic.rules.board import MAX_ROWS, SEATS, STRIDE
from conflict_tui.classic.rules.decisions import Decision, Step
from conflict_tui.classic.rules.state import Army, Deployment, Force, Scene, Setup, State
from conflict_tui.classic.rules.validation import board_problems, events_problems, scene_problems
from conflict_tui.core.frozen import freeze
from conflict_tui.core.schema import Between, IdOf
from conflict_tui.match.transcript import Transcript
from conflict_tui.storage.problems import Problem
from conflict_tui.storage.records import ArmyLog, GameRecord
from conflict_tui.storage.savable import Savable
from conflict_tui.storage.strict import Reading, Schema, read
from conflict_tui.storage.toml_files import Document

Match = Transcript[Setup, State, Decision, ev.Event]

Seat = Annotated[str, IdOf("seats")]
Square = Annotated[int, Between(0, STRIDE * MAX_ROWS - 1)]
Die = Annotated[int, Between(1, 6)]
Count = Annotated[int, Between(0, 1000)]
Round = Annotated[int, Between(1, 1000)]
Squares, Dice = tuple[Square, ...], tuple[Die, Die]

_NARROWED: dict[type, dict[str, object]] = {
    Force: {"land": Count, "plane": Count, "ship": Count},
    Deployment: {"land": Squares, "plane": Squares, "ship": Squares},
    Army: {"seat": Seat, "homes_taken": Count, "last_capture": Count},
    Scene: {"first": Seat, "turn": Seat, "round": Round, "winners": tuple[Seat, ...]},
    Step: {"origin": Square, "target": Square},
    ev.ThrewForStart: {"seat": Seat, "dice": Dice},
    ev.TurnBegan: {"seat": Seat, "round": Round},
    ev.Threw: {"seat": Seat, "dice": Dice},
    ev.Moved: {"seat": Seat, "path": Squares, "victim": Seat},
    ev.Mined: {"seat": Seat, "owner": Seat, "path": Squares},
    ev.Blast: {"seat": Seat, "victim": Seat, "square": Square},
    ev.Conquered: {"seat": Seat, "victim": Seat},
    ev.DieLost: {"seat": Seat, "die": Die},
    ev.Reentered: {"seat": Seat},
    ev.TakenBack: {"seat": Seat},
    ev.PactChanged: {"seat": Seat, "other": Seat},
    ev.Resigned: {"seat": Seat},
    ev.GameEnded: {"winners": tuple[Seat, ...]},
}


def _read_setup(document: Document, reading: Reading) -> Setup:
    setup = read(Setup, document, reading, ("setup",))
    reading.add(Problem(("setup", "board", "rows"), cause) for cause in board_problems(setup.board))
    if setup.partnership and setup.seats != SEATS:
        reading.fault(("setup", "partnership"), "needs a board for four")
    reading.ids = {"seats": setup.seats}
    return setup


def _problems(match: Match) -> Iterator[Problem]:
    setup = match.setup
    yield from (Problem(("state", "scene"), c) for c in scene_problems(setup, match.state.scene))
    for number, chapter in enumerate(match.chapters, 1):
        key, scene = ("chapters", str(number)), chapter.opening.scene
        if causes := scene_problems(setup, scene):
            yield from (Problem((*key, "opening", "scene"), cause) for cause in causes)
        elif causes := events_problems(setup, scene, chapter.events):
            yield from (Problem((*key, "events"), cause) for cause in causes)
        elif chapter is match.chapters[-1]:
            # The screen reaches the present by way of the events, and so will the next save.
            reached = reduce(partial(apply_event, bitboards_of(setup.board)), chapter.events, scene)
            if reached != match.state.scene:
                yield Problem(key, "its opening and its events do not lead to the [state]")


def _standing(match: Match) -> str:
    scene = match.state.scene
    if scene.ending:
        winners = " and ".join(seat.title() for seat in scene.winners)
        return f"{winners} won by {scene.ending}" if winners else "Drawn"
    forces = (f"{army.seat.title()} {army.force.total}" for army in scene.armies if not army.out)
    return f"Pieces: {', '.join(forces)}"


def _detailed(match: Match, record: GameRecord) -> GameRecord:
    scene = match.state.scene
    assert scene.ending is not None
    events = _events_that_stood(match)
    takings = [event for event in events if isinstance(event, ev.Moved) and event.captured]
    minings = [event for event in events if isinstance(event, ev.Mined)]
    armies = {
        army.seat: ArmyLog(
            captures=sum(taking.seat == army.seat for taking in takings),
            losses=sum(taking.victim == army.seat for taking in takings)
            + sum(mining.owner == army.seat for mining in minings),
            homes_taken=army.homes_taken,
            ships_mined=sum(mining.seat == army.seat != mining.owner for mining in minings),
        )
        for army in scene.armies
    }
    resigned = tuple(event.seat for event in events if isinstance(event, ev.Resigned))
    return evolve(record, ending=scene.ending, resigned=resigned, armies=freeze(armies))


def _events_that_stood(match: Match) -> list[ev.Event]:
    """Without the moves that a third double took back."""
    events: list[ev.Event] = []
    stands_to = 0
    for event in match.events:
        if isinstance(event, ev.TakenBack):
            del events[stands_to:]
        events.append(event)
        if isinstance(event, ev.TurnBegan | ev.Conquered | ev.Resigned):
            stands_to = len(events)
    return events


CLASSIC = Savable(
    state=State,
    decision=Decision,
    event=ev.Event,
    schema=Schema(_NARROWED),
    spellings={},
    read_setup=_read_setup,
    problems=_problems,
    title=lambda setup: setup.board.name,
    standing=_standing,
    detailed=_detailed,
)
