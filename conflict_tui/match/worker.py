"""A worker process: answers the jobs on its standard input until that closes.

It therefore ends with the game, even a killed one. A multiprocessing pool would outlive a kill,
and cannot start under Textual.
"""

import pickle
import signal
import sys
from contextlib import suppress
from struct import Struct
from typing import IO

LENGTH = Struct("<I")
"""Comes before each job and each answer."""


def framed(message: bytes) -> bytes:
    return LENGTH.pack(len(message)) + message


def read_frame(stream: IO[bytes]) -> bytes:
    """Raises EOFError."""
    (length,) = LENGTH.unpack(_read_exactly(stream, LENGTH.size))
    return _read_exactly(stream, length)


def answer_jobs() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the game to handle.
    jobs, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    with suppress(EOFError):
        while True:
            answers.write(framed(_answer(read_frame(jobs))))
            answers.flush()


def _answer(job: bytes) -> bytes:
    try:
        function, arguments = pickle.loads(job)
        return pickle.dumps(function(*arguments))
    except Exception:
        return b""


def _read_exactly(stream: IO[bytes], size: int) -> bytes:
    if len(data := stream.read(size)) < size:
        raise EOFError
    return data


if __name__ == "__main__":
    answer_jobs()
