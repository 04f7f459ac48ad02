"""Newcomers wait while the processor is full. A limit of 1% stands in for a crowd."""

import asyncio
import logging

import pytest

from conflict_tui.server.gateway import capacity, connection
from conflict_tui.server.gateway.capacity import Capacity, LoadMeter
from conflict_tui.server.wire import identity
from tests.tools.server import faulty_children
from tests.tools.server.in_process import WAR, parent, until
from tests.tools.server.listeners import BO, game, ssh_server


@pytest.fixture(autouse=True)
def quickly(monkeypatch, caplog):
    caplog.set_level(logging.INFO, "conflict.server")
    monkeypatch.setattr(capacity, "SAMPLE_SECONDS", 0.2)
    monkeypatch.setattr(connection, "_UNNOTICED_WAIT", 0.5)
    monkeypatch.setattr(connection.child, "main", faulty_children.busy)


async def fill(client):
    await (await game(client, "play")).stdout.readuntil(b"ready")
    await asyncio.sleep(3 * capacity.SAMPLE_SECONDS)  # so that a whole sample has seen it busy


async def test_a_newcomer_waits_is_let_in_later_and_keys_pressed_meanwhile_do_nothing(tmp_path):
    async with ssh_server(tmp_path, max_load=1) as connect, connect() as ada, connect(BO) as bo:
        await fill(ada)
        waiting = await game(bo)
        await waiting.stdout.readuntil(b"The server is busy. Please wait: you are number 1 in line")
        waiting.stdin.write(b"q")
        await asyncio.sleep(0.2)
        ada.close()
        await waiting.stdout.readuntil(b"Lobby")
        waiting.stdin.write(b"?")
        await waiting.stdout.readuntil(b"Close")


async def test_after_the_stated_wait_a_newcomer_is_refused_with_the_reason(tmp_path):
    limits = {"max_load": 1, "wait_seconds": 1}
    async with ssh_server(tmp_path, **limits) as connect, connect() as ada, connect(BO) as bo:
        await fill(ada)
        result = await (await game(bo)).wait()
    assert result.exit_status == 1
    assert b"too busy for another player (limit: 1% of its processor" in result.stdout


async def test_ctrl_c_leaves_the_line(tmp_path, caplog):
    async with ssh_server(tmp_path, max_load=1) as connect, connect() as ada, connect(BO) as bo:
        await fill(ada)
        waiting = await game(bo)
        await waiting.stdout.readuntil(b"in line")
        waiting.stdin.write(b"\x03")
        await waiting.wait()
        await until(lambda: "cause=hung-up" in caplog.text)
        assert caplog.text.count(" play player=") == 1


async def test_the_line_keeps_its_order_but_a_player_who_was_just_dropped_does_not_wait():
    line = Capacity(max_load=1)
    with line.joined("first", "ada"):
        assert line.place_of("first") == 0
    with line.joined("playing", "bo"), line.joined("next", "cy"), line.joined("last", "di"):
        assert [line.place_of(each) for each in ("last", "next", "playing")] == [2, 1, 0]
        with line.joined("again", "ada"):
            assert line.place_of("again") == 0


async def test_a_start_is_counted_once_and_later_work_is_load(monkeypatch):
    class Player:
        seconds = 0.2

        def cpu_times(self):
            return self.seconds, 0.0

    monkeypatch.setattr(capacity.psutil, "Process", lambda pid: Player())
    monkeypatch.setattr(capacity.time, "process_time", lambda: 0.0)
    meter = LoadMeter()
    meter.reserve_start()
    with meter.watching(1):
        assert meter.percent > 0
        await asyncio.sleep(1.5 * capacity.SAMPLE_SECONDS)
        assert meter.percent == 0
        Player.seconds += 0.1
        await until(lambda: meter.percent > 0)


async def test_a_player_whom_a_match_awaits_does_not_wait(tmp_path, caplog):
    async with parent(tmp_path) as server:
        bo = await server.player("bo", identity.key_holder(BO.public_data, "bo"))
        await bo.join((await (await server.player("cy")).create(*WAR, True)).id)
    async with ssh_server(tmp_path, max_load=1) as connect, connect() as ada, connect(BO) as bo:
        await fill(ada)
        await (await game(bo)).stdout.readuntil(b"Lobby")
    assert " waiting " not in caplog.text
