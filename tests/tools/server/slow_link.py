"""A poor connection to a port on this machine."""

import asyncio
import time
from contextlib import asynccontextmanager, suppress


@asynccontextmanager
async def slow_link(port, stall=0.5):
    """Gives a port of its own. Whatever is sent either way arrives in a burst every `stall` s."""

    async def carry(reader, writer):
        with suppress(ConnectionError):
            while first := await reader.read(1):
                await asyncio.sleep(stall - time.monotonic() % stall)
                writer.write(first + await _waiting(reader))
        writer.close()

    async def connect(reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        with suppress(asyncio.CancelledError):  # The test is over.
            await asyncio.gather(carry(reader, far_writer), carry(far_reader, writer))

    async with await asyncio.start_server(connect, "127.0.0.1", 0, limit=1 << 20) as link:
        yield link.sockets[0].getsockname()[1]


async def _waiting(reader):
    with suppress(TimeoutError):
        return await asyncio.wait_for(reader.read(1 << 20), 0.001)
    return b""
