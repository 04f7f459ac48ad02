"""How the game looks and moves for this player, on this terminal."""

from attrs import frozen

from conflict_tui.ui.look.palettes import DARK, Palette
from conflict_tui.ui.terminal.capabilities import Depth
from conflict_tui.ui.textual_patches.internals import active_app

__all__ = ["Depth", "Look", "colours", "look"]


@frozen
class Look:
    """Colours and characters are fitted to the terminal on their way out, whatever a widget draws.

    A widget needs `depth` and `glyphs` only if it can do better than that by itself.
    """

    colours: Palette = DARK
    depth: Depth = "truecolor"
    glyphs: str = "full"
    """`full`; `basic`, for fonts without braille, quadrants and rarer signs; or `ascii`."""
    animation: float = 1.0
    """Multiplies the length of every animation. At 0 there is none."""
    typing: float = 1.0
    """Multiplies the pauses of text that types itself. At 0 it appears at once."""
    reorder_text: bool = True
    alerts: bool = True

    @property
    def ascii(self) -> bool:
        return self.glyphs == "ascii"


_PLAIN = Look()


def look() -> Look:
    """The running app's look. Ask when drawing: Settings can change it."""
    return getattr(active_app.get(None), "look", _PLAIN)


def colours() -> Palette:
    return look().colours
