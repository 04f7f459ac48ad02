"""Events as lines: in full for the log, and as a table for the results."""

from collections.abc import Iterable, Sequence

from rich.text import Text

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.rules.events import (
    ActionResolved,
    Change,
    Event,
    RequestJudged,
    SidePlanRejected,
)
from conflict_tui.conflict2026.rules.obstacles import explain
from conflict_tui.conflict2026.rules.tables import ENEMY
from conflict_tui.conflict2026.text.changes import notable
from conflict_tui.conflict2026.text.event_log import describe_event, event_details, outcome_of
from conflict_tui.conflict2026.text.orders import order_title
from conflict_tui.conflict2026.text.outlook import request_verdict
from conflict_tui.conflict2026.text.wording import amounts
from conflict_tui.conflict2026.widgets.lines import (
    Lines,
    fitted,
    flowed,
    labelled,
    line,
    padded,
    wrapped,
)
from conflict_tui.conflict2026.widgets.marks import actor_colour, change_chip
from conflict_tui.ui.look import colours

Result = ActionResolved | SidePlanRejected
_ROUTINE = ("sites", "escalation")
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
            rows = flowed([(words, palette.muted) for words in details], width - 4)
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
        head, notes = (
            line(start, padded(outcome_mark(context, result), _OUTCOME)),
            result_notes(context, result),
        )
        if one_row:
            rows = labelled(head, flowed(notes, width - head.cell_len) or [Text()], head.cell_len)
        else:
            rows = [head, *labelled("", flowed(notes, width - 2), 2)]
        table.append((line(start, ("… under way", palette.accent)), rows))
    return table


def result_notes(context: StepContext, result: Result, *, brief: bool = False) -> list[Text]:
    """Why it was called off, or what it changed. In `brief`, without wear and escalation."""
    scenario, palette = context.scenario, colours()
    if isinstance(result, ActionResolved) and result.foiled_by:
        cause = order_title(scenario, ENEMY[result.side], result.foiled_by)
        return [line((f"by {cause}", palette.warning))]
    if result.obstacle is not None:
        return [line((explain(scenario, result.obstacle), palette.warning))]
    assert isinstance(result, ActionResolved)
    changes = [c for c in notable(result.changes) if not brief or c.kind not in _ROUTINE]
    theirs = [c for c in changes if c.side != result.side and c.kind != "escalation"]
    own = sorted((c for c in changes if c not in theirs), key=lambda c: c.kind == "escalation")
    charges = [f"enters {scenario.bands[band].name}" for band in result.entered]
    charges += ["breaks the ceasefire offer"] * result.breached
    chips = change_chips(context, theirs + own, result.actor, result.target)
    chips[len(theirs) : len(theirs)] = (line((each, f"bold {palette.warning}")) for each in charges)
    return chips


def change_chips(
    context: StepContext, changes: Iterable[Change], owner: str = "", target: str | None = None
) -> list[Text]:
    """A side is named when the changes turn to it. They begin with `owner`."""
    chips = []
    for change in changes:
        chips.append(change_chip(context, change, owner, target))
        owner = change.side or owner
    return chips


def request_notes(context: StepContext, judged: RequestJudged) -> tuple[Text, list[Text]]:
    """The verdict, and what it changed."""
    verdict = request_verdict(context.scenario, judged.asked, heeded=judged.heeded)
    actor = context.scenario.requests[judged.asked.request].actor
    changes = change_chips(context, notable(judged.changes), judged.asked.side, actor)
    return line(("◆ ", colours().info), verdict), changes


def request_lines(context: StepContext, judged: RequestJudged, width: int) -> Lines:
    head, changes = request_notes(context, judged)
    return [fitted(head, width), *labelled("", flowed(changes, width - 2), 2)]


def outcome_mark(context: StepContext, result: Result) -> tuple[str, str]:
    palette = colours()
    if isinstance(result, SidePlanRejected):
        return "✗ Rejected", palette.warning
    if result.foiled_by:
        return "✗ Foiled", f"bold {palette.warning}"
    if result.obstacle is not None:
        return "✗ Called off", palette.warning
    words = outcome_of(context.scenario, result)
    if not result.success:
        return f"✗ {words}", palette.faint
    if result.severity is None:
        return f"✓ {words}", palette.text
    return f"✸ {words}", f"bold {palette.accent}"
