"""Changes to Textual's `Screen`: when and how it is drawn, and cheaper key bindings."""

from typing import Protocol, TypeVar, cast

from textual import events
from textual.binding import BindingsMap
from textual.dom import DOMNode
from textual.geometry import Size
from textual.screen import Screen

from conflict_tui.ui.textual_patches.frames import Frames
from conflict_tui.ui.textual_patches.line_widget import LineWidget

ResultT = TypeVar("ResultT")


class _DrawingApp(Protocol):
    frames: Frames

    def draw(self) -> None: ...


class FramedScreen(Screen[ResultT], inherit_bindings=False):
    """A screen that draws nothing while frames are held, and catches up afterwards."""

    _frame_due = False

    @property
    def _frames(self) -> Frames:
        return cast(_DrawingApp, self.app).frames

    async def on_event(self, event: events.Event) -> None:
        with self._frames.handling(event):
            await super().on_event(event)

    # Drawing. Benchmark: processor.

    def on_idle(self, event: events.Idle) -> None:
        """While frames are held, Textual need not start its timer: their release does the work."""
        if self._frames.held and self.is_active:
            event.prevent_default()

    def _compositor_refresh(self) -> None:
        """Asks for a frame."""
        app = self.app
        if not app._screen_stack:
            return
        if self is app.screen:
            self._frame_due = True
            self._compositor.update_widgets(self._dirty_widgets)
            if not self._frames.held:
                self._update_timer.resume()
        elif app.screen.styles.background.a < 1:
            super()._compositor_refresh()
        # Otherwise Textual would repaint the screen on top, although nothing shows through it.
        self._dirty_widgets.clear()

    def _on_timer_update(self) -> None:
        super()._on_timer_update()
        if not self._frame_due or not self.is_active or self._frames.held:
            return
        if self.app._batch_count:
            self._update_timer.resume()
        else:
            self._frame_due = False
            self._update_timer.pause()
            cast(_DrawingApp, self.app).draw()

    def _refresh_layout(self, size: Size | None = None, scroll: bool = False) -> None:
        """A resized widget asks for a second layout, which only one with scroll bars needs."""
        asking = {widget for widget in self._compositor.widgets if widget._layout_required}
        super()._refresh_layout(size, scroll)
        for widget in self._compositor.widgets - asking - {self}:
            styles = widget.styles
            if widget._layout_required and styles.overflow_x == styles.overflow_y == "hidden":
                widget._layout_required = False

    def on_screen_suspend(self) -> None:
        """Frees the painted lines of a screen that is kept for later. Benchmark: memory."""
        if self not in self.app.screen_stack:
            for widget in self._compositor.widgets:
                widget._styles_cache.clear()
                if isinstance(widget, LineWidget):
                    widget.forget_lines()

    def _screen_resized(self, size: Size) -> None:
        """Drops outdated sizes: two in the queue would retrigger each other forever.

        Test: test_two_sizes_on_their_way_at_once_end_in_the_windows_own.
        """
        super()._screen_resized(self.app.size)

    @property
    def _binding_chain(self) -> list[tuple[DOMNode, BindingsMap]]:
        """Textual copies and sifts every binding twice for each key. Only text entry needs that.

        Benchmark: processor.
        """
        focused = self.focused
        if focused is not None and focused.check_consume_key("a", "a"):
            return super()._binding_chain
        return [(node, node._bindings) for node in (focused or self).ancestors_with_self]
