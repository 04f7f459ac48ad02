"""How the board game is saved and recorded."""

from functools import partial, reduce

from attrs import evolve

from conflict_tui.classic.rules import events as ev
from conflict_tui.classic.rules.apply_event import apply_event
from conflict_tui.classic.rules.bitboards import bitboards_of
from conflict_tui.classic.rules.board import SEATS
from conflict_tui.classic.rules.decisions import Decision
from conflict_tui.classic.rules.state import Setup, State
from conflict_tui.classic.rules.tally import tally
from conflict_tui.classic.rules.validation import board_problems, events_problems, scene_problems
from conflict_tui.core.frozen import freeze
from conflict_tui.match.transcript import Transcript
from conflict_tui.storage.files.problems import Faults, Problem
from conflict_tui.storage.files.reading import Reading
from conflict_tui.storage.files.schema import PLAIN, read
from conflict_tui.storage.files.toml_files import Document
from conflict_tui.storage.records.game_record import ArmyLog, GameRecord
from conflict_tui.storage.saves.savable import Savable

SavedGame = Transcript[Setup, State, Decision, ev.Event]


def _read_setup(document: Document, reading: Reading) -> Setup:
    setup = read(Setup, document, reading, ("setup",))
    reading.add(Problem(("setup", "board", "rows"), cause) for cause in board_problems(setup.board))
    if setup.partnership and setup.seats != SEATS:
        reading.fault(("setup", "partnership"), "needs a board for four")
    reading.ids = {"seats": setup.seats}
    return setup


def _faults(game: SavedGame) -> Faults:
    setup = game.setup
    yield from (("state", "scene", cause) for cause in scene_problems(setup, game.state.scene))
    for number, chapter in enumerate(game.chapters, 1):
        key, scene = ("chapters", str(number)), chapter.opening.scene
        if causes := scene_problems(setup, scene):
            yield from ((*key, "opening", "scene", cause) for cause in causes)
        elif causes := events_problems(setup, scene, chapter.events):
            yield from ((*key, "events", cause) for cause in causes)
        elif chapter is game.chapters[-1]:
            # The screen reaches the present by way of the events, and so will the next save.
            reached = reduce(partial(apply_event, bitboards_of(setup.board)), chapter.events, scene)
            if reached != game.state.scene:
                yield *key, "its opening and its events do not lead to the [state]"


def _standing(game: SavedGame) -> str:
    scene = game.state.scene
    if scene.ending:
        winners = " and ".join(seat.title() for seat in scene.winners)
        how = "on time" if scene.ending == "time" else f"by {scene.ending}"
        return f"{winners} won {how}" if winners else "Drawn"
    forces = (f"{army.seat.title()} {army.force.total}" for army in scene.armies if not army.out)
    return f"Pieces: {', '.join(forces)}"


def _detailed(game: SavedGame, record: GameRecord) -> GameRecord:
    scene = game.state.scene
    assert scene.ending is not None
    events, armies = game.events, {}
    for army in scene.armies:
        took, mined, lost = tally(events, army.seat)
        armies[army.seat] = ArmyLog(took.total, lost.total, army.homes_taken, mined)
    gone = [event for event in events if isinstance(event, ev.Resigned)]
    return evolve(
        record,
        ending=scene.ending,
        resigned=tuple(event.seat for event in gone if not event.on_time),
        timed_out=tuple(event.seat for event in gone if event.on_time),
        armies=freeze(armies),
    )


SAVING = Savable(
    state=State,
    decision=Decision,
    event=ev.Event,
    schema=PLAIN,
    read_setup=_read_setup,
    faults=_faults,
    title=lambda setup: setup.board.name,
    standing=_standing,
    detailed=_detailed,
)
