"""What the debrief found: the turning points, and luck against play."""

from collections.abc import Iterable, Iterator

from conflict_tui.conflict2026.rules.scenario import SIDES, Scenario
from conflict_tui.conflict2026.text.debrief import Debrief, verdict
from conflict_tui.conflict2026.text.turning_points import TurningPoint
from conflict_tui.conflict2026.text.wording import counted, signed
from conflict_tui.conflict2026.widgets.lines import (
    Lines,
    aired,
    apart,
    line,
    padded,
    wrapped,
)
from conflict_tui.ui.look import colours
from conflict_tui.ui.widgets.chooser import Choice
from conflict_tui.ui.widgets.meter import meter

_LABEL, _FIGURE = 10, 5


def turning_choices(points: Iterable[TurningPoint], detail_width: int) -> Iterator[Choice]:
    """With a width for it, each point's detail is set beneath it."""
    palette = colours()
    for point in points:
        yield Choice(point, line((f"Week {point.week:<3} ", palette.side(point.side)), point.title))
        if detail_width:
            for row in wrapped((point.detail, "not bold"), detail_width - 2):
                yield Choice(None, line("  ", row), heading=True)


def luck_lines(scenario: Scenario, report: Debrief, width: int, height: int) -> Lines:
    """For each side, the damage that the odds promised and the damage that was rolled."""
    palette, blocks = colours(), []
    most = max(max(luck.expected, luck.damage) for luck in report.luck.values())
    for side in SIDES:
        luck, colour = report.luck[side], palette.side(side)
        landed = f"  {luck.hits} of {counted(luck.attacks, 'attack')} landed"
        heading = line((scenario.name_of(side), f"bold {colour}"), (landed, palette.muted))
        bars = [
            line(
                padded((label, ink), _LABEL),
                meter(value, max(2, width - _LABEL - _FIGURE), ink, most=most),
                f"{value:>{_FIGURE}}",
            )
            for label, value, ink in (
                ("Expected", round(luck.expected), palette.muted),
                ("Rolled", luck.damage, colour),
            )
        ]
        blocks.append([apart(heading, f"{signed(luck.surplus)}, {luck.rating}", width), *bars])
    return aired([*blocks, wrapped(verdict(scenario, report), width)], height)
