"""What a forked child does: it takes over its terminal, gives up the rest, and plays."""

import os
import resource
import signal
import socket
import sys
from contextlib import suppress

from conflict_tui.server import environment, wire
from conflict_tui.server.confinement import confine
from conflict_tui.server.journal import whereabouts
from conflict_tui.server.launch import CRASHED, Launch

_MAX_MEMORY = 1 << 30
# A player who keeps their own child busy must not hold up the parent, which relays for everyone.
_NICENESS = 2


def main(launch: Launch, parent: socket.socket) -> None:
    _take_terminal(launch)
    _limit_resources()
    os.chdir(launch.home)
    # Imported here, so that the parent can name this function without loading Textual.
    from conflict_tui.server.play import play

    confine(launch.home)
    try:
        status = play(launch, parent.dup())
    except Exception as error:
        # The player gets nothing of it, and the log only where it happened.
        with suppress(OSError):
            parent.sendall(wire.request_line(0, "crashed", whereabouts(error)))
        status = CRASHED
    sys.exit(status)


def _take_terminal(launch: Launch) -> None:
    inherited = environment.from_server(os.environ)
    os.environ.clear()
    os.environ.update(inherited | launch.environment | {"HOME": str(launch.home)})
    os.login_tty(os.open(launch.terminal, os.O_RDWR))
    # Whatever Python or a library writes to standard error, tracebacks included, goes nowhere.
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    os.close(nowhere)
    encoding = environment.encoding_of(launch.environment)
    # multiprocessing has closed standard input. Textual draws on what it takes for standard error.
    keys = open(0, encoding=encoding, errors="replace", closefd=False)  # noqa: SIM115
    screen = open(1, "w", encoding=encoding, errors="replace", closefd=False)  # noqa: SIM115
    if launch.piped:
        setattr(screen, "isatty", lambda: False)  # noqa: B010
    for name in ("stdin", "__stdin__"):
        setattr(sys, name, keys)
    for name in ("stdout", "__stdout__", "__stderr__"):
        setattr(sys, name, screen)
    # Under nohup these would have been inherited as ignored.
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.default_int_handler)


def _limit_resources() -> None:
    os.nice(_NICENESS)
    for kind, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_DATA, _MAX_MEMORY)):
        with suppress(ValueError, OSError):
            resource.setrlimit(kind, (most, most))
