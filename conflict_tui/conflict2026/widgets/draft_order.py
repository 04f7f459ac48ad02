"""The order of the draft."""

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES
from conflict_tui.conflict2026.widgets.lines import Lines, fitted, line, padded
from conflict_tui.conflict2026.widgets.marks import side_name
from conflict_tui.ui.look import colours


def draft_order(context: StepContext, width: int, height: int = 99) -> Lines:
    """The week's picks so far and those to come; if they do not all fit, those around the next."""
    palette, first = colours(), context.board.initiative or SIDES[0]
    picks = context.picks
    lines = []
    for place in range(len(picks) + len(context.board.market)):
        side = ENEMY[first] if place % 2 else first
        if place < len(picks):
            taken = (context.scenario.name_of(picks[place].specialist), palette.text)
        else:
            taken = ("◂ next", palette.accent) if place == len(picks) else ("·", palette.faint)
        number = (f"{place + 1:>2} ", palette.muted)
        lines.append(fitted(line(number, padded(side_name(context, side), 8), taken), width))
    first_shown = max(0, min(len(picks) + 2, len(lines)) - height)
    return lines[first_shown : first_shown + height]
