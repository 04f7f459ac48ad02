"""A container that a small window may never show, and so need not pay for."""

from textual.app import ComposeResult
from textual.containers import Container
from textual.widget import Widget


class LateContainer(Container):
    """Mounts its children when it is first shown."""

    _unmounted: tuple[Widget, ...] = ()

    def compose_add_child(self, widget: Widget) -> None:
        self._unmounted += (widget,)

    def compose(self) -> ComposeResult:
        if self.display:
            children, self._unmounted = self._unmounted, ()
            yield from children

    def show(self, shown: bool) -> None:
        self.display = shown
        if shown and self._unmounted and self.is_attached:
            self.mount_all(self.compose())
