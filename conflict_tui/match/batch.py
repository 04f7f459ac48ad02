"""Games between AIs, played without a screen, one after another or on several cores."""

import signal
from collections.abc import Callable, Iterator, Mapping, Sequence
from multiprocessing import get_context
from typing import TypeVar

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

    `work` must pickle. It is sent with every few jobs.
    """
    processes = min(processes, len(jobs))
    if processes <= 1:
        yield from map(work, jobs)
        return
    # Ctrl+C reaches the whole group; the parent alone answers it, and ends the pool.
    ignored = signal.SIGINT, signal.SIG_IGN
    with get_context("spawn").Pool(processes, signal.signal, ignored) as pool:
        yield from pool.imap(work, jobs, max(1, min(8, len(jobs) // (processes * 16))))
