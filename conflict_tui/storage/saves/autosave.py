"""Saves a game after every change, on a thread, with one write in flight."""

import asyncio
import os
import re
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from datetime import UTC, date, datetime
from functools import cache
from pathlib import Path

from attrs import evolve

from conflict_tui.core.errors import ConflictError
from conflict_tui.match.transcript import AnyTranscript
from conflict_tui.storage.files.atomic import stamp_of, sweep, write_file
from conflict_tui.storage.files.problems import one_line, reason
from conflict_tui.storage.saves.header import SaveHeader
from conflict_tui.storage.saves.loading import Save, previous_of
from conflict_tui.storage.saves.text import SaveText, header_of

_STALL_SECONDS = 2.0
"""How long a decision waits for a disk that has stalled."""
_DELAY_SECONDS = 0.03
"""How long a write that nobody awaits is put off, so that the frame after a key comes first."""


def fresh_path(folder: Path, transcript: AnyTranscript) -> Path:
    """A new file name, with nothing in it that a player has typed."""
    return folder / f"{date.today()}-{transcript.game}-{os.urandom(4).hex()}.toml"


def is_named_by_the_game(path: Path) -> bool:
    return bool(re.fullmatch(r"\d{4}-\d\d-\d\d-[\w-]+-[0-9a-f]{8}\.toml", path.name))


def copy_label(path: Path) -> str:
    """Tells one copy of a game from another, by its file's name."""
    return f"Copy {path.stem[-4:] if is_named_by_the_game(path) else one_line(path.stem)}"


class Autosave:
    """The Store of a LiveMatch."""

    def __init__(
        self,
        path: Path,
        resumed: Save | None = None,
        record: Callable[[AnyTranscript], object] | None = None,
        on_written: Callable[[AnyTranscript], object] = lambda _: None,
        after_others: Callable[[], datetime | None] = lambda: None,
        check: Callable[[AnyTranscript], AnyTranscript] = lambda transcript: transcript,
    ) -> None:
        """Given `resumed`, it writes nothing until the game has moved on from that save, and it
        never writes over what another running game has put at `path`. `record` gets the game
        once it is finished. `after_others` gives a time later than that of every other save."""
        self.path = path
        self.failure = ""
        """Why the latest write failed, or nothing."""
        self.closed = False
        self.tell: Callable[[str], object] = lambda _: None
        """Gets news for the player that is no failure, on any thread."""
        self._after_others = cache(after_others)
        self._record, self._on_written, self._check = record, on_written, check
        self._told_of_practice = False
        self._text = SaveText()
        if resumed is not None:
            self._text.adopt(resumed.text, resumed.transcript)
        self._written = None if resumed is None else resumed.transcript
        self.latest = self._written
        own = resumed if resumed is not None and resumed.path == path else None
        self._name = "" if own is None else own.header.name
        self._stamp = stamp_of(path) if own is None else own.stamp
        self._record_owed = own is not None and own.header.ending_unread
        self._shared = record is not None or resumed is not None
        self._progress: tuple[int, int] | None = None
        self._changed = self._swept = False
        self._awaited = threading.Event()
        self._writer = ThreadPoolExecutor(1, "autosave")
        self._last_change = self._last_decision = self._overdue = Future[None]()
        """Each is done once the game is on disk as it was then, or later."""
        self._overdue.set_result(None)

    @property
    def warning(self) -> str:
        if not self._overdue.done():
            return "The disk has stalled, and your last decisions are not saved yet. Play goes on."
        return self.failure and f"{self.failure} Play goes on."

    def checked(self, transcript: AnyTranscript) -> AnyTranscript:
        """The `check` of a LiveMatch. The player hears, once, if the game may surprise them by
        being practice."""
        checked = self._check(transcript)
        in_doubt = checked.daily or (self._written is not None and not checked.tutorial)
        if checked.practice and not self._told_of_practice and in_doubt:
            self.tell("This game is practice, and adds nothing to your career.")
        self._told_of_practice = checked.practice
        return checked

    def save(self, transcript: AnyTranscript) -> None:
        moves = transcript.chapters[-1].moves
        progress = len(transcript.chapters), len(moves)
        if self._last_change.done():
            self._awaited.clear()
        self.latest, self.closed, self._changed = transcript, False, True
        try:
            self._last_change = self._writer.submit(self._write_if_changed)
        except RuntimeError:  # no thread to be had, as when the interpreter is ending
            self._last_change.result()
            self._write_if_changed()
        # An AI's move is not worth waiting for: after a kill it would be made again.
        by_ai = bool(moves) and not transcript.players[moves[-1].seat].is_human
        if self._progress not in (None, progress) and not by_ai:
            self._last_decision = self._last_change
        self._progress = progress

    async def settled(self) -> None:
        """Returns once the latest decision is on disk, which it normally is already."""
        # Another seat may decide during the wait.
        while not (write := self._last_decision).done():
            self._awaited.set()
            if (await asyncio.to_thread(wait, [write], _STALL_SECONDS)).not_done:
                self._overdue = write
                return

    def close(self) -> None:
        """Afterwards, `failure` says whether the game is saved. Closing again tries again."""
        self._awaited.set()
        self._last_change.result()
        if self.failure:
            self._write()
        self.closed = True

    def _write_if_changed(self) -> None:
        """One write serves all the changes so far, so those queued behind it have nothing to do."""
        if self._changed:
            self._awaited.wait(_DELAY_SECONDS)
            self._changed = False
            self._write()

    def _write(self) -> None:
        try:
            self.failure = self._attempt(self.latest) if self.latest else ""
        except OSError as error:
            self.failure = f"The game could not be saved: {reason(error)}."
        except Exception as error:  # The game in memory outranks any fault in writing it down.
            self.failure = f"The game could not be saved: {one_line(repr(error))}."

    def _attempt(self, transcript: AnyTranscript) -> str:
        header, failure = header_of(transcript, self._name), ""
        if header.finished and self._record is not None:
            # The record comes first: a kill just after it leaves a game to finish again,
            # which is recorded once, and not a finished game that is never recorded.
            try:
                self._record(transcript)
            except ConflictError as error:
                # So Resume offers the game again, and records it then.
                header, failure = evolve(header, ending_unread=True), str(error)
        if transcript != self._written or bool(failure) != self._record_owed:
            self._write_save(header, transcript)
            self._record_owed = bool(failure)
        try:
            self._on_written(transcript)
        except ConflictError as error:
            failure = str(error)
        return failure

    def _write_save(self, header: SaveHeader, transcript: AnyTranscript) -> None:
        if (time := self._after_others()) and time > datetime.now(UTC):
            header = evolve(header, sorts_at=time.isoformat())
        pieces = self._text.pieces(header, transcript)
        if self._shared and stamp_of(self.path) not in (None, self._stamp):
            self.path = fresh_path(self.path.parent, transcript)
            self.tell(
                "Another window has changed this game's save. Both are kept: "
                f"in Saved games, this one is {copy_label(self.path)}."
            )
        write_file(self.path, pieces, previous_of(self.path))
        self._stamp, self._written = stamp_of(self.path), transcript
        if not self._swept:
            self._swept = True
            sweep(self.path.parent)
