"""The Service Record's files: one for each finished game, so that no two writers ever meet."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal

from attrs import evolve, frozen

from conflict_tui.core.frozen import EMPTY
from conflict_tui.core.schema import Between
from conflict_tui.storage.files.atomic import sweep
from conflict_tui.storage.files.problems import BadFile, Problem, reason, refusal
from conflict_tui.storage.files.reading import Reading
from conflict_tui.storage.files.schema import PLAIN, read
from conflict_tui.storage.files.toml_files import read_document, toml_files_in
from conflict_tui.storage.files.versions import FileFormat, NewerFormat, only_adds_keys
from conflict_tui.storage.saves.header import GameId, Handicap, mark_own_scenario, time_problems

RECORD_FORMAT = FileFormat((only_adds_keys, mark_own_scenario))

Total = Annotated[int, Between(0, 10**9)]
Expected = Annotated[float, Between(0, 10**9)]
Mode = Literal["solo", "hot_seat", "online"]
Ending = Literal["victory", "ceasefire", "resignation", "time", "conquest", "stalemate"]


@frozen
class ActionLog:
    uses: Total
    rolled: Total
    hits: Total
    """Successes among the uses that were rolled."""
    expected_hits: Expected
    damage: Total
    expected_damage: Expected


@frozen
class SideLog:
    """What one side did in a game of Conflict 2026."""

    actions: Mapping[str, ActionLog]
    built: Mapping[str, Total]
    """Levels, by building."""
    drafted: Mapping[str, Total]
    influence: Mapping[str, Total]
    arenas: tuple[str, ...]
    """Controlled at the end."""
    contested: Total
    """Weeks in which bids were revealed."""
    initiative: Total
    bids: Total
    crises: Mapping[str, Total]
    city_hits: Total = 0
    """Format 1 did not count them."""
    deadly_incidents: Total | None = None
    """The crises of civilian deaths that its own attacks caused. Older records do not say."""


@frozen
class ArmyLog:
    """What one player did in the board game."""

    captures: Total
    losses: Total
    homes_taken: Total
    ships_mined: Total


@frozen
class GameRecord:
    """It holds no seed and no dice, so a shared match gives nothing away."""

    game: GameId
    id: str
    title: str
    started: str
    finished: str
    mode: Mode
    practice: bool
    seats: tuple[str, ...]
    """Those that were played from this profile."""
    opponents: Mapping[str, str]
    """Each other seat's AI level, or "human"."""
    periods: Total
    ending: Ending
    winners: tuple[str, ...]
    resigned: tuple[str, ...] = ()
    path: str = ""
    escalation: tuple[Total, ...] = ()
    sides: Mapping[str, SideLog] = EMPTY
    armies: Mapping[str, ArmyLog] = EMPTY
    names: Mapping[str, Mapping[str, str]] = EMPTY
    """By table and id, as the scenario had them, so that a record needs no scenario."""
    handicap: Handicap = 0
    daily: str = ""
    advised: bool = False
    own_scenario: bool = False
    timed_out: tuple[str, ...] = ()


def write_record(folder: Path, record: GameRecord) -> None:
    """A game that is finished a second time keeps its first result."""
    path = folder / f"{record.id}.toml"
    try:
        read_record(path)
    except NewerFormat:
        pass
    except BadFile:
        data = PLAIN.to_data(record) | {"end": {"whole": True}}
        RECORD_FORMAT.write(path, data, "The Service Record", path.with_suffix(".old"))
        sweep(folder)


def read_record(path: Path) -> GameRecord:
    document, reading = read_document(path), Reading()
    reading.problems += RECORD_FORMAT.upgrade(document, str(path))
    if document.pop("end", None) != {"whole": True}:
        raise refusal(path, "is cut short: it stops before its [end] table is complete")
    record = read(GameRecord, document, reading)
    reading.add(time_problems(record.daily, started=record.started, finished=record.finished))
    if not record.seats:
        reading.add([Problem(("seats",), "must name a seat")])
    if not re.fullmatch(r"\w*", record.path):
        reading.add([Problem(("path",), "must be the id of a victory path")])
    reading.raise_problems(path)
    return record


def read_records(folder: Path) -> tuple[tuple[GameRecord, ...], tuple[Problem, ...]]:
    """The games, oldest first, and the first problem of each file that had to be left out."""
    records: dict[str, GameRecord] = {}
    problems = []
    try:
        paths = toml_files_in(folder)
    except OSError as error:
        return (), (Problem((), f"the folder cannot be read: {reason(error)}", folder.name),)
    for path in paths:
        try:
            record = read_record(path)
            records.setdefault(record.id, record)
        except BadFile as error:
            problems.append(evolve(error.problems[0], file=f"{folder.name}/{path.name}"))
    return tuple(sorted(records.values(), key=lambda r: r.finished)), tuple(problems)
