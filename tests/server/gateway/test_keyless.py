import os
import time

from conflict_tui.server.gateway.context import ServerContext
from conflict_tui.server.wire import identity
from conflict_tui.server.wire.limits import Limits
from conflict_tui.storage.hosting import ServerFolder
from tests.tools.server.listeners import game, ssh_server

DAY = 24 * 3600


def visited(folder, player, days_ago):
    (folder.make_home(player) / "game.toml").touch()
    backdate(folder.home(player), days_ago)


def backdate(path, days):
    os.utime(path, (time.time() - days * DAY,) * 2)


def kept(folder):
    return sorted(home.name for home in folder.root.glob("players/*"))


async def test_players_without_a_key_expire_after_the_stated_days_and_free_their_names(tmp_path):
    folder = ServerFolder(tmp_path)
    context = ServerContext(folder, Limits(guest_days=90))
    last_seen = {"key-a": 900, "guest-b": 91, "web-c": 91, "web-d": 89, "web-e": 91, "web-f": 91}
    for player, days in last_seen.items():
        visited(folder, player, days)
    context.lobby.accounts.offer_name("guest-b", "bo")
    context.lobby.accounts.offer_name("web-f", "fay")
    context.lobby.accounts.new_link_code("web-f")
    context.lobby.accounts.link("key-z", "web-f")
    context.keyless.admit("web-e")

    await context.keyless.expire()
    assert kept(folder) == sorted(last_seen), "an older server's folder opens whole"
    assert context.lobby.accounts.owner_of("bo") == "guest-b"

    backdate(tmp_path / "expiry-began", 91)
    await context.keyless.expire()
    assert kept(folder) == ["key-a", "web-d", "web-e", "web-f"]
    assert context.lobby.accounts.owner_of("bo") is None
    await context.close()


async def test_past_the_cap_only_a_new_player_without_a_key_is_refused(tmp_path):
    old = identity.guest("old")
    visited(ServerFolder(tmp_path), old.id, 1)
    async with ssh_server(tmp_path, max_guests=1) as connect:
        async with connect(None) as newcomer:
            result = await (await game(newcomer)).wait()
        assert result.exit_status == 2 and b"without an ssh key (limit: 1)" in result.stdout
        assert kept(ServerFolder(tmp_path)) == [old.id]
        async with connect(None) as returning, connect() as with_key:
            await (await game(returning, f"guest {old.guest_code}")).stdout.readuntil(b"Lobby")
            await (await game(with_key)).stdout.readuntil(b"Lobby")
