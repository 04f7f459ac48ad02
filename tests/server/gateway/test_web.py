"""The web listener, against aiohttp's client."""

import asyncio
import logging
import re
from contextlib import asynccontextmanager
from ipaddress import ip_network
from pathlib import Path

import pytest

from conflict_tui.core.errors import ConflictError
from conflict_tui.server.gateway.admin import AdminCommands
from conflict_tui.server.gateway.context import ServerContext
from conflict_tui.server.lobby.store.folder import ServerFolder
from conflict_tui.server.wire import identity
from conflict_tui.server.wire.limits import Limits
from tests.tools.terminal import PATIENCE

pytest.importorskip("textual_serve")
import aiohttp

from conflict_tui.server.gateway.web_listener import COOKIE, WebListener


@asynccontextmanager
async def site(folder, address="", proxy=None, **limits):
    """Gives a way to open browsers, each with cookies of its own."""
    context = ServerContext(ServerFolder(folder), Limits(**limits))
    context.proxies = (ip_network(proxy),) if proxy else ()
    listener = WebListener(context, address)
    port = await listener.open("127.0.0.1", 0)

    def open_browser(**options):
        cookies = aiohttp.CookieJar(unsafe=True)
        return aiohttp.ClientSession(f"http://127.0.0.1:{port}", cookie_jar=cookies, **options)

    open_browser.context, open_browser.admin = context, AdminCommands(context).answer
    open_browser.port = port
    try:
        async with asyncio.timeout(PATIENCE):
            yield open_browser
    finally:
        await context.close()
        await listener.close()


async def connect(browser):
    (await browser.get("/")).raise_for_status()
    return await browser.ws_connect("/ws?width=80&height=24")


async def shows(socket, words):
    seen = b""
    while words.encode() not in seen:
        seen += await socket.receive_bytes()
    return seen.decode(errors="replace")


async def goodbye(socket):
    (words,) = [m.json()[1] async for m in socket if m.type is aiohttp.WSMsgType.TEXT]
    return words


async def test_the_page_loads_everything_from_its_own_host(tmp_path):
    async with site(tmp_path) as open_browser, open_browser() as browser:
        page = await browser.get("/")
        assert page.headers["Content-Security-Policy"].startswith("default-src 'self';")
        assert page.cookies[COOKIE]["httponly"]
        links = re.findall(r'(?:src|href)="((?!data:)[^"]+)"', await page.text())
        assert len(links) >= 4
        for link in links:
            assert "//" not in link
            response = await browser.get(f"/{link}")
            assert response.status == 200
            assert not re.search(r"""url\(['"]?(https?:)?//|@import""", await response.text())


async def test_each_visitor_finds_their_own_saves(tmp_path):
    async with site(tmp_path) as open_browser, open_browser() as ada, open_browser() as bo:
        socket = await connect(ada)
        await shows(socket, "Service Record")
        await socket.send_json(["stdin", "\x1b[Hjjjjjj\r"])
        await shows(socket, "Begin")
        await socket.send_json(["stdin", "n"])
        await shows(socket, "Round")
        await socket.send_json(["stdin", "\x03"])
        await goodbye(socket)
        for browser, line in ((bo, "No game is in progress"), (ada, "round 1")):
            socket = await connect(browser)
            await socket.send_json(["stdin", "\x1b[Hj"])
            await shows(socket, line)
            await socket.close()
    assert len(list(tmp_path.glob("players/web-*/*.toml"))) == 1


async def test_a_cookie_is_needed_and_is_never_a_path(tmp_path):
    async with site(tmp_path) as open_browser, open_browser() as browser:
        for headers in ({}, {"Cookie": f"{COOKIE}=../key-0"}):
            assert "cookie" in await goodbye(await browser.ws_connect("/ws", headers=headers))
    assert [path.name for path in tmp_path.iterdir()] == ["server.db"]


async def test_another_sites_page_cannot_connect(tmp_path):
    async with site(tmp_path) as open_browser, open_browser() as browser:
        await browser.get("/")
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await browser.ws_connect("/ws", origin="http://elsewhere.invalid")


async def test_the_limits_hold_in_a_browser_too(tmp_path):
    limits = {"max_connections": 1, "max_input_rate": 100}
    async with site(tmp_path, **limits) as open_browser, open_browser() as browser:
        first = await connect(browser)
        assert "The server is full" in await goodbye(await connect(browser))
        await first.send_json(["stdin", "j" * 5000])
        assert "too fast" in await goodbye(first)


async def test_a_connection_that_asks_for_no_game_is_dropped_and_a_player_is_not(tmp_path):
    async with site(tmp_path, login_seconds=1.5) as open_browser, open_browser() as browser:
        socket = await connect(browser)
        reader, writer = await asyncio.open_connection(*socket.get_extra_info("peername"))
        assert await reader.read() == b""
        writer.close()
        await socket.send_json(["stdin", "\x1b[Hj"])
        await shows(socket, "No game is in progress")


