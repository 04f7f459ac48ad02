"""The themes. Every colour is `#rrggbb`, which Rich and Textual both read."""

from attrs import frozen


@frozen(cache_hash=True)
class Palette:
    """In a stylesheet, `israel_aligned` is `$israel-aligned`."""

    id: str
    title: str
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


DARK = Palette(
    id="dark",
    title="Dark",
    dark=True,
    background="#0a101b",
    surface="#111a29",
    panel="#182438",
    line="#33445f",
    text="#dde4ee",
    muted="#93a1b7",
    faint="#62718a",
    accent="#f5cd66",
    cursor="#27456f",
    israel="#7cc4ff",
    iran="#ff9580",
    israel_aligned="#7fbfbf",
    iran_aligned="#e0a970",
    neutral="#a9adb3",
    good="#7ddb98",
    bad="#ff6673",
    warning="#ffab4d",
    info="#bda6ff",
)
LIGHT = Palette(
    id="light",
    title="Light",
    dark=False,
    background="#f8f5ec",
    surface="#fffdf7",
    panel="#e6e0d0",
    line="#b5ad99",
    text="#1f2530",
    muted="#565e6b",
    faint="#858a92",
    accent="#855400",
    cursor="#c9dcf5",
    israel="#0d55ad",
    iran="#ad3118",
    israel_aligned="#146c6c",
    iran_aligned="#8f5514",
    neutral="#5e6166",
    good="#166e31",
    bad="#bd1233",
    warning="#a34a00",
    info="#623cba",
)
HIGH_CONTRAST = Palette(
    id="high-contrast",
    title="High contrast",
    dark=True,
    background="#000000",
    surface="#080808",
    panel="#1c1c1c",
    line="#9e9e9e",
    text="#ffffff",
    muted="#dadada",
    faint="#a8a8a8",
    accent="#ffff00",
    cursor="#0000af",
    israel="#5fd7ff",
    iran="#ffaf87",
    israel_aligned="#87ffd7",
    iran_aligned="#ffd787",
    neutral="#d0d0d0",
    good="#5fff5f",
    bad="#ff8787",
    warning="#ffaf00",
    info="#ffafff",
)
# After Okabe and Ito's palette: no two meanings differ by red against green alone.
COLOUR_BLIND = Palette(
    id="colour-blind",
    title="Colour-blind safe",
    dark=True,
    background="#0d1014",
    surface="#15191f",
    panel="#20262e",
    line="#444d5a",
    text="#e8ebef",
    muted="#a0a8b3",
    faint="#6d7580",
    accent="#f0e442",
    cursor="#25445e",
    israel="#56b4e9",
    iran="#e69f00",
    israel_aligned="#a9d3ea",
    iran_aligned="#ead2a0",
    neutral="#a6a6a6",
    good="#7fe3e0",
    bad="#ff7a33",
    warning="#f5c94f",
    info="#dc93bb",
)
PALETTES = {palette.id: palette for palette in (DARK, LIGHT, HIGH_CONTRAST, COLOUR_BLIND)}
