"""The file that `conflict simulate --log` writes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from conflict_tui.core.errors import ConflictError


@contextmanager
def open_log(path: Path | None) -> Iterator[Callable[[str], None]]:
    """Gives a function that appends to the log; without a path, one that drops its text."""
    if path is None:
        yield lambda _: None
        return
    with _explained(path):
        file = path.open("wb")

    def write(text: str) -> None:
        with _explained(path):
            file.write(text.encode())
            file.flush()

    try:
        yield write
    finally:
        # Every write was flushed, so a failure here has been reported already.
        with suppress(OSError):
            file.close()


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise ConflictError(f"{path}: cannot write the log: {error.strerror}") from error
