from conflict_tui.server.gateway.context import ServerContext
from conflict_tui.server.lobby.store.folder import ServerFolder
from conflict_tui.server.wire import identity
from conflict_tui.server.wire.limits import DAY, Limits
from tests.tools.server.listeners import game, ssh_server


def visited(folder, player, file="game.toml"):
    (folder.make_home(player) / file).touch()


def kept(folder):
    return sorted(home.name for home in folder.root.glob("players/*"))


async def test_by_default_only_a_visitor_who_has_made_nothing_expires(tmp_path, let_pass):
    folder = ServerFolder(tmp_path)
    context = ServerContext(folder, Limits())
    visited(folder, "guest-a")
    visited(folder, "web-b", "settings.toml")
    context.lobby.accounts.offer_name("web-b", "bo")
    for days, left in ((0, 2), (29, 2), (900, 1)):
        let_pass(days * DAY)
        await context.keyless.expire()
        assert kept(folder) == ["guest-a", "web-b"][:left]
    assert context.lobby.accounts.owner_of("bo") is None
    await context.close()


async def test_a_hosts_guest_days_count_only_while_the_server_runs(tmp_path, let_pass):
    folder, players = ServerFolder(tmp_path), ["guest-b", "key-a", "web-c", "web-d"]
    for player in players:
        visited(folder, player)
    context = ServerContext(folder, Limits(guest_days=90))
    context.lobby.accounts.new_link_code("web-d")
    context.lobby.accounts.link("key-z", "web-d")
    await context.keyless.expire()
    let_pass(89 * DAY)
    context.keyless.admit("web-c")
    await context.close()

    let_pass(91 * DAY)
    context = ServerContext(folder, Limits(guest_days=90))
    for left in (players, players[1:]):
        await context.keyless.expire()
        assert kept(folder) == left
        let_pass(2 * DAY)
    await context.close()


async def test_a_guest_is_told_of_the_hosts_guest_days(tmp_path):
    async with ssh_server(tmp_path, guest_days=7) as connect, connect(None) as guest:
        await (await game(guest, "menu --plain")).stdout.readuntil(b"deleted after 7 days away")


async def test_past_the_cap_only_a_new_player_without_a_key_is_refused(tmp_path):
    old = identity.guest("old")
    visited(ServerFolder(tmp_path), old.id)
    async with ssh_server(tmp_path, max_guests=1) as connect:
        async with connect(None) as newcomer:
            result = await (await game(newcomer)).wait()
        assert result.exit_status == 2 and b"without an ssh key (limit: 1)" in result.stdout
        assert kept(ServerFolder(tmp_path)) == [old.id]
        async with connect(None) as returning, connect() as with_key:
            await (await game(returning, f"guest {old.guest_code}")).stdout.readuntil(b"Lobby")
            await (await game(with_key)).stdout.readuntil(b"Lobby")
