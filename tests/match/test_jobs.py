import asyncio
import os

import psutil
import pytest

from conflict_tui.conflict2026.ai.random_play import RandomPlay
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.core.dice import Roller
from conflict_tui.match import jobs
from conflict_tui.match.match import Match
from conflict_tui.match.transcript import Player
from conflict_tui.match.worker_pool import WorkerPool
from tests.tools import sample_jobs
from tests.tools.positions import stock
from tests.tools.server.in_process import until


@pytest.fixture(autouse=True)
def queues(monkeypatch):
    monkeypatch.setattr(jobs, "_queues", {})
    jobs.use_queues(quick=WorkerPool(2), slow=WorkerPool(1))


def started(folder):
    return [int(path.stem) for path in folder.glob("*.pid")]


async def test_an_ai_gives_the_same_decision_from_another_process():
    players = dict.fromkeys(("israel", "iran"), Player())
    view = Match.start(Conflict2026(stock()), players, 3).view("iran")
    pid, decision = await jobs.run(sample_jobs.decide_and_report, RandomPlay(), view, Roller(8))
    assert pid != os.getpid()
    assert decision == RandomPlay().decide(view, Roller(8))


async def test_many_jobs_share_a_bounded_number_of_processes(tmp_path):
    release = tmp_path / "release"
    running = asyncio.gather(*(jobs.run(sample_jobs.wait_for, release) for _ in range(9)))
    await until(lambda: len(started(tmp_path)) == 2)
    release.touch()
    assert len(set(await running)) == 2


async def test_a_slow_job_holds_up_no_quick_one_and_cancelling_it_ends_its_process(tmp_path):
    never = tmp_path / "never"
    slow = [asyncio.create_task(jobs.run(sample_jobs.wait_for, never, slow=True)) for _ in "abc"]
    (pid,) = await until(lambda: started(tmp_path))
    assert await jobs.run(pow, 2, 5) == 32
    for task in reversed(slow):
        task.cancel()
    await until(lambda: not psutil.pid_exists(pid))
    assert await jobs.run(os.getpid, slow=True) not in (pid, os.getpid())
    assert started(tmp_path) == [pid]


async def test_a_job_raises_its_own_error_and_its_worker_lives_on():
    pid = await jobs.run(os.getpid)
    with pytest.raises(ValueError, match="invalid literal"):
        await jobs.run(int, "seven")
    assert await jobs.run(os.getpid) == pid


async def test_a_job_is_still_done_if_its_worker_dies_or_cannot_start(tmp_path):
    assert await jobs.run(sample_jobs.die_unless_in, os.getpid()) == "survived"
    assert await jobs.run(os.getpid) != os.getpid()
    jobs.use_queues(quick=WorkerPool(1, [str(tmp_path / "missing")]), slow=WorkerPool(1))
    assert await jobs.run(os.getpid) == os.getpid()
