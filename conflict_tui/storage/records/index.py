"""A cache of what a score needs from each record, so that a menu need not read them all."""

import json
import os
import zlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from attrs import asdict, evolve

from conflict_tui import __version__
from conflict_tui.core.frozen import EMPTY
from conflict_tui.storage.files.atomic import Stamp, stamp_of, write_file
from conflict_tui.storage.files.problems import BadFile
from conflict_tui.storage.records.game_record import GameRecord, SideLog, read_record

INDEX_FILE = ".record-index"


def brief_records(folder: Path) -> list[GameRecord]:
    """The readable records, without the details that only totals need. Never raises."""
    try:
        return _records(folder, stamp_of(folder), frozenset(os.listdir(folder)))  # noqa: PTH208
    except OSError:
        return []


@lru_cache(maxsize=1)
def _records(folder: Path, _changed: Stamp | None, names: frozenset[str]) -> list[GameRecord]:
    index, rows = folder.with_name(INDEX_FILE), {}
    known = _read(index)
    for name in (name for name in names if name.endswith(".toml") and name[0] != "."):
        file = f"{name} {stamp_of(folder / name)}"
        with suppress(BadFile):
            rows[file] = known.get(file) or _row(read_record(folder / name))
    if rows.keys() != known.keys():
        with suppress(OSError):
            text = json.dumps(rows, default=dict).encode()
            write_file(index, [_seal(text), b"\n", text])
    return [_record(**row) for row in rows.values()]


def _read(index: Path) -> dict[str, Any]:
    """Nothing, unless it is just as this release wrote it."""
    with suppress(OSError):
        seal, _, text = index.read_bytes().partition(b"\n")
        if seal == _seal(text):
            return dict(json.loads(text))
    return {}


def _seal(text: bytes) -> bytes:
    return f"{__version__} {zlib.crc32(text)}".encode()


def _row(record: GameRecord) -> dict[str, Any]:
    harm = {s: (e.crises, e.city_hits, e.deadly_incidents) for s, e in record.sides.items()}
    peak = (max(record.escalation, default=0),)
    row = asdict(evolve(record, escalation=peak, armies=EMPTY, names=EMPTY), recurse=False)
    return row | {"sides": {side: harm[side] for side in record.seats[:1] if side in harm}}


def _record(sides: dict[str, Any], **row: Any) -> GameRecord:
    logs = {side: SideLog({}, {}, {}, {}, (), 0, 0, 0, *harm) for side, harm in sides.items()}
    return GameRecord(sides=logs, **row)
