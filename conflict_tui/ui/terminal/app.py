"""A Textual app that is safe on any terminal, at any size, whatever is typed or shown."""

import asyncio
import os
import signal
import sys
import traceback
from contextlib import suppress
from textwrap import wrap

from textual import events
from textual.app import App
from textual.filter import LineFilter
from textual.geometry import Size, clamp

from conflict_tui.core.control_characters import strip_controls
from conflict_tui.ui.look import Depth, Look
from conflict_tui.ui.look.theme import theme_of
from conflict_tui.ui.terminal.capabilities import alert_codes, depth_of_terminal
from conflict_tui.ui.terminal.gc_tuning import IdleCollector
from conflict_tui.ui.terminal.keys import KeyQueue, QueuedInput
from conflict_tui.ui.terminal.output_filter import TERMINAL_REORDERS, OutputFilter
from conflict_tui.ui.textual_patches.app import PatchedApp
from conflict_tui.ui.textual_patches.decoding import LONGEST_PASTE
from conflict_tui.ui.textual_patches.runs import Line

SMALLEST = Size(80, 24)
LARGEST = Size(1000, 400)
"""Larger windows are cut to this, so that a false size report cannot take all the memory."""
_TEXT_FIELD = "\x1b]7026;{:d}\x1b\\"
"""Tells the browser page whether to offer a phone's keyboard. Terminals ignore it."""
_QUIT_TIMEOUT = 1.0
"""Seconds after which a key that quits is obeyed although no screen is ready for it."""


class TerminalApp(PatchedApp, inherit_bindings=False):
    """Screens are never laid out below 80x24: in a smaller window a notice hides them."""

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.look = Look()
        self.mouse = True
        self.window = SMALLEST
        """The terminal's true size."""
        self.keys = KeyQueue(self, self.listening, self.decides)
        self.output_filter = OutputFilter(self.look)
        self._collector = IdleCollector()
        self._alert = ""
        self._typing = False

    @property
    def depth(self) -> Depth:
        return depth_of_terminal(truecolor=self.console.color_system == "truecolor")

    @property
    def too_small(self) -> bool:
        return self.window.width < SMALLEST.width or self.window.height < SMALLEST.height

    def listening(self) -> bool:
        """Whether the screen on show is ready for keys."""
        return True

    def decides(self, key: str) -> bool:
        """Whether a key would now do something that cannot be taken back."""
        return False

    @property
    def mouse_wanted(self) -> bool:
        return self.mouse

    def set_look(self, look: Look, *, mouse: bool) -> None:
        """With the mouse off, the terminal's own selecting and copying work."""
        self.look = look
        self.output_filter = OutputFilter(look)
        self.register_theme(theme_of(look.colours))
        if self.is_running:
            self.theme = look.colours.id
            self.draw_afresh()
        else:
            # Without the watcher, which would parse every stylesheet a second time.
            self.set_reactive(App.theme, look.colours.id)
            self.stylesheet.set_variables(self.get_css_variables())
        self.set_class(look.depth == "16", "-shadeless", update=False)
        self.animation_level = "full" if look.animation else "none"
        self.mouse = mouse

    def alert(self, news: str) -> None:
        """Rings, and shows `news` as the window's title until the next key or click."""
        news = news.translate(self.output_filter.glyphs) if self.look.alerts else ""
        if codes := alert_codes(news, self._alert):
            self.write_to_terminal(codes)
        self._alert = news

    def get_line_filters(self) -> list[LineFilter]:
        """None of Textual's: `encode` fits every line to the terminal."""
        return []

    def encode(self, line: Line, column: int) -> str:
        return self.output_filter.encode(line, column)

    def post_display_hook(self) -> None:
        self._collector.after_frame()
        if (
            typing := bool(self.focused and self.focused.check_consume_key("a", "a"))
        ) != self._typing:
            self._typing = typing
            self.write_to_terminal(_TEXT_FIELD.format(typing))

    def on_mount(self) -> None:
        self.run_worker(self.keys.run(), group="keys")
        self.keys.guarded = not self.is_headless
        if not self.is_headless:
            self._collector.start()

    async def on_unmount(self) -> None:
        self.alert("")
        self.write_to_terminal(TERMINAL_REORDERS)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Resize):
            event = self._resized(event.size)
        elif isinstance(event, events.AppBlur):
            return  # Textual would unfocus a text field, and its next letter would be a command.
        elif isinstance(event, QueuedInput | events.MouseEvent) and not self._admits(event):
            return
        await super().on_event(event)

    def _admits(self, event: QueuedInput | events.MouseEvent) -> bool:
        """Whether Textual is to handle this input now. If not, it is queued or dropped."""
        key = getattr(event, "key", "").lower()
        if event.is_forwarded:
            return True
        if self._alert and isinstance(event, QueuedInput):
            self.alert("")
        if key == "ctrl+c" or (key == "q" and self.too_small):
            self.run_worker(self._quit_after_earlier_keys())
            return False
        if key in ("ctrl+z", "ctrl+l"):
            (self.action_suspend_process if key == "ctrl+z" else self.draw_afresh)()
            return False
        if isinstance(event, events.MouseEvent) and not (self.mouse_wanted and event.button <= 1):
            return False
        if isinstance(event, events.Paste):
            if len(event.text) > LONGEST_PASTE:
                cut = f"That paste was cut short (limit: {LONGEST_PASTE} characters)."
                self.notify(cut, severity="warning")
            event.text = strip_controls(event.text[:LONGEST_PASTE])
        elif key == "q":
            self.set_timer(_QUIT_TIMEOUT, self._quit_if_stuck)
        if not isinstance(event, QueuedInput):
            return not self.too_small and self.listening()
        return not self.too_small and self.keys.admit(event)

    async def _quit_after_earlier_keys(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self.keys.idle.wait(), _QUIT_TIMEOUT)
        self.exit()

    def _quit_if_stuck(self) -> None:
        if self.keys.next_is("q") and not self.listening():
            self.exit()

    def _resized(self, window: Size) -> events.Resize:
        """A terminal that is resized, or given back after Ctrl+Z, has lost its picture."""
        self.window = window
        if self.too_small:
            self._show_size_notice()
        self.draw_afresh()
        size = Size(*map(clamp, window, SMALLEST, LARGEST))
        return events.Resize(size, size)

    def _show_size_notice(self) -> None:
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
        self.write_to_terminal("\x1b[0m\x1b[2J" + "".join(placed))

    def run_to_the_end(self) -> int:
        """Runs the app, and gives the status for the process to exit with."""
        self.run()
        if self.fault is None:
            return 0
        lines = "".join(traceback.format_exception(self.fault))
        self.say(f"{lines}\nConflict has met a fault and stopped. `conflict resume` goes on.")
        return 1

    def say(self, text: str) -> None:
        """Prints after the screens have closed, if there is still a terminal to print on."""
        table = self.output_filter.glyphs
        lines = "".join(line.translate(table) + "\n" for line in text.splitlines())
        with suppress(OSError):
            os.write(2, lines.encode("utf-8", "replace"))

    def open_url(self, url: str, *, new_tab: bool = True) -> None:
        """Disabled: on a server it would open a browser on the host."""

    def action_screenshot(self, filename: str | None = None, path: str | None = None) -> None:
        """Disabled: no key may write a file."""

    def action_suspend_process(self) -> None:
        """Only under a shell that can bring the game back: never for a server's players."""
        if sys.platform != "win32" and not self.is_headless and os.getpgrp() != os.getsid(0):
            os.killpg(os.getpgrp(), signal.SIGTSTP)
