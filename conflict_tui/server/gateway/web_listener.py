"""Serves a terminal page to browsers, and relays each websocket to a `PlayerConnection`.

textual-serve would start a shell command for each visitor. Here its websocket goes to a forked
child instead, which brings the same limits and the same confinement.
"""

import asyncio
import json
import re
import secrets
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

import textual_serve
from aiohttp import WSMsgType, web

from conflict_tui.core.errors import ConflictError
from conflict_tui.server.gateway.connection import HUNG_UP, PlayerConnection
from conflict_tui.server.gateway.context import ServerContext
from conflict_tui.server.lobby.players.bans import is_within
from conflict_tui.server.wire import identity
from conflict_tui.server.wire.commands import Command
from conflict_tui.server.wire.launch import Launch
from conflict_tui.server.wire.log import log

COOKIE = "conflict_visitor"
MAX_FETCHING = 128
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers keep one
_TOKEN = re.compile(r"[0-9a-f]{32}")
_INVITATION = re.compile(r"[0-9A-Za-z-]{1,40}")
_PAGE = Path(__file__).parents[1] / "page"
_TERMINAL_FILES = Path(textual_serve.__file__).with_name("static")
_VARIABLES = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "frame-ancestors 'none'"
)
_COST_OF_A_MESSAGE = 8
_CLOSING_SECONDS = 2


class WebListener:
    def __init__(self, context: ServerContext, public_address: str = "") -> None:
        """`public_address` is the page's address in a browser, if the host has given it."""
        self._context = context
        self._public_address = public_address
        site = web.Application()
        site.add_routes([web.get("/", self._page), web.get("/ws", self._socket)])
        site.add_routes([web.static("/page", _PAGE), web.static("/static", _TERMINAL_FILES)])
        self._runner = web.AppRunner(
            site, access_log=None, handle_signals=False, shutdown_timeout=_CLOSING_SECONDS
        )
        self._listener: asyncio.Server | None = None
        self._playing: set[web.RequestHandler] = set()

    async def open(self, host: str, port: int) -> int:
        await self._runner.setup()
        self._listener = await asyncio.get_running_loop().create_server(self._accept, host, port)
        return int(self._listener.sockets[0].getsockname()[1])

    async def close(self) -> None:
        if self._listener is not None:
            self._listener.close()
        await self._runner.cleanup()

    def _accept(self) -> asyncio.Protocol:
        """Connections that only fetch the page, or say nothing at all, are limited too."""
        server = self._runner.server
        assert server is not None
        if len(server.connections) - len(self._playing) >= MAX_FETCHING:
            return _CloseAtOnce()
        handler = server()
        seconds = self._context.limits.login_seconds
        asyncio.get_running_loop().call_later(seconds, self._drop_unless_playing, handler)
        return handler

    def _drop_unless_playing(self, handler: web.RequestHandler) -> None:
        if handler not in self._playing and handler.transport is not None:
            handler.transport.abort()

    async def _page(self, request: web.Request) -> web.StreamResponse:
        headers = {
            "Content-Security-Policy": _POLICY,
            "Cache-Control": "no-store",
            "Referrer-Policy": "same-origin",  # The address may hold an invitation.
        }
        response = web.FileResponse(_PAGE / "index.html", headers=headers)
        token = _token(request) or secrets.token_hex(16)
        scheme = request.headers.get("X-Forwarded-Proto", self._public_address)
        response.set_cookie(
            COOKIE,
            token,
            max_age=_COOKIE_SECONDS,
            secure=scheme.startswith("https"),
            httponly=True,
            samesite="Lax",
        )
        return response

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        self._check_origin(request)
        socket = web.WebSocketResponse(
            heartbeat=30, compress=False, max_msg_size=1 << 20, timeout=_CLOSING_SECONDS
        )
        await socket.prepare(request)
        address, terminal = self._address_of(request), _BrowserTerminal(socket)
        self._playing.add(request.protocol)
        try:
            message = await self._admit(request, address, terminal)
        except ConflictError as error:
            log("refused", address=address, cause=error)
            message = str(error)
        finally:
            self._playing.remove(request.protocol)
        await terminal.close(message)
        if request.transport is not None and terminal.backlog:
            request.transport.abort()
        return socket

    def _address_of(self, request: web.Request) -> str:
        """Each named proxy is believed about the hop before it, and nobody else is."""
        context, address = self._context, request.remote or "0.0.0.0"
        hops = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
        with suppress(ValueError):
            while hops and is_within(address, context.proxies):
                address = str(ip_address(hops.pop().strip()))
        forwarded = "X-Forwarded-For" in request.headers or "X-Forwarded-Proto" in request.headers
        if forwarded and address == request.remote and ip_address(address).is_private:
            context.unnamed_proxies.add(address)
        return address

    def _check_origin(self, request: web.Request) -> None:
        """Another site's page could otherwise play with this visitor's cookie."""
        origin, public = request.headers.get("Origin"), urlsplit(self._public_address)
        own = [f"http://{request.host}", f"https://{request.host}"]
        if self._public_address:
            own.append(f"{public.scheme}://{public.netloc}")
        if origin is not None and origin not in own:
            cause = "Origin differs from Host: behind a proxy, set --web-address"
            log("refused", address=request.remote, cause=cause, origin=origin, host=request.host)
            raise web.HTTPForbidden(text="This game can be played only from its own page.")

    async def _admit(self, request: web.Request, address: str, terminal: "_BrowserTerminal") -> str:
        context, token = self._context, _token(request)
        if token is None:
            raise ConflictError("Your saves are kept under a cookie. Allow it, and reload.")
        command = _command(request.query.get("join"))
        page = (
            self._public_address or request.headers.get("Origin", str(request.url.origin())) + "/"
        )
        who = identity.browser_visitor(token)
        launch = Launch(who, command, context.limits, _VARIABLES, browser=True, web_address=page)
        size = _dimension(request.query.get("width")), _dimension(request.query.get("height"))
        context.admissions.enter(address)
        try:
            connection = PlayerConnection(terminal, launch, size, address)
            listening = asyncio.create_task(_listen(terminal.socket, connection))
            ending = await context.receive(connection)
            listening.cancel()
            return ending.message
        finally:
            context.admissions.leave(address)


