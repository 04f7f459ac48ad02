"""A week's results on one page: what mattered, and then the rest in brief."""

from rich.text import Text

from conflict_tui.conflict2026.play import brisk
from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.events import ActionResolved, RequestJudged
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES
from conflict_tui.conflict2026.text.changes import notable
from conflict_tui.conflict2026.text.orders import order_title
from conflict_tui.conflict2026.widgets.event_lines import (
    change_chips,
    outcome_mark,
    request_notes,
    result_notes,
)
from conflict_tui.conflict2026.widgets.lines import (
    Lines,
    aired,
    fitted,
    flowed,
    labelled,
    line,
    wrapped,
)
from conflict_tui.conflict2026.widgets.marks import (
    actor_colour,
    keycap,
    short_title,
    side_name,
)
from conflict_tui.ui.look import colours

_TWO_COLUMNS, _HEADS = 110, 52
"""From this width, the changes stand in a column beside heads of that width."""


def digest_lines(context: StepContext, width: int, height: int) -> Lines:
    palette, (highlights, folded) = colours(), brisk.digest(context)
    alarms = [
        row
        for words in brisk.paths_holding(context)
        for row in wrapped((f"⚠ {words}", f"bold {palette.warning}"), width, 2)
    ]
    main = [row for event in highlights for row in _highlight(context, event, width)]
    rest: Lines = []
    for side in SIDES:
        if own := [_brief(context, each) for each in folded if each.actor == side]:
            rows = flowed(
                [line(side_name(context, side), (" also", palette.muted)), *own], width - 2, "  "
            )
            rest += [rows[0], *labelled("", rows[1:], 2)]
    quiet = [(words, palette.muted) for words in brisk.unremarkable(context, folded)]
    rest += flowed([*quiet, keycap("e", "lists it all")], width)
    return aired([alarms, main, rest], height)


def _highlight(context: StepContext, event: brisk.Highlight, width: int) -> Lines:
    """On one line if it fits, and else with its changes beneath."""
    scenario, palette = context.scenario, colours()
    if isinstance(event, RequestJudged):
        head, notes = request_notes(context, event)
    elif isinstance(event, ActionResolved):
        mark, ink = outcome_mark(context, event)
        who = (f"{scenario.name_of(event.actor)} ", f"bold {actor_colour(context, event.actor)}")
        title = short_title(scenario, event.actor, event.order)
        head = line((mark[:2], ink), who, title)
        notes = result_notes(context, event, brief=True)
        if event.foiled_by:
            cause = short_title(scenario, ENEMY[event.side], event.foiled_by)
            notes = [line((f"Foiled by {cause}", ink))]
        elif not (event.success and notes):
            notes.insert(0, line((mark[2:], ink)))
    else:
        crisis = (f"⚠ {scenario.crises[event.crisis or ''].name}", f"bold {palette.bad}")
        head = line(crisis, ", a crisis for ", side_name(context, event.side or ""))
        notes = change_chips(context, notable(event.changes), event.side or "")
    if width >= _TWO_COLUMNS:
        return labelled(head, flowed(notes, width - _HEADS) or [Text()], _HEADS)
    whole = line(head, "  ", line((" · ", palette.faint)).join(notes))
    if whole.cell_len <= width:
        return [whole]
    return [fitted(head, width), *labelled("", flowed(notes, width - 2), 2)]


def _brief(context: StepContext, result: ActionResolved) -> Text:
    """A site goes unnamed: it lost nothing, and the map shows the path."""
    scenario, palette = context.scenario, colours()
    target = None if result.target in scenario.sites else result.target
    title = order_title(scenario, result.actor, Order(result.action, target))
    return (
        line(("✓ ", palette.good), title) if result.success else line((f"✗ {title}", palette.muted))
    )
