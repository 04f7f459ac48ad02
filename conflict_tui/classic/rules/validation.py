"""Finds what is wrong with a board, or with a scene that came out of a file."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from conflict_tui.classic.rules import board as marks
from conflict_tui.classic.rules import events as ev
from conflict_tui.classic.rules.apply_event import apply_event
from conflict_tui.classic.rules.bitboards import MINES_EACH, Bitboards, around, bitboards_of, rings
from conflict_tui.classic.rules.board import HOME_MARKS, MAX_COLUMNS, MAX_ROWS, Board, square_name
from conflict_tui.classic.rules.position import FACES
from conflict_tui.classic.rules.state import FULL_FORCE, KINDS, Army, Kind, Scene, Setup

HOME_SQUARES = 4
"""The screen needs a square for each kind of piece and one for the owner's badge."""
_MARKS = marks.GROUND_MARKS + HOME_MARKS


def board_problems(board: Board) -> list[str]:
    """The geography is looked at only once the drawing can be read."""
    return list(_drawing_problems(board)) or list(_geography_problems(Bitboards(board)))


def _drawing_problems(board: Board) -> Iterator[str]:
    if not 1 <= board.height <= MAX_ROWS:
        yield f"a board has 1 to {MAX_ROWS} rows, and this has {board.height}"
        return
    if board.width > MAX_COLUMNS:
        yield f"a board has at most {MAX_COLUMNS} columns, and this has {board.width}"
    for number, row in enumerate(board.rows, 1):
        if len(row) != board.width:
            yield f"row {number} has {len(row)} squares, and row 1 has {board.width}"
        strange = next((place for place, mark in enumerate(row) if mark not in _MARKS), None)
        if strange is not None:
            known = " ".join(_MARKS)
            yield f"row {number}, column {strange + 1}: {row[strange]!a} is not one of {known}"
    drawn = "".join(mark for mark in HOME_MARKS if any(mark in row for row in board.rows))
    if len(drawn) < 2 or not HOME_MARKS.startswith(drawn):
        yield "the homes must be numbered from 1, without a gap, for two to four players"


def _geography_problems(bitboards: Bitboards) -> Iterator[str]:
    number = dict(zip(bitboards.homes, HOME_MARKS, strict=False))
    for seat, home in bitboards.homes.items():
        if home.bit_count() < HOME_SQUARES:
            yield f"home {number[seat]} needs at least {HOME_SQUARES} squares"
        if sum(rings(1 << bitboards.home_square[seat], home)) != home:
            yield f"home {number[seat]} is in more than one piece"
        distances = [distance for distance, _ in bitboards.mines_by_distance(seat)]
        if len(distances) < MINES_EACH:
            yield f"home {number[seat]} needs {MINES_EACH} mines of its own"
        elif distances[MINES_EACH - 1] in distances[MINES_EACH:]:
            yield f"home {number[seat]} has no {MINES_EACH} nearest mines: a third is as near"
    for one, other in combinations(bitboards.homes, 2):
        both = f"homes {number[one]} and {number[other]}"
        if around(bitboards.homes[one]) & bitboards.homes[other]:
            yield f"{both} touch"
        for kind, way in ((Kind.LAND, "land"), (Kind.SHIP, "water")):
            reached = sum(rings(bitboards.homes[one], bitboards.ground[kind]))
            if not around(reached) & bitboards.homes[other]:
                yield f"{both} are not joined by {way}"
        for mine in sorted(bitboards.own_mines[one] & bitboards.own_mines[other]):
            yield f"the mine at {square_name(mine)} is among the nearest for both {both}"


def scene_problems(setup: Setup, scene: Scene) -> list[str]:
    """The setup's board must have passed `board_problems`."""
    problems = list(_army_problems(setup, scene.armies))
    if problems:
        return problems
    if scene.before:
        problems += _army_problems(setup, scene.before)
    named = {scene.first, scene.turn, *scene.winners}
    named.update(seat for pact in scene.pacts for seat in (pact.seat, pact.other))
    if not named <= set(setup.seats):
        problems.append("a seat is named that this board does not have")
    elif not scene.ending:
        if scene.turn not in scene.standing or len(set(map(setup.team, scene.standing))) < 2:
            problems.append("the game goes on with nobody to move, or nobody to beat")
        if len(scene.throw) != 2 or not all(1 <= die <= FACES for die in scene.throw):
            problems.append(f"the throw is not two dice of 1 to {FACES}")
        if scene.doubles not in (0, 1, 2) or bool(scene.doubles) != bool(scene.before):
            problems.append("the count of doubles does not fit the turn")
        if min(scene.resting[kind] for kind in KINDS) < 0:
            problems.append("a count of pieces is negative")
    return problems


def events_problems(setup: Setup, scene: Scene, events: Iterable[ev.Event]) -> list[str]:
    """Checks that these events can be replayed from a valid scene. Their seats must be known."""
    bitboards = bitboards_of(setup.board)
    passable = bitboards.ground[Kind.PLANE] | sum(bitboards.homes.values())
    for number, event in enumerate(events, 1):
        if isinstance(event, ev.Moved | ev.Mined):
            sound = len(event.path) > 1 and all(passable >> at & 1 for at in event.path)
            if isinstance(event, ev.Moved):
                sound = sound and bool(event.victim) == bool(event.captured)
        else:
            sound = bool(scene.before) or not isinstance(event, ev.TakenBack)
        if not sound:
            return [f"event {number} cannot have happened on this board"]
        scene = apply_event(bitboards, scene, event)
    return list(_army_problems(setup, scene.armies))


def _army_problems(setup: Setup, armies: tuple[Army, ...]) -> Iterator[str]:
    if tuple(army.seat for army in armies) != setup.seats:
        yield f"the armies must be those of {', '.join(setup.seats)}"
        return
    ground = bitboards_of(setup.board).ground
    squares = [square for army in armies for kind in KINDS for square in army.field[kind]]
    if len(set(squares)) != len(squares):
        yield "two pieces stand on one square"
    for army in armies:
        if army.out != (army.in_play.total == 0):
            yield f"{army.seat} must be out exactly if it has no piece in play"
        for kind in KINDS:
            if any(square < 0 or not ground[kind] >> square & 1 for square in army.field[kind]):
                yield f"a {kind} piece of {army.seat} stands where it may not"
            if min(army.home[kind], army.reserve[kind], army.prisoners[kind], army.lost[kind]) < 0:
                yield "a count of pieces is negative"
    for kind in KINDS:
        counted = sum((army.force + army.prisoners + army.lost)[kind] for army in armies)
        if counted != FULL_FORCE[kind] * len(armies):
            yield f"{counted} {kind} pieces are on the books, not {FULL_FORCE[kind] * len(armies)}"
