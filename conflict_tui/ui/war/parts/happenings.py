"""Events as lines: in full for the log, and as a table for the results."""

from collections.abc import Iterable

from rich.text import Text

from conflict_tui.news.changes import notable
from conflict_tui.news.happenings import describe_event, event_details, outcome_of
from conflict_tui.news.orders import order_title
from conflict_tui.news.wording import amounts
from conflict_tui.rules.decisions import Order
from conflict_tui.rules.events import ActionResolved, Event, SidePlanRejected
from conflict_tui.rules.obstacles import explain
from conflict_tui.ui.look import colours
from conflict_tui.ui.war.parts.lines import Lines, fitted, flowed, labelled, line, wrapped
from conflict_tui.ui.war.parts.marks import actor_colour, change_chip
from conflict_tui.ui.war.scene import Scene

Result = ActionResolved | SidePlanRejected
_ONE_ROW = 116
_OUTCOME = 16


def log_lines(scene: Scene, events: Iterable[Event], width: int) -> Lines:
    palette, scenario, lines = colours(), scene.scenario, []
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


def result_lines(
    scene: Scene, result: Result, width: int, names: int, *, in_flight: bool = False
) -> Lines:
    """Who, what, the chance, the outcome and each change. `names` is the first column's width."""
    palette, scenario = colours(), scene.scenario
    rolled = isinstance(result, ActionResolved)
    order = (
        Order(result.action, result.target) if isinstance(result, ActionResolved) else result.order
    )
    chance = f"{result.chance}%" if isinstance(result, ActionResolved) and result.chance else ""
    room = width - names - 6 - _OUTCOME
    title = min(room, 46, room - 46 if width >= _ONE_ROW else room)
    head = line(
        fitted(
            (scenario.name_of(result.actor), f"bold {actor_colour(scene, result.actor)}"), names
        ),
        fitted(order_title(scenario, result.actor, order), title if width >= _ONE_ROW else room),
        (f"{chance:>4}  ", palette.muted),
        fitted(("… under way", palette.accent) if in_flight else _outcome(scene, result), _OUTCOME),
    )
    if in_flight:
        return [head]
    notes: list[Text] = []
    if result.obstacle is not None:
        notes.append(line((explain(scenario, result.obstacle), palette.warning)))
    if rolled:
        changes = sorted(
            notable(getattr(result, "changes", ())), key=lambda c: c.kind == "escalation"
        )
        notes += [change_chip(scene, change) for change in changes]
    if width >= _ONE_ROW:
        return labelled(head, flowed(notes, width - head.cell_len) or [Text()], head.cell_len)
    return [head, *labelled("", flowed(notes, width - 2), 2)]


def _outcome(scene: Scene, result: Result) -> tuple[str, str]:
    palette = colours()
    if isinstance(result, SidePlanRejected):
        return "✗ Rejected", palette.warning
    if result.obstacle is not None:
        return "✗ Called off", palette.warning
    words = outcome_of(scene.scenario, result)
    if not result.success:
        return f"✗ {words}", palette.faint
    if result.severity is None:
        return f"✓ {words}", palette.text
    return f"✸ {words}", f"bold {palette.accent}"
