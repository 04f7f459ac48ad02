"""Lets any number of tasks wait for the next change of something."""

import asyncio


class ChangeSignal:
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
