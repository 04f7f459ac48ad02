"""macOS may lose a socket that its sender closes before it has arrived."""

import asyncio
import socket
from types import SimpleNamespace

import pytest

from conflict_tui.server.processes import forks, job_relay


@pytest.fixture(autouse=True)
def slow_to_arrive(monkeypatch):
    """A socket that is closed within a twentieth of a second is never sent."""
    send = socket.send_fds

    def later(*message):
        asyncio.get_running_loop().call_later(0.05, send, *message)

    monkeypatch.setattr(socket, "send_fds", later)


async def test_a_child_is_started():
    async with asyncio.timeout(60):
        assert await (await forks.Child.start(int, 7)).wait() == 7


async def test_a_job_is_answered():
    queue = SimpleNamespace(run=lambda job: asyncio.sleep(0, job.upper()))
    server, child = socket.socketpair()
    with server:
        relay = asyncio.create_task(job_relay.relay(server, queue))
        with child:
            assert await job_relay.RemoteQueue(child).run(b"job") == b"JOB"
        await relay