class _CloseAtOnce(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()


class _BrowserTerminal:
    """Queues output: a websocket's send waits for the reader, and the relay must not."""

    def __init__(self, socket: web.WebSocketResponse) -> None:
        self.socket = socket
        self.backlog = 0
        self._queue: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._sending = asyncio.create_task(self._send())

    def write(self, data: bytes) -> None:
        self.backlog += len(data)
        self._queue.put_nowait(data)

    async def close(self, message: str) -> None:
        self._queue.put_nowait(None)
        with suppress(TimeoutError, ConnectionError):  # The visitor has gone, or reads nothing.
            async with asyncio.timeout(_CLOSING_SECONDS):
                await self._sending
                await self.socket.send_json(["goodbye", message])
                await self.socket.close()

    async def _send(self) -> None:
        while (data := await self._queue.get()) is not None:
            await self.socket.send_bytes(data)
            self.backlog -= len(data)


async def _listen(socket: web.WebSocketResponse, connection: PlayerConnection) -> None:
    try:
        async for message in socket:
            if message.type is not WSMsgType.TEXT:
                break
            match json.loads(message.data):
                case ["stdin", str(keys)]:
                    connection.type(keys.encode(errors="replace"))
                case ["resize", {"width": int(columns), "height": int(rows)}]:
                    connection.resize(columns, rows)
                case _:
                    connection.charge(len(message.data))
            connection.charge(_COST_OF_A_MESSAGE)
    except (ValueError, RecursionError):
        log("bad-request", player=connection.who.id)
    finally:
        connection.end(HUNG_UP)


def _command(invitation: str | None) -> Command:
    if invitation is None:
        return Command()
    if not _INVITATION.fullmatch(invitation):
        raise ConflictError("That invitation link is damaged. Ask for it again.")
    return Command("join", invitation=invitation)


def _token(request: web.Request) -> str | None:
    token = request.cookies.get(COOKIE, "")
    return token if _TOKEN.fullmatch(token) else None


def _dimension(text: str | None) -> int:
    return int(text) if text and re.fullmatch(r"[0-9]{1,6}", text) else 0
