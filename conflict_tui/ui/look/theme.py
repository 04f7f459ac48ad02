"""A palette as a Textual theme, and stylesheets that travel with their widget."""

from pathlib import Path

from attrs import asdict
from textual.theme import Theme

from conflict_tui.ui.look.palettes import Palette


def theme_of(palette: Palette) -> Theme:
    named = {
        name.replace("_", "-"): colour
        for name, colour in asdict(palette).items()
        if str(colour).startswith("#")
    }
    stock = {
        "text-muted": palette.muted,
        "text-disabled": palette.faint,
        "border": palette.accent,
        "border-blurred": palette.line,
        "block-cursor-background": palette.cursor,
        "block-cursor-foreground": palette.text,
        "block-cursor-blurred-background": palette.panel,
        "input-cursor-background": palette.text,
        "input-cursor-foreground": palette.background,
        "input-selection-background": palette.cursor,
        "scrollbar": palette.faint,
        "scrollbar-hover": palette.muted,
        "scrollbar-active": palette.accent,
        "scrollbar-background": palette.background,
        "scrollbar-background-hover": palette.background,
        "scrollbar-background-active": palette.background,
    }
    return Theme(
        name=palette.id,
        dark=palette.dark,
        primary=palette.israel,
        secondary=palette.info,
        accent=palette.accent,
        foreground=palette.text,
        background=palette.background,
        surface=palette.surface,
        panel=palette.panel,
        success=palette.good,
        warning=palette.warning,
        error=palette.bad,
        variables=stock | named,
    )


def styles_beside(module_file: str) -> str:
    """For `DEFAULT_CSS = styles_beside(__file__)`: the .tcss file named like the module."""
    return Path(module_file).with_suffix(".tcss").read_text(encoding="utf-8")
