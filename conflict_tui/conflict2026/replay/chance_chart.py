"""Both sides' chance of winning as a bar for each week, over what choices and dice gave."""

from rich.text import Text

from conflict_tui.conflict2026.review import words
from conflict_tui.conflict2026.review.results import Review
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import ENEMY
from conflict_tui.conflict2026.text.wording import signed
from conflict_tui.conflict2026.widgets.lines import Lines, justified, line, padded
from conflict_tui.ui.look import colours

MARGIN = 8
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_NARROWEST, _WIDEST = 4, 9
_ROWS_OF_TEXT = 5
_TELLING = 5
"""In points. A smaller gain is dimmed."""


def weeks_in_sight(total: int, week: int, width: int) -> tuple[range, int]:
    """The weeks that fit around `week`, and the columns that each has."""
    pitch = max(_NARROWEST, min((width - MARGIN) // max(total, 1), _WIDEST))
    count = min(total, (width - MARGIN) // pitch)
    first = max(1, min(week - count // 2, total - count + 1))
    return range(first, first + count), pitch


def chart_lines(
    scenario: Scenario, review: Review, side: str, weeks: range, pitch: int, week: int, height: int
) -> Lines:
    """`side` fills each bar from below, and the figures are its own."""
    palette, shown = colours(), review.weeks[weeks.start - 1 : weeks.stop - 1]
    tall, rival = max(1, height - _ROWS_OF_TEXT), ENEMY[side]
    ink = f"{palette.side(side)} on {palette.side(rival)}"
    rows = []
    for level in reversed(range(tall)):
        named = side if level == 0 else rival if level == tall - 1 else ""
        row = padded((scenario.name_of(named), palette.side(named or None)), MARGIN)
        for each in shown:
            eighths = round(words.chance_for(side, each.after) * tall * 8) - 8 * level
            row += line(" ", (_EIGHTHS[max(0, min(8, eighths))] * (pitch - 1), ink))
        rows.append(row)

    def figures(label: str, cells: list[tuple[str, str]]) -> Text:
        row = padded((label, palette.muted), MARGIN)
        for number, (figure, style) in zip(weeks, cells, strict=False):
            lit = f" on {palette.cursor}" if number == week else ""
            row += line(" ", (figure.rjust(3).center(pitch - 1), style + lit))
        return row

    gains = [words.split(each, side) for each in shown]
    return [
        *rows,
        figures("Chance", [(str(words.standing(each, side)[1]), "bold") for each in shown]),
        figures("Choices", [_gain(choices, side) for choices, _ in gains]),
        figures("Dice", [_gain(dice, side) for _, dice in gains]),
        figures("Week", [(str(number), palette.muted) for number in weeks]),
    ]


def chart_title(scenario: Scenario, review: Review, side: str, week: int, width: int) -> Text:
    palette, title = colours(), (f"{scenario.name_of(side)}: chance of winning, in %", "bold")
    if week > len(review.weeks):
        return line(title)
    _, own = words.standing(review.weeks[week - 1], side)
    standing = line(
        (f"After week {week}: ", palette.muted),
        (f"{scenario.name_of(side)} {own}%", palette.side(side)),
        ", ",
        (f"{scenario.name_of(ENEMY[side])} {100 - own}%", palette.side(ENEMY[side])),
    )
    return justified(title, standing, width)


def _gain(points: int, side: str) -> tuple[str, str]:
    palette = colours()
    if abs(points) < _TELLING:
        return signed(points) if points else "0", palette.muted
    return signed(points), f"bold {palette.side(side if points > 0 else ENEMY[side])}"
