"""Changes to Textual's `App`: private crash reports, cheaper screens, and access to the driver."""

from contextlib import AbstractContextManager
from typing import Any, cast

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.screen import Screen
from textual.widget import AwaitMount

from conflict_tui.ui.textual_patches.frames import Frames
from conflict_tui.ui.textual_patches.painter import Painter
from conflict_tui.ui.textual_patches.runs import Line
from conflict_tui.ui.textual_patches.screen import FramedScreen
from conflict_tui.ui.textual_patches.stylesheet import SharedStylesheet


class PatchedApp(App[None], inherit_bindings=False):
    def __init__(self) -> None:
        super().__init__()
        self.stylesheet = SharedStylesheet(variables=self.stylesheet._variables)
        self.frames = Frames(self)
        self.painter = Painter()
        # Each screen would mount one, and each move of the mouse set a timer. Benchmark: processor.
        self._disable_tooltips = True

    def get_default_screen(self) -> Screen[None]:
        return FramedScreen(id="_default")

    def get_driver_class(self) -> type[Driver]:
        stock = super().get_driver_class()
        if stock.__name__ != "LinuxDriver":
            return stock
        from conflict_tui.ui.textual_patches.driver import PosixDriver

        return PosixDriver

    async def on_event(self, event: events.Event) -> None:
        with self.frames.handling(event):
            await super().on_event(event)

    def as_active_app(self) -> AbstractContextManager[None]:
        """Makes the app, not the calling screen, the one that runs a screen's callback.

        Test: test_keys_typed_ahead_pass_through_dialogs.
        """
        return self._context()

    # Crashes. Test: test_a_crash_shows_no_local_variable.

    @property
    def fault(self) -> BaseException | None:
        """The exception that stopped the app, if one did."""
        return getattr(self._exception, "error", self._exception)

    def _handle_exception(self, error: Exception) -> None:
        """Stops without Textual's report, whose local variables show the opponent's secrets."""
        self._return_code = 1
        if self._exception is None:
            self._exception = error
            self._exception_event.set()
        self._close_messages_no_wait()

    def _print_error_renderables(self) -> None:
        self._exit_renderables.clear()

    # Drawing. Tests: test_painter.py, test_any_size_is_survived_and_play_goes_on_after_it.

    @property
    def too_small(self) -> bool:
        """While this is true, no screen is drawn."""
        return False

    def encode(self, line: Line, column: int) -> str:
        """The text and escape codes that show a line on this terminal."""
        raise NotImplementedError

    def draw(self) -> None:
        if not self.too_small:
            self._display(self.screen, cast(Any, self.painter.frame(self.screen, self.encode)))
        self._update_mouse_over(self.screen)

    def draw_afresh(self) -> None:
        self.painter.forget()
        if self._screen_stack:
            self.screen._compositor_refresh()

    def write_to_terminal(self, text: str) -> None:
        if self._driver is not None:
            self._driver.write(text)
            self._driver.flush()

    def report_mouse(self, wanted: bool) -> None:
        """Textual can switch the mouse only at launch.

        Test: test_the_mouse_setting_switches_the_terminals_reports.
        """
        driver: Any = self._driver
        if hasattr(driver, "_enable_mouse_support") and driver._mouse != wanted:
            driver._mouse = True
            (driver._enable_mouse_support if wanted else driver._disable_mouse_support)()
            driver._mouse = wanted

    # Changes of screen. Benchmark: screens, first visits.

    def _get_screen(self, screen: Screen[Any] | str) -> tuple[Screen[Any], AwaitMount]:
        """Reads a screen's stylesheet first, so that its widgets are styled only once."""
        if isinstance(screen, Screen):
            self._load_screen_css(screen)
        return super()._get_screen(screen)

    def _load_screen_css(self, screen: Screen[Any]) -> None:
        """Textual would parse every stylesheet again for each new one, and restyle every widget."""
        for path in screen.css_path:
            if not self.stylesheet.has_source(str(path), ""):
                self.stylesheet.read(path)

    def _end_batch(self) -> None:
        """Wakes the screen, which would otherwise stay undrawn until its next message."""
        super()._end_batch()
        if not self._batch_count and self._screen_stack:
            self.screen.check_idle()
