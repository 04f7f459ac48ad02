"""Games between AIs, played without a screen, one after another or on several cores."""

import signal
from collections.abc import Callable, Iterator, Mapping, Sequence
from multiprocessing import get_context
from typing import Any, TypeVar

from conflict_tui.core.game import AnyAgent
from conflict_tui.match.match import Match, agents_for

JobT = TypeVar("JobT")
ResultT = TypeVar("ResultT")


def play_out(
    match: Match, agents: Mapping[str, AnyAgent] | None = None, last_period: int | None = None
) -> Match:
    """Plays until no AI is awaited, or `last_period` is over. `agents` replaces seats' AIs."""
    seated = agents_for(match, agents or {})
    while (seat := next((each for each in match.awaited if each in seated), None)) and (
        last_period is None or match.period <= last_period
    ):
        match.decide(seat, seated[seat].decide(match.view(seat), match.dice_for(seat)))
    return match


def in_order(
    work: Callable[[JobT], ResultT], jobs: Sequence[JobT], processes: int = 1
) -> Iterator[ResultT]:
    """`work` on each job, with results in the jobs' order however many processes share them.

    `work` must pickle. It is sent to each process once, so it may carry a whole scenario.
    """
    processes = min(processes, len(jobs))
    if processes <= 1:
        yield from map(work, jobs)
        return
    with get_context("spawn").Pool(processes, _start_worker, (work,)) as pool:
        chunk = max(1, min(8, len(jobs) // (processes * 16)))
        yield from pool.imap(_do, jobs, chunk)


_work: list[Callable[[Any], Any]] = []


def _start_worker(work: Callable[[Any], Any]) -> None:
    # Ctrl+C reaches the whole group; the parent alone answers it, and ends the pool.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _work.append(work)


def _do(job: Any) -> Any:
    return _work[0](job)
