"""The server's side of `conflict admin`: a socket in its folder that only its owner can open.

A request is one line of JSON, a list of words. The reply is {"answer": ...} or {"error": "..."}.
"""

import asyncio
import json
import os
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime

from conflict_tui.core.errors import ConflictError
from conflict_tui.core.wording import counted
from conflict_tui.server.gateway.connection import Ending, PlayerConnection
from conflict_tui.server.gateway.context import ServerContext
from conflict_tui.server.lobby.lobby import BANNED
from conflict_tui.server.lobby.matches.shared_match import SharedMatch
from conflict_tui.server.lobby.players.bans import Network, as_network, is_within
from conflict_tui.server.lobby.store.write_behind import WriteBehind
from conflict_tui.server.wire.log import log
from conflict_tui.server.wire.names import visible_line
from conflict_tui.storage.files.locations import ADMIN_SOCKET
from conflict_tui.storage.files.problems import reason, refusal

MAX_ANNOUNCEMENT = 300
_KICKED = Ending("kicked", "The host has disconnected you.", 1)


@asynccontextmanager
async def admin_socket(context: ServerContext) -> AsyncIterator[None]:
    """It changes the process's folder to the server's: a socket's path has to be short."""
    path = context.folder.root / ADMIN_SOCKET
    try:
        os.chdir(path.parent)
        path.unlink(missing_ok=True)
        server = await asyncio.start_unix_server(
            AdminCommands(context).serve, ADMIN_SOCKET, start_serving=False
        )
        path.chmod(0o600)  # Nobody can connect until it listens.
    except OSError as error:
        raise refusal(path, f"cannot be made: {reason(error)}") from None
    await server.start_serving()
    try:
        yield
    finally:
        server.close()
        with suppress(OSError):
            path.unlink()


