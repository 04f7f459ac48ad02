"""The parent's lobby and children's links to it, all in this process."""

import asyncio
import socket
from contextlib import AsyncExitStack, asynccontextmanager

from conflict_tui.classic.ai.levels import classic_agent
from conflict_tui.conflict2026.ai.random_play import RandomPlay
from conflict_tui.core.dice import Roller
from conflict_tui.games import CLASSIC, CONFLICT_2026
from conflict_tui.server.lobby.lobby import Lobby
from conflict_tui.server.lobby.request_handler import RequestHandler
from conflict_tui.server.lobby.store.folder import ServerFolder
from conflict_tui.server.visitor.remote import RemoteLobby, ServerLink
from conflict_tui.server.wire import identity
from conflict_tui.server.wire.limits import Limits
from conflict_tui.server.wire.summaries import Terms
from conflict_tui.server.wire.variants import ME, OPEN
from tests.tools.terminal import PATIENCE

WAR = (CONFLICT_2026, "conflict-2026", [ME, OPEN])
BOARD = (CLASSIC, "3", [ME, "random", OPEN])
DUEL = (CLASSIC, "2", [ME, OPEN])
RATED = Terms(rated=True, advisor=False)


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


class _Player(RemoteLobby):
    def __getattr__(self, verb):
        """As in `ada.join(code)`."""
        return lambda match, *words: self.ask_of(match, verb, *words)


class Parent:
    def __init__(self, folder, limits, stack):
        self.folder = ServerFolder(folder)
        self.lobby = Lobby(self.folder, Limits(**limits))
        self.lost = None
        """What could not be stored, once the server has closed."""
        self._stack = stack

    def shared(self, entry):
        return self.lobby.matches.get(entry.id)

    async def finish(self, entry, players, *losers):
        """Plays past the first week or round, in which resigning would call the match off."""
        await play_to_period(self, entry, players, 2)
        for loser in losers:
            await loser.resign(entry.id)

    async def close(self):
        self.lost = await self.lobby.close()

    async def socket_for(self, name, key=None):
        """A player's identity, and the child's end of their socket.

        `key` stands for their ssh key, which is by default their name, or is a whole Identity.
        """
        if not isinstance(key, identity.Identity):
            key = identity.key_holder((key or name).encode(), name)
        who = self.lobby.admit(key, "127.0.0.1")
        ours, theirs = socket.socketpair()
        handler = RequestHandler(who, self.lobby, *await asyncio.open_connection(sock=ours))
        self._stack.push_async_callback(_stop, asyncio.create_task(handler.serve()))
        return who, theirs

    async def player(self, name, key=None):
        """A RemoteLobby, with its `who`, `link`, `writer` and all it has `received`."""
        who, theirs = await self.socket_for(name, key)
        reader, loop = _Tap(), asyncio.get_running_loop()
        protocol = asyncio.StreamReaderProtocol(reader)
        transport, _ = await loop.create_connection(lambda: protocol, sock=theirs)
        writer = asyncio.StreamWriter(transport, protocol, reader, loop)
        link = ServerLink(reader, writer)
        self._stack.push_async_callback(_stop, asyncio.create_task(link.listen()))
        self._stack.callback(writer.close)
        player = _Player(link)
        player.who, player.link, player.writer, player.received = who, link, writer, reader.received
        return player

    async def match(self, kind=WAR, public=True, terms=None):
        """Ada's match, which Bo has joined."""
        ada, bo = await self.player("ada"), await self.player("bo")
        entry = await ada.create(*kind, public, terms)
        await bo.join(entry.code)
        return ada, bo, entry


@asynccontextmanager
async def parent(folder, **limits):
    async with asyncio.timeout(PATIENCE), AsyncExitStack() as stack:
        server = Parent(folder, limits, stack)
        stack.push_async_callback(server.close)
        yield server


async def play(client, agent, enough=lambda snapshot: False):
    """Decides for a seat until the game is over, or has gone far enough."""
    dice = Roller(1)
    while (seen := client.snapshot).awaited and not enough(seen):
        if seen.seat in seen.awaited:
            await client.decide(agent.decide(seen.view, dice))
        else:
            await client.changed(seen)


async def play_to_period(server, entry, players, period):
    """Everyone plays at random until that week or round has begun, and leaves."""
    agent = RandomPlay() if entry.game == CONFLICT_2026 else classic_agent("random")
    async with AsyncExitStack() as stack:
        seats = [await stack.enter_async_context(player.seated(entry.id)) for player in players]
        there = lambda _: server.shared(entry).listing.standing.period >= period  # noqa: E731
        await asyncio.gather(*(play(seat, agent, there) for seat in seats))


async def listed(player, entry):
    """A match as the player's lobby shows it now."""
    await player.refresh_own()
    return next(own for own in player.own.entries if own.id == entry.id)


async def _stop(task):
    task.cancel()
    await asyncio.wait([task])
