"""The victory tracks and escalation over the weeks, a small chart for each."""

from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.text.debrief import Debrief
from conflict_tui.conflict2026.text.wording import percent
from conflict_tui.conflict2026.widgets.lines import Lines, beside, justified, line
from conflict_tui.ui.look import colours
from conflict_tui.ui.widgets.charts import area_chart, week_axis

_GUTTER = "   "


def track_lines(scenario: Scenario, report: Debrief, week: int, width: int, height: int) -> Lines:
    """A side to a column. The top of a track's chart is victory, and the figures are `week`'s."""
    palette = colours()
    if not report.weeks:
        return [line(("The charts begin when the first week has been played.", palette.muted))]
    check, won_by = min(week, report.weeks) - 1, report.ending and report.ending.path
    paths = [[id_ for id_, path in scenario.paths.items() if path.side == side] for side in SIDES]
    tall = max(1, (height - 1) // (max(map(len, paths)) + 1) - 1)
    half = max(1, (width - len(_GUTTER)) // 2)
    columns = []
    for side, own in zip(SIDES, paths, strict=True):
        column, colour = [], palette.side(side)
        for id_ in own:
            shares, name = report.tracks[id_], scenario.paths[id_].name
            title = (f"{name} ★", f"bold {colour}") if id_ == won_by else (name, colour)
            column.append(justified(title, (f"{percent(shares[check])}%", "bold"), half))
            column += area_chart(shares, half, tall, colour, week)
        columns.append([*column, week_axis(half, report.weeks, week)])
    lines = beside(columns, half, _GUTTER)

    width, most = 2 * half + len(_GUTTER), scenario.rules.max_escalation
    shares = tuple(value / most for value in report.escalation)
    figure = f"{report.escalation[check]} of {most}"
    return [
        *lines,
        justified(("Escalation", palette.warning), (figure, "bold"), width),
        *area_chart(shares, width, max(1, height - len(lines) - 2), palette.warning, week),
        week_axis(width, report.weeks, week),
    ]
