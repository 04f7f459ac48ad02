"""Runs slow, pure functions in another process, where they cannot hold up the screen.

    decision = await jobs.run(agent.decide, view, dice)
    review = await jobs.run(review_of, transcript, slow=True)

The function, its arguments and its result are pickled. Local play has one worker process for
quick jobs and one for slow ones. On a server, all players share the server's.
"""

import asyncio
import pickle
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Protocol, TypeVar, TypeVarTuple

from conflict_tui.match.worker_pool import WorkerPool

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")


class JobQueue(Protocol):
    async def run(self, job: bytes) -> bytes:
        """The pickled result of a pickled job, or no bytes if the job or its worker failed."""


_queues: dict[bool, JobQueue] = {False: WorkerPool(1), True: WorkerPool(1)}


def use_queues(*, quick: JobQueue, slow: JobQueue) -> None:
    """Sends all of this process's jobs to these queues from now on."""
    _queues.update({False: quick, True: slow})


def queue(*, slow: bool) -> JobQueue:
    return _queues[slow]


async def run(
    function: Callable[[*Arguments], Result], *arguments: *Arguments, slow: bool = False
) -> Result:
    """Cancelling the call stops the job. To show progress, split the work into several jobs.

    Work of over a second is `slow`: it has its own queue, so that no AI's move waits behind it.
    A worker may keep caches from job to job, but a result must not depend on them.
    """
    answer = await queue(slow=slow).run(pickle.dumps((function, arguments)))
    if not answer:
        # A thread gives the same result with a slower screen, or raises the job's own error.
        return await on_thread(function, *arguments)
    result: Result = pickle.loads(answer)
    return result


async def on_thread(function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """For work too brief to be worth a process. Unlike `asyncio.to_thread`, it never holds up the
    program's exit: a thread cannot be stopped, so one that is still at work is left behind.
    """
    outcome: Future[Result] = Future()

    def work() -> None:
        if outcome.set_running_or_notify_cancel():
            try:
                outcome.set_result(function(*arguments))
            except BaseException as error:
                outcome.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return await asyncio.wrap_future(outcome)
