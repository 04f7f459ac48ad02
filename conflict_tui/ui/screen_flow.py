"""Lets a coroutine lead the player from screen to screen."""

import asyncio
from typing import Any, ClassVar, TypeVar, cast

from textual.await_complete import AwaitComplete
from textual.screen import Screen

from conflict_tui.ui.terminal.app import TerminalApp
from conflict_tui.ui.textual_patches.screen import FramedScreen

ResultT = TypeVar("ResultT")
_CONFIRMING = ("n", "enter", "space", "y", "x")
_STAGE = 2
"""The height of the screen stack with one page up: beneath it lies Textual's blank screen."""


class FlowScreen(FramedScreen[ResultT]):
    """A screen that ends with `self.dismiss(result)`, however it was opened."""

    outcome: "asyncio.Future[ResultT] | None" = None
    """Set by `ScreenFlowApp.show`, which leaves the page up until the next one is ready."""
    finished = False
    ALWAYS_MOUSE: ClassVar[bool] = False
    """Whether the mouse works here even when it is set off, so that it can set itself on again."""

    def decides(self, key: str) -> bool:
        """Whether a key may do here what cannot be taken back, and so must not act by accident.

        A screen that is only read says no, and a held key then runs on through it.
        """
        return key in _CONFIRMING

    def dismiss(self, result: ResultT | None = None) -> AwaitComplete:
        """Only the first call counts, so a double click or a late timer does no harm."""
        if self.finished or self not in self.app.screen_stack:
            return AwaitComplete()
        self.finished = True
        if self.outcome is None:
            while self.app.screen is not self:
                self.app.pop_screen()
            return super().dismiss(result)
        if not self.outcome.done():
            self.outcome.set_result(cast(ResultT, result))
        return AwaitComplete()


class ScreenFlowApp(TerminalApp):
    """One page is up at a time. Dialogs and side screens are pushed over it."""

    def __init__(self) -> None:
        super().__init__()
        self._changing = 0

    def listening(self) -> bool:
        if self._changing or len(self.screen_stack) < _STAGE:
            return False
        return not getattr(self.screen, "finished", False) and self.screen.is_mounted

    def decides(self, key: str) -> bool:
        return isinstance(self.screen, FlowScreen) and self.screen.decides(key)

    @property
    def mouse_wanted(self) -> bool:
        return self.mouse or getattr(self.screen, "ALWAYS_MOUSE", False)

    async def show(self, page: FlowScreen[ResultT]) -> ResultT:
        """Puts a page up in place of the last, and gives what it is dismissed with.

        The page then stays in sight until the next is ready, and keys wait for that one.
        """
        return await (await self.present(page))

    async def present(self, page: FlowScreen[ResultT]) -> "asyncio.Future[ResultT]":
        """Puts a page up without waiting for it to end. The future holds its result."""
        outcome = page.outcome = asyncio.get_running_loop().create_future()
        self._changing += 1
        try:
            with self.batch_update():
                while len(self.screen_stack) > _STAGE:
                    await asyncio.shield(self.pop_screen())
                if len(self.screen_stack) == _STAGE:
                    await asyncio.shield(self.switch_screen(page))
                else:
                    await self.push_screen(page)
        finally:
            self._changing -= 1
            self.keys.screen_changed()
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
        self.keys.screen_changed()
        self.report_mouse(self.mouse_wanted)
        screen.call_later(self.keys.wake)
