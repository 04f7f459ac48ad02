"""The themes. Every colour is `#rrggbb`, which Rich and Textual both read."""

from typing import Any

from attrs import frozen


@frozen(cache_hash=True)
class Palette:
    """In a stylesheet, `israel_aligned` is `$israel-aligned`."""

    id: str
    dark: bool
    background: str
    surface: str
    """Dialogs and raised cards."""
    panel: str
    """Header and key bars."""
    line: str
    """Borders, rules and the empty part of a meter."""
    text: str
    muted: str
    faint: str
    """What cannot be chosen."""
    accent: str
    """Keys, titles and the focused border."""
    cursor: str
    """The background of a selection. Without colour it is shown in reverse video."""
    israel: str
    iran: str
    israel_aligned: str
    iran_aligned: str
    neutral: str
    good: str
    bad: str
    warning: str
    info: str

    def side(self, side: str | None) -> str:
        """The colour of "israel" or "iran". Anybody else is neutral."""
        return {"israel": self.israel, "iran": self.iran}.get(side or "", self.neutral)


# A column for each theme. The last is after Okabe and Ito's palette: no two of its meanings differ
# by red against green alone.
_THEMES: dict[str, tuple[Any, ...]] = {
    "id": ("dark", "light", "high-contrast", "colour-blind"),
    "dark": (True, False, True, True),
    "background": ("#0a101b", "#f8f5ec", "#000000", "#0d1014"),
    "surface": ("#111a29", "#fffdf7", "#080808", "#15191f"),
    "panel": ("#182438", "#e6e0d0", "#1c1c1c", "#20262e"),
    "line": ("#33445f", "#b5ad99", "#9e9e9e", "#444d5a"),
    "text": ("#dde4ee", "#1f2530", "#ffffff", "#e8ebef"),
    "muted": ("#93a1b7", "#565e6b", "#dadada", "#a0a8b3"),
    "faint": ("#62718a", "#858a92", "#a8a8a8", "#6d7580"),
    "accent": ("#f5cd66", "#855400", "#ffff00", "#f0e442"),
    "cursor": ("#27456f", "#c9dcf5", "#0000af", "#25445e"),
    "israel": ("#7cc4ff", "#0d55ad", "#5fd7ff", "#56b4e9"),
    "iran": ("#ff9580", "#ad3118", "#ffaf87", "#e69f00"),
    "israel_aligned": ("#7fbfbf", "#146c6c", "#87ffd7", "#a9d3ea"),
    "iran_aligned": ("#e0a970", "#8f5514", "#ffd787", "#ead2a0"),
    "neutral": ("#a9adb3", "#5e6166", "#d0d0d0", "#a6a6a6"),
    "good": ("#7ddb98", "#166e31", "#5fff5f", "#7fe3e0"),
    "bad": ("#ff6673", "#bd1233", "#ff8787", "#ff7a33"),
    "warning": ("#ffab4d", "#a34a00", "#ffaf00", "#f5c94f"),
    "info": ("#bda6ff", "#623cba", "#ffafff", "#dc93bb"),
}
_EACH = (dict(zip(_THEMES, column, strict=True)) for column in zip(*_THEMES.values(), strict=True))
PALETTES = {theme["id"]: Palette(**theme) for theme in _EACH}
DARK, LIGHT = PALETTES["dark"], PALETTES["light"]
