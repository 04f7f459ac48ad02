"""A player's process: attaches to its pseudo-terminal, restricts itself, and runs the game."""

import os
import resource
import select
import signal
import socket
import sys
import threading
import time
from contextlib import suppress

from conflict_tui.match import jobs
from conflict_tui.server.processes import environment
from conflict_tui.server.processes.confinement import confine
from conflict_tui.server.processes.job_relay import RemoteQueue
from conflict_tui.server.wire import protocol
from conflict_tui.server.wire.launch import CRASHED, Launch
from conflict_tui.server.wire.log import whereabouts
from conflict_tui.storage.files.locations import HOSTED_SCENARIOS
from conflict_tui.ui.terminal.capabilities import encoding_of

_MAX_MEMORY = 1 << 30
_ORPHAN_SECONDS = 10
# A player who keeps their own child busy must not hold up the parent, which relays for everyone.
_NICENESS = 2


def main(
    launch: Launch, parent: socket.socket, quick_jobs: socket.socket, slow_jobs: socket.socket
) -> int:
    """Returns the exit status."""
    _attach_terminal(launch)
    _limit_resources()
    os.chdir(launch.home)
    # Imported here, so that the parent can name this function without loading Textual.
    from conflict_tui.server.visitor.play import play

    HOSTED_SCENARIOS.update(launch.scenarios)
    confine(launch.home)
    jobs.use_queues(quick=RemoteQueue(quick_jobs), slow=RemoteQueue(slow_jobs))
    threading.Thread(target=_exit_after, args=(parent,), daemon=True).start()
    try:
        status = play(launch, parent.dup())
    except Exception as error:
        # The player gets nothing of it, and the log only where it happened.
        with suppress(OSError):
            parent.sendall(protocol.request_line(0, "crashed", whereabouts(error)))
        status = CRASHED
    with suppress(OSError):
        sys.stdout.flush()
    return status


def _attach_terminal(launch: Launch) -> None:
    inherited = environment.from_server(os.environ)
    os.environ.clear()
    os.environ.update(inherited, **launch.environment, HOME=str(launch.home))
    os.login_tty(os.open(launch.terminal, os.O_RDWR))
    # Whatever Python or a library writes to standard error, tracebacks included, goes nowhere.
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    os.close(nowhere)
    encoding = encoding_of(launch.environment)
    # Textual draws on what it takes for standard error.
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


def _exit_after(parent: socket.socket) -> None:
    """Exits soon after the parent does, in case this process hangs while closing."""
    hang_up = select.poll()
    hang_up.register(parent, select.POLLHUP)
    hang_up.poll()
    time.sleep(_ORPHAN_SECONDS)
    os._exit(CRASHED)
