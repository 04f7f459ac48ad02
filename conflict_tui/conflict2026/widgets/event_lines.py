"""The log, and the draft's picks, as lines."""

from collections.abc import Iterable

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.preparation import picking_order
from conflict_tui.conflict2026.play.reports import log
from conflict_tui.conflict2026.rules.events import Event
from conflict_tui.conflict2026.widgets.lines import Lines, justified
from conflict_tui.conflict2026.widgets.sections import figure, phrase, section_lines


def log_lines(context: StepContext, events: Iterable[Event], width: int) -> Lines:
    return section_lines(log(context, events), width)


def draft_order(context: StepContext, width: int, height: int) -> Lines:
    """If the picks do not all fit, those around the next."""
    lines = [justified(phrase(each), figure(each), width) for each in picking_order(context)]
    first_shown = max(0, min(len(context.picks) + min(2, height), len(lines)) - height)
    return lines[first_shown : first_shown + height]
