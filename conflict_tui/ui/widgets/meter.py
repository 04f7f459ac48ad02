"""Bars that show a share at a glance."""

from rich.text import Text

from conflict_tui.ui.look import colours


def meter(value: float, width: int = 10, colour: str = "", *, most: float = 100) -> Text:
    """`▰▰▰▱▱`. It is empty only at nothing and full only at `most`."""
    filled = max(0, min(width, round(width * value / most))) if most > 0 else 0
    if 0 < value < most and width > 1:
        filled = max(1, min(width - 1, filled))
    palette = colours()
    return Text.assemble(
        ("▰" * filled, colour or palette.text), ("▱" * (width - filled), palette.line)
    )
