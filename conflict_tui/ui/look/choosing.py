"""From settings, flags and what the terminal can do, to one look."""

import os

from conflict_tui.storage.settings import Settings
from conflict_tui.ui.look import Depth, Look
from conflict_tui.ui.look.palettes import DARK, PALETTES
from conflict_tui.ui.options import Options
from conflict_tui.ui.terminal.capabilities import speaks_utf8

_PACES = {"slow": 1.8, "normal": 1.0, "fast": 0.45, "off": 0.0, "instant": 0.0}


def look_for(settings: Settings, options: Options, depth: Depth) -> Look:
    """A flag outranks a setting."""
    return Look(
        colours=PALETTES.get(settings.theme, DARK),
        depth=depth,
        glyphs="ascii" if options.ascii else _glyphs(settings.glyphs),
        animation=_PACES[settings.animation] * options.animation,
        typing=_PACES[settings.typing] * options.animation,
        reorder_text=settings.reorder_text,
        alerts=settings.alerts,
    )


def _glyphs(setting: str) -> str:
    if setting == "ascii" or not speaks_utf8():
        return "ascii"
    return "basic" if os.environ.get("TERM") == "linux" else setting
