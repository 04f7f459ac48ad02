"""Lays a transcript out as TOML, in pieces that are made once and kept.

What never changes comes first, so that `write_file` finds it already on disk.
"""

import json
import time
import zlib
from collections.abc import Iterator
from typing import Any

import rtoml
import tomli_w
from attrs import asdict

from conflict_tui.core.control_characters import spell_controls
from conflict_tui.match.match import game_of
from conflict_tui.match.transcript import AnyTranscript
from conflict_tui.storage.files.toml_files import tables_in
from conflict_tui.storage.saves.header import SAVE_FORMAT, SaveHeader, kept_in_header, now
from conflict_tui.storage.saves.savable import savable

_ENTRIES_A_PIECE = 8
_HEAD_BYTES = 2048
_DIVIDER = b"\n# " + b"-" * 60 + b"\n"
_Pieces = dict[str, tuple[object, bytes]]
"""For each part of a save, what was laid out, and its compressed text."""
_latest_setup: _Pieces = {}
"""A setup is slow to lay out, and most of a server's games have the same one."""


def header_of(transcript: AnyTranscript, name: str = "", automatic: bool = True) -> SaveHeader:
    game = game_of(transcript)
    finished = not game.awaited(transcript.state)
    cursors = [transcript.cursors[seat] for seat in transcript.humans]
    last_event = sum(len(chapter.events) for chapter in transcript.chapters) - 1
    return SaveHeader(
        **kept_in_header(transcript),
        saved=now(),
        players=transcript.players,
        period=game.period(transcript.state),
        title=savable(transcript.game).title(transcript.setup),
        standing=savable(transcript.game).standing(transcript),
        finished=finished,
        ending_unread=finished and bool(cursors) and max(cursors) < last_event,
        ending_open=finished and bool(cursors) and max(cursors) <= last_event,
        decisions=len(transcript.decisions) if transcript.daily else 0,
        name=name,
        automatic=automatic,
    )


class SaveText:
    """The text of one game's saves. From one to the next, only what has changed is laid out.

    The rest is kept compressed, as a week's text outweighs the week itself.
    """

    def __init__(self) -> None:
        self._kept = dict(_latest_setup)

    def pieces(self, header: SaveHeader, transcript: AnyTranscript) -> Iterator[bytes]:
        head = {"format": SAVE_FORMAT.number, **asdict(header, recurse=False)}
        head["players"] = {
            seat: {**asdict(player), "name": spell_controls(player.name)}
            for seat, player in header.players.items()
        }
        pieces = []
        for slot, thing in _parts(transcript).items():
            kept = self._kept.get(slot)
            if kept is None or not (kept[0] is thing or kept[0] == thing):
                kept = self._keep(slot, thing, b"".join(_laid_out(transcript.game, slot, thing)))
            pieces.append(kept[1])
        _latest_setup["setup"] = self._kept["setup"]
        return _whole(
            _toml(head | {"cursors": transcript.cursors}), pieces, len(transcript.chapters)
        )

    def adopt(self, text: str, transcript: AnyTranscript) -> None:
        """Keeps the pieces of the save that a game is resumed from, unless it is edited or old."""
        body, mark, end = text.encode().rpartition(b"[end]")
        is_current = text.startswith(f"format = {SAVE_FORMAT.number}\n")
        if is_current and mark + end == _end(zlib.crc32(body), len(transcript.chapters)):
            pieces = body.split(_DIVIDER)[1:]
            for (slot, thing), piece in zip(_parts(transcript).items(), pieces, strict=True):
                self._keep(slot, thing, piece)

    def _keep(self, slot: str, thing: object, text: bytes) -> tuple[object, bytes]:
        self._kept[slot] = thing, zlib.compress(_DIVIDER + text, zlib.Z_BEST_SPEED)
        return self._kept[slot]


def _parts(transcript: AnyTranscript) -> dict[str, Any]:
    """In the order of the file. A chapter goes by its number."""
    chapters = {str(number): each for number, each in enumerate(transcript.chapters, 1)}
    return {
        "setup": transcript.setup,
        **chapters,
        "state": transcript.state,
        "drafts": transcript.drafts,
    }


def _laid_out(game: str, slot: str, thing: Any) -> Iterator[bytes]:
    kinds, to_data = savable(game), savable(game).schema.to_data
    if slot == "setup":
        data = to_data(thing)
        large = [name for name, table in data.items() if table and tables_in(table) == table]
        tables = {name: list(data.pop(name).items()) for name in large}
        yield _toml({slot: data})
        for name, entries in tables.items():
            for start in range(0, len(entries), _ENTRIES_A_PIECE):
                yield _toml({slot: {name: dict(entries[start : start + _ENTRIES_A_PIECE])}})
    elif slot == "state":
        yield _quick_toml({slot: to_data(thing)})
    elif slot == "drafts":
        yield _toml({slot: {seat: to_data(each, kinds.decision) for seat, each in thing.items()}})
    else:
        moves = [{"seat": e.seat, **to_data(e.decision, kinds.decision)} for e in thing.moves]
        events = [to_data(event, kinds.event) for event in thing.events]
        yield _quick_toml({"chapters": {slot: {"moves": moves, "events": events}}})
        yield _quick_toml({"chapters": {slot: {"opening": to_data(thing.opening)}}})


def _whole(head: bytes, pieces: list[bytes], chapters: int) -> Iterator[bytes]:
    """One piece at a time, so that the whole text is never in memory."""
    # Padded, so that what follows it stays in place from one save to the next.
    yield (head := head + b" " * (-len(head) % _HEAD_BYTES))
    checksum = zlib.crc32(head)
    for piece in map(zlib.decompress, pieces):
        checksum = zlib.crc32(piece, checksum)
        yield piece
    yield _end(checksum, chapters)


def _end(checksum: int, chapters: int) -> bytes:
    # No line end follows, so that the loss of even the last byte shows.
    return b"[end]\nchapters = %d\nchecksum = %d\nwhole = true" % (chapters, checksum)


def _quick_toml(document: dict[str, Any]) -> bytes:
    """For what is laid out at every decision. rtoml is fast, but takes only JSON's own types."""
    return (rtoml.dumps(json.loads(json.dumps(document, default=dict))) + "\n").encode()


def _toml(document: dict[str, Any]) -> bytes:
    # Saves are laid out on a thread, which gives the GIL up here rather than keep it for 5 ms.
    time.sleep(0)
    return (tomli_w.dumps(document, indent=1) + "\n").encode()