async def test_a_proxy_that_drops_the_port_is_logged_or_needs_the_public_address(tmp_path, caplog):
    caplog.set_level(logging.INFO, "conflict.server")
    through_proxy = {"origin": "https://game.invalid:8443", "headers": {"Host": "game.invalid"}}
    async with site(tmp_path) as open_browser, open_browser() as browser:
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await browser.ws_connect("/ws", **through_proxy)
    assert re.search(r"refused .*--web-address.*:8443 host=game.invalid", caplog.text)
    address = "https://game.invalid:8443/conflict/"
    async with site(tmp_path, address) as open_browser, open_browser() as browser:
        assert "cookie" in await goodbye(await browser.ws_connect("/ws", **through_proxy))


@pytest.mark.parametrize(
    ("address", "headers", "secure"),
    [
        ("", {}, False),
        ("", {"X-Forwarded-Proto": "https"}, True),
        ("https://game.invalid/", {}, True),
    ],
)
async def test_the_cookie_is_secure_behind_https(tmp_path, address, headers, secure):
    async with site(tmp_path, address) as open_browser, open_browser() as browser:
        assert bool((await browser.get("/", headers=headers)).cookies[COOKIE]["secure"]) == secure


async def test_a_damaged_invitation_link_is_refused_with_the_reason(tmp_path):
    async with site(tmp_path) as open_browser, open_browser() as browser:
        await browser.get("/")
        assert "link is damaged" in await goodbye(await browser.ws_connect("/ws?join=AB%1b[2J"))


async def arrive(web, browser):
    """The socket, and who the server takes it for."""
    before = set(web.context.connections)
    socket = await connect(browser)
    await shows(socket, "Service Record")
    (connection,) = web.context.connections - before
    return socket, connection.who


async def test_linking_brings_the_games_at_once_and_unlinking_ends_the_connection(tmp_path):
    async with site(tmp_path) as web, web() as browser:
        lobby = web.context.lobby
        ada = lobby.admit(identity.key_holder(b"ada", "ada"), "")
        socket, who = await arrive(web, browser)
        (lobby.folder.home(who.id) / "game.toml").touch()
        lobby.link(who, lobby.accounts.new_link_code(ada.id))
        assert await goodbye(socket) == "This browser now plays as ada. Reload the page to go on."
        assert (lobby.folder.home(ada.id) / "game.toml").exists() and not lobby.folder.knows(who.id)

        socket, who = await arrive(web, browser)
        assert who.id == ada.id
        await lobby.unlink_others(ada)
        assert await goodbye(socket) == "This browser has been unlinked."


async def test_a_banned_browser_with_no_games_can_be_unbanned_by_name(tmp_path):
    async with site(tmp_path) as web, web() as browser:
        socket, who = await arrive(web, browser)
        web.context.lobby.rename(who, "Troll")
        await web.admin(["ban", "Troll"])
        assert "banned" in await goodbye(socket)
        assert await web.admin(["unban", "Troll"]) == "Lifted the ban on Troll."
        await arrive(web, browser)


def forwarded(addresses):
    return {"headers": {"X-Forwarded-For": addresses, "X-Forwarded-Proto": "http"}}


async def test_behind_a_named_proxy_a_ban_reaches_one_address_and_never_the_proxy(tmp_path):
    async with (
        site(tmp_path, proxy="127.0.0.1") as web,
        web(**forwarded("203.0.113.9, 203.0.113.7")) as troll,
        web(**forwarded("203.0.113.9")) as ada,
    ):
        socket, _ = await arrive(web, troll)
        await web.admin(["ban", "203.0.113.7"])
        assert "banned" in await goodbye(socket)
        await arrive(web, ada)
        with pytest.raises(ConflictError, match="would shut out your proxy"):
            await web.admin(["ban", "127.0.0.0/8"])


async def test_a_proxy_that_is_not_named_is_not_believed_and_cannot_be_banned(tmp_path):
    async with site(tmp_path) as web, web(**forwarded("203.0.113.7")) as browser:
        await arrive(web, browser)
        assert (await web.admin(["players", False]))[0]["addresses"] == ["127.0.0.1"]
        with pytest.raises(ConflictError, match="--proxy"):
            await web.admin(["ban", "127.0.0.1"])


async def test_the_manuals_nginx_block_works_over_http_3(tmp_path):
    """There `$http_host` is empty, and nginx leaves out a header that has no value."""
    manual = (Path(__file__).parents[3] / "docs" / "hosting.md").read_text(encoding="utf-8")
    known = {"$host": "example.org", "$remote_addr": "203.0.113.7", "$scheme": "https"}
    headers = re.findall(r"proxy_set_header (\S+) (\$\w+);", manual)
    lines = [f"{name}: {known[variable]}\r\n" for name, variable in headers if variable in known]
    async with site(tmp_path) as web:
        reader, writer = await asyncio.open_connection("127.0.0.1", web.port)
        writer.write(f"GET / HTTP/1.1\r\n{''.join(lines)}\r\n".encode())
        assert await reader.readline() == b"HTTP/1.1 200 OK\r\n"
        writer.close()
