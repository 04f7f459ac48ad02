"""One side's week, revealed: its bid, and each order with what came of it."""

from rich.text import Text

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.results import outcome
from conflict_tui.conflict2026.rules import events as ev
from conflict_tui.conflict2026.text.changes import damage_done
from conflict_tui.conflict2026.text.orders import order_title
from conflict_tui.conflict2026.widgets.lines import Lines, fitted, justified, line, rule
from conflict_tui.ui.look import colours

_WORDY = 56
"""The width from which an outcome is spelt out beside its mark."""


def plan_lines(context: StepContext, side: str, width: int) -> Lines:
    events, palette, name = context.page.events, colours(), context.scenario.name_of
    bids = next((event for event in events if isinstance(event, ev.BidsRevealed)), None)
    if bids is None:
        return [line(("The bids were not revealed.", palette.muted))]
    picks = [name(e.specialist) for e in events if isinstance(e, ev.Drafted) and e.side == side]
    opening = line(
        (f"Bid {bids.bids[side]}", "bold"),
        (", initiative" if bids.initiative == side else "", palette.accent),
        (f" · hires {', '.join(picks)}" if picks else "", palette.muted),
    )
    results = [e for e in events if isinstance(e, ev.ActionResolved) and e.side == side]
    own = [_result(context, result, width) for result in results if result.actor == side]
    if not own:
        revealed = any(isinstance(event, ev.PlansRevealed) for event in events)
        own = [line(("No action." if revealed else "The plans were not revealed.", palette.muted))]
    allies = [_result(context, result, width) for result in results if result.actor != side]
    heading = [rule("Side actors", width)] if allies and width >= _WORDY else []
    return [fitted(opening, width), *own, *heading, *allies]


def _result(context: StepContext, result: ev.ActionResolved, width: int) -> Text:
    scenario, palette = context.scenario, colours()
    title = line(order_title(scenario, result.actor, result.order))
    if result.actor != result.side:
        title = line((f"{scenario.name_of(result.actor)}, {title}", palette.muted))
    ink = palette.good if result.success else palette.bad
    figures = line(
        ("" if result.chance is None else f"{result.chance}%", palette.muted),
        fitted((f" {outcome(context, result).heading}", ink), 14) if width >= _WORDY else "",
        (f"{damage_done(scenario, result) or '':>3}", f"bold {ink}"),
    )
    return justified(line(("✓ " if result.success else "✗ ", ink), title), figures, width)
