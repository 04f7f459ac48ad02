"""Lets a coroutine lead the player from screen to screen."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from textual.screen import Screen

from conflict_tui.ui.screens.base import BaseScreen
from conflict_tui.ui.terminal.app import TerminalApp

ResultT = TypeVar("ResultT")
_STAGE = 2
"""The height of the screen stack with one page up: beneath it lies Textual's blank screen."""


class ScreenFlowApp(TerminalApp):
    """One page is up at a time. Dialogs and side screens are pushed over it."""

    def __init__(self) -> None:
        super().__init__()
        self._changing = 0

    def listening(self) -> bool:
        if self._changing or len(self.screen_stack) < _STAGE:
            return False
        return not getattr(self.screen, "finished", False) and self.screen.is_mounted

    async def show(self, page: BaseScreen[ResultT]) -> ResultT:
        """Puts a page up in place of the last, and gives what it is dismissed with.

        The page then stays in sight until the next is ready, and keys wait for that one.
        """
        return await (await self.present(page))

    async def present(self, page: BaseScreen[ResultT]) -> "asyncio.Future[ResultT]":
        """Puts a page up without waiting for it to end. The future holds its result."""
        outcome = page.outcome = asyncio.get_running_loop().create_future()
        with self._change(), self.batch_update():
            while len(self.screen_stack) > _STAGE:
                await asyncio.shield(self.pop_screen())
            if len(self.screen_stack) == _STAGE:
                await asyncio.shield(self.switch_screen(page))
            else:
                await self.push_screen(page)
        return outcome

    async def ask(self, screen: Screen[ResultT]) -> ResultT | None:
        """Opens a screen over the present one, and gives its result once it has closed.

        For coroutines and workers. A message handler uses `push_screen(screen, callback)`.
        """
        answer: asyncio.Future[ResultT | None] = asyncio.get_running_loop().create_future()

        def answered(result: ResultT | None) -> None:
            if not answer.done():
                answer.set_result(result)

        with self.as_active_app():
            self.push_screen(screen, answered)
        return await answer

    def on_mount(self) -> None:
        self.screen_change_signal.subscribe(self, self._screen_changed, immediate=True)

    def _screen_changed(self, screen: Screen[Any]) -> None:
        self.keys.wake()
        screen.call_later(self.keys.wake)

    @contextmanager
    def _change(self) -> Iterator[None]:
        self._changing += 1
        try:
            yield
        finally:
            self._changing -= 1
            self.keys.wake()
