"""Lays a transcript out as TOML, in pieces that are made once and kept.

What never changes comes first, so that `write_file` finds it already on disk.
"""

import json
import time
import zlib
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

import rtoml
import tomli_w
from attrs import asdict, fields

from conflict_tui.core.control_characters import spell_controls
from conflict_tui.match.match import game_of
from conflict_tui.match.transcript import AnyTranscript, Chapter
from conflict_tui.storage.saves.header import SAVE_FORMAT, SaveHeader, kept_in_header, now
from conflict_tui.storage.saves.savable import decision_to_data, savable, to_data

_ENTRIES_A_PIECE = 8
_HEAD_BYTES = 2048
_DIVIDER = b"\n# " + b"-" * 60 + b"\n"
_Pieces = dict[object, tuple[object, bytes]]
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
        game, chapters = transcript.game, transcript.chapters
        head = {
            "format": SAVE_FORMAT.number,
            **asdict(header, recurse=False),
            "cursors": transcript.cursors,
        }
        head["players"] = {
            seat: {**asdict(player), "name": spell_controls(player.name)}
            for seat, player in header.players.items()
        }
        pieces = [_packed(_padded(_toml(head)))]
        pieces.append(self._piece("setup", transcript.setup, partial(_setup, game)))
        _latest_setup["setup"] = self._kept["setup"]
        pieces += (
            self._piece(number, chapter, partial(_chapter, game, number))
            for number, chapter in enumerate(chapters, 1)
        )
        pieces.append(self._piece("state", transcript.state, partial(_state, game)))
        pieces.append(self._piece("drafts", transcript.drafts, partial(_drafts, game)))
        return _unpacked(pieces, len(chapters))

    def adopt(self, text: str, transcript: AnyTranscript) -> None:
        """Keeps the pieces of the save that a game is resumed from, unless it is edited or old."""
        if not text.startswith(f"format = {SAVE_FORMAT.number}\n"):
            return
        body, mark, end = text.encode().rpartition(b"[end]")
        if mark + end == _end(zlib.crc32(body), len(transcript.chapters)):
            slots: list[tuple[object, object]] = [("setup", transcript.setup)]
            slots += [*enumerate(transcript.chapters, 1), ("state", transcript.state)]
            slots.append(("drafts", transcript.drafts))
            for (slot, thing), piece in zip(slots, body.split(_DIVIDER)[1:], strict=True):
                self._kept[slot] = thing, _packed(_DIVIDER + piece)

    def _piece(self, slot: object, thing: Any, lay_out: Callable[[Any], Iterator[bytes]]) -> bytes:
        kept = self._kept.get(slot)
        if kept is None or not (kept[0] is thing or kept[0] == thing):
            kept = self._kept[slot] = thing, _packed(b"".join((_DIVIDER, *lay_out(thing))))
        return kept[1]


def _padded(head: bytes) -> bytes:
    """So that what follows it stays in place from one save to the next."""
    return head + b" " * (-len(head) % _HEAD_BYTES)


def _packed(text: bytes) -> bytes:
    return zlib.compress(text, zlib.Z_BEST_SPEED)


def _unpacked(pieces: list[bytes], chapters: int) -> Iterator[bytes]:
    """One at a time, so that the whole text is never in memory."""
    checksum = 0
    for piece in map(zlib.decompress, pieces):
        checksum = zlib.crc32(piece, checksum)
        yield piece
    yield _end(checksum, chapters)


def _end(checksum: int, chapters: int) -> bytes:
    # No line end follows, so that the loss of even the last byte shows.
    return b"[end]\nchapters = %d\nchecksum = %d\nwhole = true" % (chapters, checksum)


def _state(game: str, state: object) -> Iterator[bytes]:
    yield _quick_toml({"state": to_data(game, state)})


def _drafts(game: str, drafts: Mapping[str, object]) -> Iterator[bytes]:
    yield _toml({"drafts": {seat: decision_to_data(game, each) for seat, each in drafts.items()}})


def _chapter(game: str, number: int, chapter: Chapter[Any, Any, Any]) -> Iterator[bytes]:
    kinds = savable(game)
    moves = [
        {"seat": move.seat, **to_data(game, move.decision, kinds.decision)}
        for move in chapter.moves
    ]
    events = [to_data(game, event, kinds.event) for event in chapter.events]
    yield _quick_toml({"chapters": {str(number): {"moves": moves, "events": events}}})
    yield _quick_toml({"chapters": {str(number): {"opening": to_data(game, chapter.opening)}}})


def _setup(game: str, setup: Any) -> Iterator[bytes]:
    data = to_data(game, setup)
    tables = {
        field.name: list(data.pop(field.name).items())
        for field in fields(type(setup))
        if _is_table_of_tables(data.get(field.name))
    }
    yield _toml({"setup": data})
    for name, entries in tables.items():
        for start in range(0, len(entries), _ENTRIES_A_PIECE):
            yield _toml({"setup": {name: dict(entries[start : start + _ENTRIES_A_PIECE])}})


def _is_table_of_tables(value: object) -> bool:
    return isinstance(value, dict) and {type(item) for item in value.values()} == {dict}


def _quick_toml(document: dict[str, Any]) -> bytes:
    """For what is laid out at every decision. rtoml is fast, but takes only JSON's own types."""
    return (rtoml.dumps(json.loads(json.dumps(document, default=dict))) + "\n").encode()


def _toml(document: dict[str, Any]) -> bytes:
    # Saves are laid out on a thread, which gives the GIL up here rather than keep it for 5 ms.
    time.sleep(0)
    return (tomli_w.dumps(document, indent=1) + "\n").encode()
