"""Standard output for a command: it can print any text, and remembers a write that failed."""

import codecs
import errno
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, TextIO

_STAND_INS = "conflict-stand-ins"


class Output:
    """Passes everything on to the stream, so that its failures can be told from any other."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._is_terminal = stream.isatty()
        self.failure: OSError | None = None
        if isinstance(stream, io.TextIOWrapper):
            codecs.register_error(_STAND_INS, _stand_ins)
            stream.reconfigure(errors=_STAND_INS)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._watched():
            return self._stream.write(text)

    def flush(self) -> None:
        with self._watched():
            self._stream.flush()

    @property
    def reader_has_gone(self) -> bool:
        """A closed terminal, or a closed pipe, which Windows reports as an invalid argument."""
        causes = (errno.EPIPE, errno.EINVAL, *([errno.EIO] if self._is_terminal else []))
        return self.failure is not None and self.failure.errno in causes

    @contextmanager
    def _watched(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.failure = error
            # Python would try again to flush what is left as it exits, and complain.
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
            raise


def _stand_ins(error: UnicodeError) -> tuple[str | bytes, int]:
    """A sign that the encoding lacks becomes its ASCII likeness, and a letter an escape."""
    from conflict_tui.ui.terminal.glyphs import Glyphs

    assert isinstance(error, UnicodeEncodeError)
    character = error.object[error.start]
    if character.isalpha() or (likeness := character.translate(Glyphs("ascii"))) == "?":
        likeness = character.encode("ascii", "backslashreplace").decode()
    return likeness, error.start + 1
