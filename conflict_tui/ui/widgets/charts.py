"""Bars that show a share at a glance, and small charts over the weeks of a game."""

from collections import Counter
from collections.abc import Sequence

from rich.text import Text

from conflict_tui.ui.look import colours

_EIGHTHS = " ▁▂▃▄▅▆▇█"


def meter(value: float, width: int = 10, colour: str = "", *, most: float = 100) -> Text:
    """`▰▰▰▱▱`. It is empty only at nothing and full only at `most`."""
    filled = max(0, min(width, round(width * value / most))) if most > 0 else 0
    if 0 < value < most and width > 1:
        filled = max(1, min(width - 1, filled))
    palette = colours()
    return Text.assemble(
        ("▰" * filled, colour or palette.text), ("▱" * (width - filled), palette.line)
    )


def week_at(column: int, width: int, weeks: int) -> int:
    """The week, from 1, that a column shows. Where weeks share a column, it is their last."""
    return -(-(column + 1) * weeks // width)


def column_of(week: int, width: int, weeks: int) -> int:
    """The middle of a week's columns."""
    first, last = -(-((week - 1) * width + 1) // weeks) - 1, week * width // weeks - 1
    return max(first, (first + last) // 2)


def area_chart(
    shares: Sequence[float], width: int, height: int, colour: str, week: int
) -> list[Text]:
    """Rows from the top, for values from 0 to 1. The columns of `week` stand out."""
    palette, weeks = colours(), len(shares)
    marked = week_at(column_of(week, width, weeks), width, weeks) if week <= weeks else None
    spans = Counter(week_at(column, width, weeks) for column in range(width)).items()
    rows = []
    for level in reversed(range(height)):
        row = Text()
        for shown, columns in spans:
            eighths = round(shares[shown - 1] * height * 8)
            ink = palette.text if shown == marked else colour
            if not eighths and not level:
                row.append(
                    _EIGHTHS[1] * columns, palette.muted if shown == marked else palette.line
                )
            else:
                row.append(_EIGHTHS[max(0, min(8, eighths - 8 * level))] * columns, ink)
        row.stylize_before(f"on {palette.surface}")
        rows.append(row)
    return rows


def week_axis(width: int, weeks: int, week: int) -> Text:
    """Round week numbers, and the marked week in place of those that it would touch."""
    step = next((step for step in (1, 2, 5, 10, 20, 50) if step * width >= 5 * weeks), 100)
    line, mark = [" "] * width, slice(0, 0)
    for number in (min(week, weeks), 1, *range(step, weeks + 1, step)):
        digits = str(number)
        start = max(0, min(width - len(digits), column_of(number, width, weeks) - len(digits) // 2))
        if not "".join(line[max(0, start - 1) : start + len(digits) + 1]).strip():
            line[start : start + len(digits)] = digits
            mark = mark if mark.stop else slice(start, start + len(digits))
    text = Text("".join(line), colours().faint)
    text.stylize(f"bold {colours().text}", mark.start, mark.stop)
    return text
