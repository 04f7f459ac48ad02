"""The process from which every player's process is forked, with the game already imported.

It takes the place of multiprocessing's fork server, which stops working when its socket in the
temporary folder is cleaned away, or when the current folder cannot be entered.

Each request is one byte with sockets attached. On the first of them the new child reads a pickled
function and argument, and this process writes the child's id (0 if it has none) and, later, its
exit status.
"""

import os
import pickle
import signal
import socket
import sys
from contextlib import suppress
from importlib import import_module
from struct import Struct
from typing import NoReturn

NUMBER = Struct("<i")
_MAX_SOCKETS = 8


class _ForkServer:
    def __init__(self, requests: socket.socket) -> None:
        self._requests = requests
        self._reports: dict[int, socket.socket] = {}
        """Where to send each running child's exit status."""

    def serve(self) -> None:
        """Returns when the server has gone."""
        signal.signal(signal.SIGCHLD, self._reap)
        while descriptors := socket.recv_fds(self._requests, 1, _MAX_SOCKETS)[1]:
            # A child must not be reaped before it is on the list.
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGCHLD])
            self._fork(*(socket.socket(fileno=descriptor) for descriptor in descriptors))
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGCHLD])

    def _fork(self, report: socket.socket, *others: socket.socket) -> None:
        try:
            pid = os.fork()
        except OSError:
            with report, suppress(OSError):
                report.sendall(NUMBER.pack(0))
        else:
            if pid == 0:
                self._become_child(report, others)
            self._reports[pid] = report
            with suppress(OSError):
                report.sendall(NUMBER.pack(pid))
        for other in others:
            other.close()

    def _become_child(self, report: socket.socket, others: tuple[socket.socket, ...]) -> NoReturn:
        """`report` stays open, so that the server learns how this child ends even without us."""
        status = 1
        try:
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGCHLD])
            for inherited in (self._requests, *self._reports.values()):
                inherited.close()
            with report.makefile("rb") as stream:
                function, argument = pickle.load(stream)
            status = function(argument, *others)
            report.sendall(NUMBER.pack(status))
        finally:
            os._exit(status)

    def _reap(self, *_: object) -> None:
        with suppress(ChildProcessError):
            while (ended := os.waitpid(-1, os.WNOHANG))[0]:
                with self._reports.pop(ended[0]) as report, suppress(OSError):
                    report.sendall(NUMBER.pack(os.waitstatus_to_exitcode(ended[1])))


if __name__ == "__main__":
    import_module("conflict_tui.server.processes.preload")
    _ForkServer(socket.socket(fileno=int(sys.argv[1]))).serve()
