"""Events as lines: in full for the log, as a table for the results, and the draft's picks."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.results import Result, notes, outcome
from conflict_tui.conflict2026.rules.events import ActionResolved, Event
from conflict_tui.conflict2026.rules.prospects import picker
from conflict_tui.conflict2026.text.event_log import describe_event, event_details
from conflict_tui.conflict2026.text.orders import order_title
from conflict_tui.conflict2026.text.wording import amounts
from conflict_tui.conflict2026.widgets.lines import (
    Lines,
    fitted,
    labelled,
    line,
    padded,
    wrapped,
    wrapped_items,
)
from conflict_tui.conflict2026.widgets.marks import actor_colour, side_name
from conflict_tui.conflict2026.widgets.sections import phrase
from conflict_tui.ui.look import colours

_ONE_ROW = 116
_CHANCE, _OUTCOME, _CHANGES = 6, 17, 44


def log_lines(context: StepContext, events: Iterable[Event], width: int) -> Lines:
    palette, scenario, lines = colours(), context.scenario, []
    for event in events:
        if sentence := describe_event(scenario, event):
            side = getattr(event, "side", None) or getattr(event, "initiative", None)
            mark = ("▪ ", palette.side(side) if side else palette.faint)
            lines += wrapped(line(mark, sentence), width, 2)
            details = event_details(scenario, event)
            if paid := {each.what: -each.delta for each in getattr(event, "paid", ())}:
                details.append(f"paid {amounts(scenario, paid)}")
            rows = wrapped_items([(words, palette.muted) for words in details], width - 4)
            lines += labelled("", rows, 4)
    return lines


def result_table(
    context: StepContext, results: Sequence[Result], width: int
) -> list[tuple[Text, Lines]]:
    """For each result, its row while it is under way, and its lines once it has landed.

    Those give who, what, the chance, the outcome and each change, on one row if there is room.
    """
    palette, scenario = colours(), context.scenario
    names = min(max(len(scenario.name_of(each.actor)) for each in results), 15) + 2
    titles = [order_title(scenario, each.actor, each.order) for each in results]
    room = width - names - _CHANCE - _OUTCOME
    one_row = width >= _ONE_ROW
    if one_row:
        room = min(room - _CHANGES, max(map(len, titles)) + 1)
    table = []
    for result, title in zip(results, titles, strict=True):
        chance = result.chance if isinstance(result, ActionResolved) else None
        ink = f"bold {actor_colour(context, result.actor)}"
        start = line(
            padded((scenario.name_of(result.actor), ink), names),
            padded(title, room),
            (f"{chance or ''}{'%' * bool(chance)}  ".rjust(_CHANCE), palette.muted),
        )
        head = line(start, padded(phrase(context, outcome(context, result)), _OUTCOME))
        facts = [phrase(context, each) for each in notes(context, result)]
        if one_row:
            rows = labelled(
                head, wrapped_items(facts, width - head.cell_len) or [Text()], head.cell_len
            )
        else:
            rows = [head, *labelled("", wrapped_items(facts, width - 2), 2)]
        table.append((line(start, ("… under way", palette.accent)), rows))
    return table


def draft_order(context: StepContext, width: int, height: int = 99) -> Lines:
    """The week's picks so far and those to come; if they do not all fit, those around the next."""
    palette, picks = colours(), context.picks
    lines = []
    for place in range(len(picks) + len(context.board.market)):
        side = picker(context.board, place)
        if place < len(picks):
            taken = (context.scenario.name_of(picks[place].specialist), palette.text)
        else:
            taken = ("◂ next", palette.accent) if place == len(picks) else ("·", palette.faint)
        number = (f"{place + 1:>2} ", palette.muted)
        lines.append(fitted(line(number, padded(side_name(context, side), 8), taken), width))
    first_shown = max(0, min(len(picks) + min(2, height), len(lines)) - height)
    return lines[first_shown : first_shown + height]
