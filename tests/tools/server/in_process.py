"""The parent's lobby and children's links to it, all in this process."""

import asyncio
import socket
from contextlib import AsyncExitStack, asynccontextmanager

from conflict_tui.core.dice import Roller
from conflict_tui.games import CLASSIC, CONFLICT_2026
from conflict_tui.server import identity
from conflict_tui.server.limits import Limits
from conflict_tui.server.lobby import Lobby
from conflict_tui.server.remote import RemoteLobby, ServerLink
from conflict_tui.server.request_handler import RequestHandler
from conflict_tui.server.variants import ME, OPEN
from conflict_tui.storage.hosting import ServerFolder
from tests.tools.terminal import PATIENCE

WAR = (CONFLICT_2026, "conflict-2026", [ME, OPEN])
BOARD = (CLASSIC, "3", [ME, "random", OPEN])


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not (found := condition()):
            await asyncio.sleep(0.002)
    return found


class _Tap(asyncio.StreamReader):
    """Keeps every byte that the parent sends."""

    def __init__(self):
        super().__init__()
        self.received = bytearray()

    def feed_data(self, data):
        self.received += data
        super().feed_data(data)


class Parent:
    def __init__(self, folder, limits, stack):
        self.folder = ServerFolder(folder)
        self.lobby = Lobby(self.folder, limits)
        self._stack = stack

    async def socket_for(self, name):
        """A player's identity, and the child's end of their socket."""
        who = identity.key_holder(name.encode(), name)
        ours, theirs = socket.socketpair()
        handler = RequestHandler(who, self.lobby, *await asyncio.open_connection(sock=ours))
        self._stack.push_async_callback(_stop, asyncio.create_task(handler.serve()))
        return who, theirs

    async def player(self, name):
        """A RemoteLobby, with its `who`, `link`, `writer` and all it has `received`."""
        who, theirs = await self.socket_for(name)
        reader, loop = _Tap(), asyncio.get_running_loop()
        protocol = asyncio.StreamReaderProtocol(reader)
        transport, _ = await loop.create_connection(lambda: protocol, sock=theirs)
        writer = asyncio.StreamWriter(transport, protocol, reader, loop)
        link = ServerLink(reader, writer)
        self._stack.push_async_callback(_stop, asyncio.create_task(link.listen()))
        self._stack.callback(writer.close)
        player = RemoteLobby(link)
        player.who, player.link, player.writer, player.received = who, link, writer, reader.received
        return player

    async def match(self, kind=WAR, public=True):
        """Ada's match, which Bo has joined."""
        ada, bo = await self.player("ada"), await self.player("bo")
        entry = await ada.create(*kind, public)
        await bo.join(entry.code)
        return ada, bo, entry


@asynccontextmanager
async def parent(folder, **limits):
    async with asyncio.timeout(PATIENCE), AsyncExitStack() as stack:
        server = Parent(folder, Limits(**limits), stack)
        stack.push_async_callback(server.lobby.close)
        yield server


async def play(client, agent, enough=lambda snapshot: False):
    """Decides for a seat until the game is over, or has gone far enough."""
    dice = Roller(1)
    while (seen := client.snapshot).awaited and not enough(seen):
        if seen.seat in seen.awaited:
            await client.decide(agent.decide(seen.view, dice))
        else:
            await client.changed(seen)


async def _stop(task):
    task.cancel()
    await asyncio.wait([task])
