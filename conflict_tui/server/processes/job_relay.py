"""Carries a player's jobs (see `match.jobs`) to the worker processes that all players share.

A child has one socket to the server for each of the two queues. For each job it sends a new
socket over that, on which the job goes out and the answer comes back; closing it cancels the job.
The server takes one job at a time from each, so that no player can fill a queue.
"""

import asyncio
import os
import socket
from contextlib import suppress

from conflict_tui.match import jobs
from conflict_tui.match.waiting import first_of
from conflict_tui.match.worker import framed
from conflict_tui.match.worker_pool import WorkerPool, python_command
from conflict_tui.server.processes import environment
from conflict_tui.server.processes.sockets import readable, receive_frame

QUICK_NICENESS, SLOW_NICENESS = 3, 5


def start_queues(workers: int) -> None:
    """In the server: `workers` processes for quick jobs, and half as many for slow ones."""

    def pool(size: int, niceness: int) -> WorkerPool:
        command = python_command("conflict_tui.server.processes.job_worker", niceness)
        return WorkerPool(size, command, environment.from_server(os.environ))

    jobs.use_queues(
        quick=pool(workers, QUICK_NICENESS), slow=pool(max(workers // 2, 1), SLOW_NICENESS)
    )


class RemoteQueue:
    """In a child: one of the server's queues."""

    def __init__(self, server: socket.socket) -> None:
        self._server = server

    async def run(self, job: bytes) -> bytes:
        try:
            child_end, server_end = socket.socketpair()
            # Both stay open, since macOS may lose a socket that is closed on its way.
            with child_end, server_end:
                child_end.setblocking(False)
                socket.send_fds(self._server, [b"\0"], [server_end.fileno()])
                await asyncio.get_running_loop().sock_sendall(child_end, framed(job))
                return await receive_frame(child_end)
        except (OSError, EOFError):
            return b""


async def relay(child: socket.socket, queue: jobs.JobQueue) -> None:
    """In the server: runs a child's jobs, without unpickling them, until the child has gone."""
    while True:
        await readable(child)
        sent, descriptors, _, _ = socket.recv_fds(child, 1, 1)
        if not sent:
            return
        for descriptor in descriptors:
            with suppress(OSError, EOFError), socket.socket(fileno=descriptor) as caller:
                await _answer(caller, queue)


async def _answer(caller: socket.socket, queue: jobs.JobQueue) -> None:
    loop = asyncio.get_running_loop()
    caller.setblocking(False)
    answer = await first_of(queue.run(await receive_frame(caller)), readable(caller))
    if isinstance(answer, bytes):
        await loop.sock_sendall(caller, framed(answer))