class AdminCommands:
    def __init__(self, context: ServerContext) -> None:
        self._context, self._lobby = context, context.lobby

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            try:
                reply = {"answer": await self.answer(json.loads(await reader.readline()))}
            except (ConflictError, ValueError) as error:
                reply = {"error": str(error)}
            writer.write(json.dumps(reply).encode())
            with suppress(ConnectionError):
                await writer.drain()
        finally:
            writer.close()

    async def answer(self, words: object) -> object:
        match words:
            case ["players", bool(everyone)]:
                return self._players(everyone)
            case ["matches"]:
                return [self._describe(shared) for shared in self._lobby.matches]
            case ["kick", str(name)]:
                return self._kick(name)
            case ["ban", str(name)]:
                return await self._ban(name)
            case ["unban", str(name)]:
                return await self._unban(name)
            case ["bans"]:
                names = [self._name(player) for player in sorted(self._lobby.bans.players)]
                return names + sorted(map(str, self._lobby.bans.networks))
            case ["close", str(match)]:
                return await self._close(match)
            case ["results"]:
                return self._results()
            case ["strike", str(match)]:
                return await self._strike(match)
            case ["announce", str(text)]:
                return self._announce(text)
        raise ConflictError("The running server does not know that command.")

    def _players(self, everyone: bool) -> list[dict[str, object]]:
        lobby = self._lobby
        addresses: dict[str, list[str]] = {}
        for connection in self._context.connections:
            addresses.setdefault(connection.who.id, []).append(connection.address)
        others = {*lobby.accounts.all, *lobby.bans.players} - {*addresses} if everyone else set()
        activities = lobby.presence.activities()
        return [
            {
                "name": lobby.accounts.name_of(player),
                "id": player,
                "connected": player in addresses,
                "activity": activities.get(player, ""),
                "addresses": sorted(set(addresses.get(player, []))),
                "matches": len(lobby.seating.unfinished(player)),
                "banned": player in lobby.bans.players,
            }
            for group in (addresses, others)
            for player in sorted(group, key=self._name)
        ]

    def _describe(self, shared: SharedMatch) -> dict[str, object]:
        entry = self._lobby.overview.entry(shared, "")
        standing = entry.standing
        state = "under way" if standing.under_way else "over" if standing.over else "waiting"
        return {
            "id": entry.id,
            "game": entry.game,
            "variant": entry.variant,
            "state": "called off" if standing.called_off else state,
            "period": standing.period,
            "players": {held.seat: held.name or held.level for held in entry.seats},
            "public": entry.public,
            "rated": entry.terms.rated,
            "pace": entry.terms.pace,
            "saved": not shared.warning,
        }

    def _kick(self, name: str) -> str:
        player = self._player(name)
        connections = [c for c in self._context.connections if c.who.id == player]
        if not connections:
            raise ConflictError(f"{self._name(player)} is not connected.")
        for connection in connections:
            connection.end(_KICKED)
        log("admin-kick", player=player)
        return f"Disconnected {self._name(player)}."

    async def _ban(self, name: str) -> str:
        context, target = self._context, self._player_or_network(name)
        if not isinstance(target, str) and (
            any(
                target.version == each.version and target.overlaps(each) for each in context.proxies
            )
            or any(is_within(address, [target]) for address in context.unnamed_proxies)
        ):
            raise ConflictError(
                f"Banning {target} would shut out your proxy, and every browser behind it. "
                "With `conflict serve --proxy ADDRESS`, browsers are listed by their own addresses."
            )
        self._lobby.bans.set(target, True)
        log("admin-ban", target=target)
        for connection in filter(self._is_barred, context.connections):
            connection.end(Ending("banned", BANNED, 1))
        return await self._once_stored(self._lobby.database.writer, f"Banned {self._name(target)}.")

    async def _unban(self, name: str) -> str:
        banned, target = self._lobby.bans, self._player_or_network(name)
        if target not in banned.players and target not in banned.networks:
            raise ConflictError(f"{self._name(target)} is not banned.")
        banned.set(target, False)
        log("admin-unban", target=target)
        done = f"Lifted the ban on {self._name(target)}."
        return await self._once_stored(self._lobby.database.writer, done)

    def _results(self) -> list[dict[str, object]]:
        return [
            {
                "id": match,
                "game": result.game,
                "ended": datetime.fromtimestamp(result.ended, UTC).isoformat(timespec="seconds"),
                "teams": [list(map(self._name, team)) for team in result.teams],
                "winners": list(map(self._name, result.winners)),
                "struck": result.struck,
            }
            for match, result in self._lobby.ladder.results.items()
        ]

    async def _strike(self, start: str) -> str:
        ladder = self._lobby.ladder
        match = _one_of(ladder.results, start, "result", "results")
        if ladder.results[match].struck:
            raise ConflictError("That result has been struck already.")
        ladder.strike(match)
        log("admin-strike", match=match)
        shared = self._lobby.matches.get(match)
        writer = shared.writer if shared and shared.warning else self._lobby.database.writer
        return await self._once_stored(writer, f"Struck {match} from the ladder.")

    async def _close(self, start: str) -> str:
        matches = self._lobby.matches
        by_id = {shared.listing.id: shared for shared in matches}
        shared = by_id[_one_of(by_id, start, "match", "matches")]
        listing = shared.listing
        if listing.standing.over:
            raise ConflictError("That match is over already.")
        log("admin-close", match=listing.id)
        for player in listing.players:
            self._lobby.presence.notify(player, "The host has closed one of your matches.")
        if listing.full:
            shared.call_off()
        else:
            matches.remove(shared)
        return await self._once_stored(shared.writer, f"Closed {listing.id}, with no result.")

    def _announce(self, typed: str) -> str:
        text = visible_line(typed)
        if not 0 < len(text) <= MAX_ANNOUNCEMENT:
            raise ConflictError(f"An announcement has from 1 to {MAX_ANNOUNCEMENT} characters.")
        connections = self._context.connections
        for connection in connections:
            connection.notify(f"From the host: {text}")
        log("admin-announce", connections=len(connections))
        return f"Told {counted(len(connections), 'connection')}."

    async def _once_stored(self, writer: WriteBehind, done: str) -> str:
        self._lobby.changed()
        if cause := await writer.flush():
            raise ConflictError(
                f"{done} But that could not be saved: {cause}. The server keeps trying, and a "
                "restart before it succeeds will undo it."
            )
        return done

    def _is_barred(self, connection: PlayerConnection) -> bool:
        return self._lobby.bans.bars(connection.who.id, connection.address)

    def _player(self, name: str) -> str:
        """By id or by name."""
        lobby = self._lobby
        connected = {connection.who.id for connection in self._context.connections}
        if name in connected or name in lobby.accounts.all or name in lobby.bans.players:
            return name
        if (player := lobby.accounts.owner_of(name)) is None:
            raise ConflictError(
                f"No player is called {name!r}. `conflict admin players --all` lists them."
            )
        return player

    def _player_or_network(self, name: str) -> str | Network:
        return as_network(name) or self._player(name)

    def _name(self, target: object) -> str:
        return self._lobby.accounts.name_of(str(target)) or str(target)


def _one_of(ids: Iterable[str], start: str, kind: str, listing: str) -> str:
    found = [each for each in ids if start and each.startswith(start)]
    if len(found) != 1:
        cause = f"Several {listing}' ids begin" if found else f"No {kind}'s id begins"
        raise ConflictError(f"{cause} with {start!r}. `conflict admin {listing}` lists them.")
    return found[0]
