"""Waiting on, and reading from, the non-blocking sockets between a server's processes."""

import asyncio
import socket

from conflict_tui.match.worker import LENGTH


async def readable(sender: socket.socket) -> None:
    """Waits until there is something to read, or the other end has closed."""
    loop, ready = asyncio.get_running_loop(), asyncio.Event()
    descriptor = sender.fileno()
    loop.add_reader(descriptor, ready.set)
    try:
        await ready.wait()
    finally:
        loop.remove_reader(descriptor)


async def receive_frame(sender: socket.socket) -> bytes:
    (length,) = LENGTH.unpack(await receive_exactly(sender, LENGTH.size))
    return await receive_exactly(sender, length)


async def receive_exactly(sender: socket.socket, size: int) -> bytes:
    """Raises EOFError."""
    data = bytearray()
    while len(data) < size:
        wanted = min(size - len(data), 1 << 16)
        if not (part := await asyncio.get_running_loop().sock_recv(sender, wanted)):
            raise EOFError
        data += part
    return bytes(data)
