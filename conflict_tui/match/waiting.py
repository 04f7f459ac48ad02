"""Ways for tasks to wait that asyncio lacks."""

import asyncio
from collections.abc import Awaitable


class ChangeSignal:
    """Lets any number of tasks wait for the next change of something."""

    def __init__(self) -> None:
        self.version = 0
        self._next = asyncio.Event()

    def fire(self) -> None:
        self.version += 1
        fired, self._next = self._next, asyncio.Event()
        fired.set()

    async def after(self, version: int) -> None:
        """Returns once there has been a change since `version`, at once if there has."""
        if self.version == version:
            await self._next.wait()


async def first_of(*waits: Awaitable[object]) -> object:
    """The result of the first to end, once the others have been called off."""
    tasks = list(map(asyncio.ensure_future, waits))
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    return next(task for task in tasks if task in done).result()
