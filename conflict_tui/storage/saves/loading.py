"""Reads a save. It is data and nothing more: nothing that it names is imported or run."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from attrs import evolve, field, frozen

from conflict_tui.core.frozen import freeze
from conflict_tui.core.schema import Id
from conflict_tui.games import describe
from conflict_tui.match.match import game_of
from conflict_tui.match.transcript import AnyTranscript, Chapter, Move, Transcript
from conflict_tui.storage.files.atomic import Stamp, stamp_of
from conflict_tui.storage.files.problems import (
    MISSING,
    BadFile,
    Faults,
    Key,
    Problem,
    as_problems,
    hint,
    quoted,
    refusal,
)
from conflict_tui.storage.files.reading import Reading
from conflict_tui.storage.files.schema import PLAIN, read
from conflict_tui.storage.files.toml_files import MEGABYTE, Document, parse, read_text
from conflict_tui.storage.files.versions import NewerFormat
from conflict_tui.storage.saves.header import SAVE_FORMAT, SaveHeader, header_from, kept_in_header
from conflict_tui.storage.saves.savable import Savable, savable

MAX_SAVE_BYTES = 32 * MEGABYTE
CUT_SHORT = "is cut short: it stops before its [end] table is complete"
_BODY = ("cursors", "state", "chapters", "setup", "end")
_OPENING = "format = "


@frozen
class Save:
    path: Path
    header: SaveHeader
    transcript: AnyTranscript
    stamp: Stamp | None
    """The file as it was when read, to tell whether another game has written it since."""
    notes: tuple[Problem, ...]
    text: str = field(repr=False)


class DamagedSave(BadFile):
    previous: Path | None = None
    """The copy from one save earlier, if that is sound."""


def previous_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.bak")


def read_save(path: Path) -> Save:
    """Raises DamagedSave or NewerFormat, and leaves the file as it is."""
    try:
        return _read(path)
    except NewerFormat:
        raise
    except BadFile as error:
        damaged = DamagedSave(error.problems)
    if path.name:
        with suppress(BadFile):
            damaged.previous = _read(previous_of(path)).path
    raise damaged


def _read(path: Path) -> Save:
    stamp, file = stamp_of(path), str(path)
    text = read_text(path, MAX_SAVE_BYTES)
    document = _document(text, file)
    reading, written_as = Reading(), document.get("format")
    reading.problems += SAVE_FORMAT.upgrade(document, file)
    body = {key: document.pop(key) for key in _BODY if key in document}
    body["drafts"] = document.pop("drafts", {})
    header = header_from(document, reading)
    for key in _BODY:
        if type(body.get(key)) is not dict:
            reading.fault((key,), "must be a table" if key in body else MISSING)
    if any(problem.key[0] in (*_BODY, "game") for problem in reading.problems):
        reading.raise_problems(file)
    for number, migrate in sorted(savable(header.game).migrations.items()):
        if written_as in range(1, number):
            migrate(body)
    transcript = _transcript(header, body, reading)
    reading.raise_problems(file)
    notes = tuple(evolve(note, file=file) for note in reading.notes)
    return Save(path, header, transcript, stamp, notes, text)


def _document(text: str, file: str) -> Document:
    """Tells a save that is cut short, or newer, from one that is merely wrong."""
    if newer := re.match(r"\s*format\s*=\s*(\d{1,9})\s", text):
        SAVE_FORMAT.refuse_newer(int(newer[1]), file)
    if not text.strip("\x00 \n"):
        raise refusal(file, "is empty")
    looks_cut = text.startswith(_OPENING[: len(text)]) and not re.search(r"\nwhole = true", text)
    try:
        document = parse(text, file)
    except BadFile:
        if looks_cut:
            raise refusal(file, CUT_SHORT) from None
        raise
    end = document.get("end")
    if type(end) is not dict or end.get("whole") is not True:
        SAVE_FORMAT.refuse_newer(document.get("format"), file)
        is_save = "game" in document or document.keys() == {"format"}
        raise refusal(file, CUT_SHORT if is_save else "is not a saved game")
    return document


def _transcript(header: SaveHeader, body: Document, reading: Reading) -> AnyTranscript:
    kinds = savable(header.game)
    setup = kinds.read_setup(body["setup"], reading)
    players = dict(header.players)
    for seat, player in players.items():
        if player.level.lower() in describe(header.game).levels:
            players[seat] = evolve(player, level=player.level.lower())
    drafts = Mapping[Id, kinds.decision]  # type: ignore[name-defined]
    transcript: AnyTranscript = Transcript(
        **kept_in_header(header),
        setup=setup,
        players=freeze(players),
        state=kinds.schema.read(kinds.state, body["state"], reading, ("state",)),
        chapters=tuple(_chapters(kinds, body, reading)),
        cursors=PLAIN.read(Mapping[str, int], body["cursors"], reading, ("cursors",)),
        drafts=kinds.schema.read(drafts, body["drafts"], reading, ("drafts",)),
    )
    if transcript.chapters and all(problem.key[0] != "setup" for problem in reading.problems):
        # A game's own checks look ids up, so they wait until all of those are sound.
        ids_are_sound = not reading.unsound_ids
        reading.add(as_problems(_seat_faults(transcript)))
        if ids_are_sound:
            reading.add(as_problems(kinds.faults(transcript)))
    return transcript


@frozen
class _End:
    chapters: int
    whole: bool
    checksum: int = 0


def _chapters(kinds: Savable, body: Document, reading: Reading) -> Iterator[Chapter[Any, Any, Any]]:
    tables, end = body["chapters"], read(_End, body["end"], reading, ("end",))
    numbers = [str(number) for number in range(1, len(tables) + 1)]
    if not tables or len(tables) != end.chapters or tables.keys() != set(numbers):
        reading.fault(("chapters",), f"must be numbered from 1 to {end.chapters}, as [end] says")
        return
    events = tuple[kinds.event, ...]  # type: ignore[name-defined]
    for number in numbers:
        key: Key = ("chapters", number)
        table = tables[number]
        if type(table) is not dict or table.keys() != {"opening", "moves", "events"}:
            reading.fault(key, "must be a table of opening, moves and events")
        elif type(table["moves"]) is not list or any(type(m) is not dict for m in table["moves"]):
            reading.fault((*key, "moves"), "must be a list of tables")
        else:
            moves = (
                Move(
                    read(Id, move.pop("seat", ""), reading, (*key, "moves", n, "seat")),
                    kinds.schema.read(kinds.decision, move, reading, (*key, "moves", n)),
                )
                for n, move in enumerate(table["moves"])
            )
            yield Chapter(
                kinds.schema.read(kinds.state, table["opening"], reading, (*key, "opening")),
                tuple(moves),
                kinds.schema.read(events, table["events"], reading, (*key, "events")),
            )


def _seat_faults(transcript: AnyTranscript) -> Faults:
    seats, levels = game_of(transcript).seats, describe(transcript.game).levels
    for name, table in (("players", transcript.players), ("cursors", transcript.cursors)):
        yield from ((name, seat, MISSING) for seat in seats if seat not in table)
        for seat in table:
            if seat not in seats:
                yield name, seat, f"is not a seat in this game{hint(seat, seats)}"
    for seat, cursor in transcript.cursors.items():
        if not 0 <= cursor <= (events := len(transcript.events)):
            yield "cursors", seat, f"must be from 0 to {events}, not {cursor}"
    for seat, player in transcript.players.items():
        # A bot is named module:Class. Only the command line can have one loaded again.
        if (level := player.level) and level not in levels and ":" not in level:
            yield "players", seat, "level", f"{quoted(level)} is not a level{hint(level, levels)}"
    for number, chapter in enumerate(transcript.chapters, 1):
        for place, move in enumerate(chapter.moves):
            if move.seat not in seats:
                cause = f"{quoted(move.seat)} is not a seat in this game{hint(move.seat, seats)}"
                yield "chapters", str(number), "moves", place, "seat", cause
