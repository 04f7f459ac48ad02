"""The ssh listener and its limits, in this process, against asyncssh's own client."""

import asyncio
import logging
import re

import asyncssh
import pytest

from conflict_tui.core.errors import ConflictError
from conflict_tui.server.gateway import connection
from conflict_tui.server.gateway.context import ServerContext
from conflict_tui.server.gateway.ssh_listener import SshListener
from conflict_tui.server.lobby.store.folder import ServerFolder
from conflict_tui.server.wire import identity
from conflict_tui.server.wire.limits import Limits
from tests.tools.server import faulty_children
from tests.tools.server.in_process import until
from tests.tools.server.listeners import ADA, BO, game, ssh_server


@pytest.fixture(autouse=True)
def log(caplog):
    caplog.set_level(logging.INFO, "conflict.server")
    return caplog


async def test_no_shell_no_other_command_no_sftp_and_no_forwarding(tmp_path):
    reached = []
    listener = await asyncio.start_server(lambda *_: reached.append(True), "127.0.0.1", 0)
    async with listener, ssh_server(tmp_path) as connect, connect() as ada:
        for command in ("sh", "scp -t .", "play --scenario /tmp", None):
            result = await ada.run(command)
            assert result.exit_status == 2 and result.stderr and not result.stdout
        assert "resume" in (await ada.run("help", check=True)).stdout
        with pytest.raises(asyncssh.ChannelOpenError):
            await ada.start_sftp_client()
        with pytest.raises(asyncssh.ChannelOpenError):
            await ada.open_connection(*listener.sockets[0].getsockname())
        with pytest.raises(asyncssh.ChannelOpenError):
            await ada.open_unix_connection(str(tmp_path / "socket"))
        with pytest.raises(asyncssh.ChannelListenError):
            await ada.start_server(lambda *_: None, "127.0.0.1", 0)
        with pytest.raises(asyncssh.ChannelListenError):
            await ada.start_unix_server(lambda: None, str(tmp_path / "socket"))
    assert not reached and not (tmp_path / "socket").exists()


async def test_a_private_server_admits_only_the_listed_keys_and_follows_the_file(tmp_path):
    keys = tmp_path / "authorized_keys"
    keys.write_bytes(b"# friends\n" + ADA.export_public_key())
    async with ssh_server(tmp_path, keys) as connect:
        for stranger in (BO, None):
            with pytest.raises(asyncssh.PermissionDenied):
                await connect(stranger)
        (await connect(ADA)).close()
        keys.write_bytes(BO.export_public_key())
        (await connect(BO)).close()
        with pytest.raises(asyncssh.PermissionDenied):
            await connect(ADA)


@pytest.mark.parametrize(("text", "cause"), [(None, "cannot be read"), ("x", "public keys")])
def test_a_bad_list_of_keys_stops_the_server_from_starting(tmp_path, text, cause):
    if text:
        (tmp_path / "keys").write_text(text)
    with pytest.raises(ConflictError, match=cause):
        SshListener(ServerContext(ServerFolder(tmp_path), Limits()), tmp_path / "keys")


async def test_offering_a_public_key_without_its_private_half_makes_only_a_guest(tmp_path, log):
    (impostor,) = asyncssh.load_keypairs([ADA])
    impostor.sign = asyncssh.load_keypairs([BO])[0].sign
    async with ssh_server(tmp_path) as connect, connect(impostor, password="none") as guest:
        await (await game(guest)).stdout.readuntil(b"You are a guest")
    assert "player=guest-" in log.text
    assert identity.key_holder(ADA.public_data, "").id not in log.text


async def test_the_host_key_is_made_once_and_kept_private(tmp_path):
    first = SshListener(ServerContext(ServerFolder(tmp_path), Limits()), None).host_key
    assert (tmp_path / "host_key").stat().st_mode & 0o777 == 0o600
    assert SshListener(ServerContext(ServerFolder(tmp_path), Limits()), None).host_key == first


@pytest.mark.parametrize(
    ("limit", "words"),
    [("max_connections", "The server is full"), ("max_per_address", "from your address")],
)
async def test_a_connection_too_many_is_told_why(tmp_path, limit, words):
    async with ssh_server(tmp_path, **{limit: 1}) as connect:
        async with connect():
            with pytest.raises(asyncssh.DisconnectError, match=words):
                await connect(BO)
        await until(lambda: not connect.listener.clients)
        (await connect(BO)).close()


async def test_one_connection_carries_one_game_at_a_time(tmp_path):
    async with ssh_server(tmp_path) as connect, connect() as ada:
        await game(ada)
        with pytest.raises(asyncssh.ChannelOpenError, match="One game at a time"):
            await game(ada)


async def test_a_client_who_never_logs_in_is_sent_away(tmp_path):
    async with ssh_server(tmp_path, login_seconds=0.05) as connect:
        reader, writer = await asyncio.open_connection("127.0.0.1", connect.port)
        assert b"too long to log in" in await reader.read()
        writer.close()


async def test_an_idle_player_is_sent_away(tmp_path):
    async with ssh_server(tmp_path, idle_seconds=0.2) as connect, connect() as ada:
        result = await (await game(ada)).wait()
    assert result.exit_status == 1 and b"idle too long" in result.stdout


