"""Saves a game after every change, on a thread, with one write in flight."""

import asyncio
import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path

from conflict_tui.core.errors import ConflictError
from conflict_tui.match.transcript import AnyTranscript
from conflict_tui.storage.atomic import sweep, write_file
from conflict_tui.storage.problems import one_line, reason
from conflict_tui.storage.save_text import SaveText, header_of
from conflict_tui.storage.saves import Save, previous_of, stamp_of

_STALL_SECONDS = 2.0
"""How long a decision waits for a disk that has stalled."""
_DELAY_SECONDS = 0.03
"""How long a write that nobody awaits is put off, so that the frame after a key comes first."""


def fresh_path(folder: Path, transcript: AnyTranscript) -> Path:
    """A new file name, with nothing in it that a player has typed."""
    return folder / f"{date.today()}-{transcript.game}-{os.urandom(4).hex()}.toml"


class Autosave:
    """The Store of a LiveMatch."""

    def __init__(
        self,
        path: Path,
        resumed: Save | None = None,
        record: Callable[[AnyTranscript], object] | None = None,
        on_written: Callable[[AnyTranscript], object] = lambda _: None,
    ) -> None:
        """Given `resumed`, it writes nothing until the game has moved on from that save, and it
        never writes over what another running game has put at `path`. `record` gets the game
        once it is finished."""
        self.path = path
        self.warning = ""
        self._record, self._on_written = record, on_written
        self._text = SaveText()
        if resumed is not None:
            self._text.adopt(resumed.text, resumed.transcript)
        self._written = None if resumed is None else resumed.transcript
        self._latest = self._written
        own = resumed if resumed is not None and resumed.path == path else None
        self._name = "" if own is None else own.header.name
        self._stamp = stamp_of(path) if own is None else own.stamp
        self._shared = record is not None or resumed is not None
        self._progress: tuple[int, int] | None = None
        self._asked = self._done = self._last_decision = 0
        self._awaited = 0
        self._changed = threading.Condition()
        self._writer = ThreadPoolExecutor(1, "autosave")

    def save(self, transcript: AnyTranscript) -> None:
        moves = transcript.chapters[-1].moves
        progress = len(transcript.chapters), len(moves)
        with self._changed:
            idle = self._asked == self._done
            self._asked += 1
            self._latest = transcript
            # An AI's move is not worth waiting for: after a kill it would be made again.
            by_ai = bool(moves) and not transcript.players[moves[-1].seat].is_human
            if self._progress not in (None, progress) and not by_ai:
                self._last_decision = self._asked
            self._progress = progress
        if idle:
            try:
                self._writer.submit(self._drain)
            except RuntimeError:  # no thread to be had, as when the interpreter is ending
                self._drain()

    async def settled(self) -> None:
        """Returns once the latest decision is on disk, which it normally is already."""
        # Another seat may decide during the wait.
        while self._done < (ticket := self._last_decision):
            await asyncio.to_thread(self._wait_for, ticket, _STALL_SECONDS)
            if self._done < ticket:
                return

    def close(self) -> None:
        """Afterwards, `warning` says whether the game is saved."""
        self._wait_for(self._asked)
        if self.warning and self._latest is not None:
            self._write(self._latest)

    def _wait_for(self, ticket: int, seconds: float | None = None) -> None:
        with self._changed:
            self._awaited = max(self._awaited, ticket)
            self._changed.notify_all()
            self._changed.wait_for(lambda: self._done >= ticket, seconds)

    def _drain(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._awaited > self._done, _DELAY_SECONDS)
                ticket, transcript = self._asked, self._latest
            assert transcript is not None
            self._write(transcript)
            with self._changed:
                self._done = ticket
                self._changed.notify_all()
                if self._asked == ticket:
                    return

    def _write(self, transcript: AnyTranscript) -> None:
        try:
            self.warning = self._attempt(transcript)
        except OSError as error:
            self.warning = f"The game could not be saved: {reason(error)}. Play goes on."
        except Exception as error:  # The game in memory outranks any fault in writing it down.
            self.warning = f"The game could not be saved: {one_line(repr(error))}. Play goes on."

    def _attempt(self, transcript: AnyTranscript) -> str:
        header, warning = header_of(transcript, self._name), ""
        if header.finished and self._record is not None:
            # The record comes first: a kill just after it leaves a game to finish again,
            # which is recorded once, and not a finished game that is never recorded.
            try:
                self._record(transcript)
            except ConflictError as error:
                warning = str(error)
        if transcript != self._written:
            pieces = self._text.pieces(header, transcript)
            if self._shared and stamp_of(self.path) not in (None, self._stamp):
                self.path = fresh_path(self.path.parent, transcript)
            write_file(self.path, pieces, previous_of(self.path))
            self._stamp, self._written = stamp_of(self.path), transcript
            if not self._done:
                sweep(self.path.parent)
        try:
            self._on_written(transcript)
        except ConflictError as error:
            warning = str(error)
        return warning
