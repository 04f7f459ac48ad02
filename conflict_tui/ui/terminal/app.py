"""A Textual app that is safe on any terminal, at any size, whatever is typed or shown."""

import asyncio
import os
import traceback
from contextlib import suppress
from textwrap import wrap
from typing import Any

from rich.console import RenderableType
from textual import events
from textual.app import App
from textual.driver import Driver
from textual.filter import LineFilter
from textual.geometry import Size, clamp
from textual.screen import Screen

from conflict_tui.ui.look import Depth, Look
from conflict_tui.ui.look.theme import theme_of
from conflict_tui.ui.terminal.decoding import LONGEST_PASTE
from conflict_tui.ui.terminal.frames import FramedScreen, Frames
from conflict_tui.ui.terminal.gc_tuning import IdleCollector
from conflict_tui.ui.terminal.glyphs import Glyphs, harmless
from conflict_tui.ui.terminal.keys import KeyQueue, Typed
from conflict_tui.ui.terminal.output_filter import OutputFilter

SMALLEST = Size(80, 24)
LARGEST = Size(1000, 400)
"""A stray report of a vast window must not take all the memory."""
_PATIENCE = 1.0
"""Seconds after which a key that quits is obeyed although no screen is ready for it."""


class TerminalApp(App[None], inherit_bindings=False):
    """Screens are never laid out below 80x24: in a smaller window a notice hides them."""

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.look = Look()
        self.mouse = True
        self.window = SMALLEST
        """The terminal's true size."""
        self.frames = Frames(self)
        self.keys = KeyQueue(self, self.frames, self.listening)
        self._fitting = [OutputFilter(self.look)]
        self._sweeper = IdleCollector()

    @property
    def depth(self) -> Depth:
        if os.environ.get("NO_COLOR") or os.environ.get("TERM", "").startswith("vt"):
            return "none"
        system = self.console.color_system
        return "truecolor" if system == "truecolor" else "256" if system == "256" else "16"

    @property
    def cramped(self) -> bool:
        return self.window.width < SMALLEST.width or self.window.height < SMALLEST.height

    def listening(self) -> bool:
        """Whether the screen on show is ready for keys."""
        return True

    def wear(self, look: Look, *, mouse: bool) -> None:
        self.look = look
        self._fitting = [OutputFilter(look)]
        self.register_theme(theme_of(look.colours))
        if self.is_running:
            self.theme = look.colours.id
        else:
            # Without the watcher, which would parse every stylesheet a second time.
            self.set_reactive(App.theme, look.colours.id)
            self.stylesheet.set_variables(self.get_css_variables())
        self.set_class(look.depth == "16", "-shadeless", update=False)
        self.animation_level = "full" if look.animation else "none"
        if mouse != self.mouse:
            self.mouse = mouse
            self._report_mouse()

    def get_default_screen(self) -> Screen[None]:
        return FramedScreen(id="_default")

    def get_line_filters(self) -> list[LineFilter]:
        return list(self._fitting)

    def get_driver_class(self) -> type[Driver]:
        stock = super().get_driver_class()
        if stock.__name__ != "LinuxDriver":
            return stock
        from conflict_tui.ui.terminal.driver import SturdyDriver

        return SturdyDriver

    def on_mount(self) -> None:
        self.run_worker(self.keys.run(), group="keys")
        if not self.is_headless:
            self._sweeper.take_over()
        if not self.mouse:
            self._report_mouse()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Resize):
            event = self._resized(event.size)
        elif isinstance(event, Typed | events.MouseEvent) and not self._admits(event):
            return
        await super().on_event(event)

    def _admits(self, event: Typed | events.MouseEvent) -> bool:
        key = getattr(event, "key", "")
        if event.is_forwarded:
            return True
        if key == "ctrl+c" or (key == "q" and self.cramped):
            self.run_worker(self._quit_after_earlier_keys())
            return False
        if isinstance(event, events.Paste):
            event.text = harmless(event.text[:LONGEST_PASTE])
        elif key == "q":
            self.set_timer(_PATIENCE, self._quit_if_stuck)
        if not isinstance(event, Typed):
            return self.mouse and not self.cramped and self.listening()
        wanted = not self.cramped and (self.mouse or not isinstance(event, events.MouseEvent))
        return wanted and self.keys.admit(event)

    async def _quit_after_earlier_keys(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self.keys.idle.wait(), _PATIENCE)
        self.exit()

    def _quit_if_stuck(self) -> None:
        if self.keys.next_is("q") and not self.listening():
            self.exit()

    def _resized(self, window: Size) -> events.Resize:
        was_cramped, self.window = self.cramped, window
        if self.cramped:
            self._show_notice()
        elif was_cramped:
            self.screen.refresh()
        size = Size(*map(clamp, window, SMALLEST, LARGEST))
        return events.Resize(size, size)

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        super()._display(screen, None if self.cramped else renderable)
        self._sweeper.rest()

    def _show_notice(self) -> None:
        width, height = self.window
        sentences = (
            "Window too small.",
            f"Conflict needs a larger one: 80x24 or more, and this is {width}x{height}.",
            "Resize to play on, or press q to save and quit.",
        )
        lines = [line for words in sentences for line in wrap(words, max(width, 1))][:height]
        placed = (
            f"\x1b[{row};{(width - len(line)) // 2 + 1}H{line}"
            for row, line in enumerate(lines, (height - len(lines)) // 2 + 1)
        )
        if self._driver is not None:
            self._driver.write("\x1b[0m\x1b[2J" + "".join(placed))
            self._driver.flush()

    def _report_mouse(self) -> None:
        """With reporting off, the terminal's own selection and copying work."""
        switch = "_enable_mouse_support" if self.mouse else "_disable_mouse_support"
        if hasattr(self._driver, switch):
            getattr(self._driver, switch)()

    def crash_report(self, error: BaseException) -> str:
        """Never Textual's own, whose local variables would show the opponent's secrets."""
        lines = "".join(traceback.format_exception(error))
        return f"{lines}\nConflict has met a fault and stopped. `conflict resume` goes on."

    def _handle_exception(self, error: Exception) -> None:
        self._return_code = 1
        if self._exception is None:
            self._exception = error
            self._exception_event.set()
        self._close_messages_no_wait()

    def _print_error_renderables(self) -> None:
        self._exit_renderables.clear()

    def run_to_the_end(self) -> int:
        """Runs the app, and gives the status for the process to exit with."""
        self.run()
        if self._exception is None:
            return 0
        error = getattr(self._exception, "error", self._exception)
        self.say(self.crash_report(error))
        return 1

    def say(self, text: str) -> None:
        """Prints after the screens have closed, if there is still a terminal to print on."""
        table = Glyphs(self.look.glyphs)
        lines = "".join(line.translate(table) + "\n" for line in text.splitlines())
        with suppress(OSError):
            os.write(2, lines.encode("utf-8", "replace"))

    def open_url(self, url: str, *, new_tab: bool = True) -> None:
        """Nothing in the game is a link, and on a server the browser would be the host's."""

    def action_screenshot(self, filename: str | None = None, path: str | None = None) -> None:
        """No key may write a file."""

    def action_suspend_process(self) -> None:
        """A remote player would have no shell to be suspended to."""