async def test_a_flood_of_input_ends_the_connection(tmp_path):
    async with ssh_server(tmp_path, max_input_rate=100) as connect, connect() as ada:
        process = await game(ada)
        await process.stdout.readuntil(b"Lobby")
        process.stdin.write(b"j" * 5000)
        result = await process.wait()
    assert result.exit_status == 1 and b"too fast (limit: 100 bytes a second)" in result.stdout


async def test_a_window_is_drawn_no_larger_than_the_limit_however_it_is_reported(tmp_path):
    async with ssh_server(tmp_path, max_columns=100, max_rows=30) as connect, connect() as ada:
        process = await game(ada, size=(60000, 60000))
        drawn = await process.stdout.readuntil(b"larger than this server")
        process.stdin.write(b"\x1b[48;300;900;3000;9000t?")
        drawn += await process.stdout.readuntil(b"Close")
    places = [tuple(map(int, place)) for place in re.findall(rb"\x1b\[(\d+);(\d+)H", drawn)]
    assert max(row for row, _ in places) <= 30 and max(column for _, column in places) <= 100
    assert b" " * 101 not in drawn


@pytest.mark.parametrize("window", [4096, 2**31], ids=["small window", "socket unread"])
async def test_a_client_that_stops_reading_is_dropped_and_nothing_piles_up(
    tmp_path, monkeypatch, log, window
):
    monkeypatch.setattr(connection.child, "main", faulty_children.chattering)
    async with ssh_server(tmp_path, stall_seconds=0.2) as connect:
        ada = await connect()
        await game(ada, window=window)
        if window > 4096:
            ada._transport.pause_reading()
        (client,) = connect.listener.clients
        await until(lambda: "cause=stalled" in log.text)
        assert client._session.backlog < 2 * connection.MAX_BACKLOG
        async with connect(BO) as bo:
            await bo.run("help", check=True)
        ada.abort()


async def test_a_child_that_will_not_go_is_killed(tmp_path, monkeypatch, log):
    monkeypatch.setattr(connection.child, "main", faulty_children.stubborn)
    monkeypatch.setattr(connection, "GRACE_SECONDS", 0.05)
    async with ssh_server(tmp_path) as connect:
        async with connect() as ada:
            await (await game(ada)).stdout.readuntil(b"ready")
        await until(lambda: "cause=hung-up" in log.text)


async def test_a_crash_shows_the_player_nothing_and_the_log_only_its_place(
    tmp_path, monkeypatch, log
):
    monkeypatch.setattr(connection.child, "main", faulty_children.crashing)
    async with ssh_server(tmp_path) as connect, connect() as ada:
        process = await game(ada)
        process.stdin.write(b"\r")
        result = await process.wait()
    shown = result.stdout.decode()
    assert result.exit_status == 1 and "stopped unexpectedly" in shown
    assert not re.search(rf"{faulty_children.SECRET}|Traceback|ValueError|\.py", shown)
    assert "ValueError < faulty_children.py" in log.text
    assert faulty_children.SECRET not in log.text


async def test_screenshots_links_and_suspending_do_nothing_on_the_server(tmp_path, monkeypatch):
    monkeypatch.setattr(connection.child, "main", faulty_children.reaching_out)
    async with ssh_server(tmp_path) as connect, connect() as ada:
        process = await game(ada)
        await process.stdout.readuntil(b"Lobby")
        process.stdin.write(b"\x10\x1a\x1c\r")  # the palette, suspend and quit keys, then enter
        await process.stdout.readuntil(b"Kept inside")
        process.stdin.write(b"q")
        assert (await process.wait()).exit_status == 0
    assert not list(tmp_path.rglob("*.svg"))


async def test_thirty_logins_at_once_all_get_in(tmp_path):
    async with ssh_server(tmp_path, max_per_address=30) as connect:
        for client in await asyncio.gather(*(connect() for _ in range(30))):
            client.close()


async def test_a_listed_key_gets_in_after_many_others_and_despite_bad_lines(tmp_path, log):
    keys = tmp_path / "authorized_keys"
    bad = b'from="10.0.0.5/8" ' + BO.export_public_key() + b"not a key\n"
    keys.write_bytes(bad + ADA.export_public_key())
    others = [asyncssh.generate_private_key("ssh-ed25519") for _ in range(20)]
    async with ssh_server(tmp_path, keys) as connect:
        (await connect(client_keys=[*others, ADA])).close()
        with pytest.raises(asyncssh.PermissionDenied):
            await connect(BO)
    assert re.findall(r"key-skipped \S+ line=(\d)", log.text) == ["1", "2"]


async def test_an_expired_key_is_refused(tmp_path):
    keys = tmp_path / "authorized_keys"
    keys.write_bytes(b'expiry-time="20200101" ' + ADA.export_public_key())
    async with ssh_server(tmp_path, keys) as connect:
        with pytest.raises(asyncssh.PermissionDenied):
            await connect()


async def test_it_starts_for_a_service_user_who_has_no_home(tmp_path, monkeypatch):
    def unknown(uid):
        raise KeyError(uid)

    monkeypatch.delenv("HOME")
    monkeypatch.setattr("pwd.getpwuid", unknown)
    monkeypatch.setenv("USER", "conflict")  # for the client
    async with ssh_server(tmp_path) as connect, connect() as ada:
        await (await game(ada)).stdout.readuntil(b"Lobby")
