"""What each view of a player card says."""

from collections.abc import Mapping

from rich.text import Text

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.pages import conditions, gauges
from conflict_tui.conflict2026.rules.arenas import controls
from conflict_tui.conflict2026.rules.income import income
from conflict_tui.conflict2026.rules.staffing import reserve, veterans_of
from conflict_tui.conflict2026.rules.tables import ENEMY, MAX_RELATIONS, Actor
from conflict_tui.conflict2026.text.wording import (
    amounts,
    counted,
    resource_sign,
    shortened,
    signed,
)
from conflict_tui.conflict2026.widgets.lines import (
    Lines,
    beside,
    fitted,
    justified,
    line,
    padded,
    rule,
    stacked,
    wrapped,
    wrapped_items,
)
from conflict_tui.conflict2026.widgets.marks import actor_colour, arrow, health, pips
from conflict_tui.conflict2026.widgets.sections import phrase
from conflict_tui.ui.look import colours
from conflict_tui.ui.widgets.charts import meter

_ROOM_FOR_FULL_NAMES = 44


def status(
    context: StepContext, side: str, width: int, height: int, left: Mapping[str, int] | None = None
) -> Lines:
    """`left` is the stock that a plan in the making would leave."""
    scenario, board = context.scenario, context.board
    level = len(gauges(scenario, board, ENEMY[side])) - len(gauges(scenario, board, side))
    figures = _meters(context, side, width) + [Text()] * level + _stock(context, side, width, left)
    states = wrapped_items(
        [phrase(context, each) for each in conditions(scenario, board, side)], width
    )
    idle = reserve_lines(context, side, width)
    if idle[1:] and len(figures + states + idle) > height:
        count = sum(map(reserve(board.nations[side]).__getitem__, scenario.specialists))
        idle = [line(("Reserve ", colours().muted), counted(count, "specialist"))]
    if council := ", ".join(map(scenario.name_of, veterans_of(scenario, board.nations[side]))):
        states += wrapped(line(("Council ", colours().muted), (council, colours().info)), width, 2)
    return stacked([figures, states + idle], height)


def _meters(context: StepContext, side: str, width: int) -> Lines:
    names = 23 if width >= _ROOM_FOR_FULL_NAMES else 12
    return [
        line(
            padded(shortened(context.scenario.name_of(key), names - 1), names),
            meter(value, width - names - 8, health(value, side)),
            (f"{value:>4} ", f"bold {health(value, side)}"),
            arrow(context.moved["indexes", side, key] or context.moved["strengths", "", key]),
        )
        for key, value in gauges(context.scenario, context.board, side).items()
    ]


def _stock(context: StepContext, side: str, width: int, left: Mapping[str, int] | None) -> Lines:
    palette, scenario = colours(), context.scenario
    stock, coming = context.board.nations[side].stock, income(scenario, context.board, side)
    lines = [rule("Stock", width, "next week")]
    for key, term in scenario.resources.items():
        mark = arrow(context.moved["stock", side, key], 4)
        if left is not None and left[key] != stock[key]:
            mark = (signed(left[key] - stock[key]).ljust(4), f"bold {palette.accent}")
        held = line(
            (f"{resource_sign(term):<3} ", f"bold {palette.muted}"),
            fitted(term.name, 12),
            (f" {stock[key]:>2} ", "bold" if stock[key] else palette.faint),
            mark,
        )
        if width >= _ROOM_FOR_FULL_NAMES:
            held.append("■" * min(stock[key], width - held.cell_len - 5), palette.side(side))
        gain = (f"+{coming[key]}", palette.good) if coming[key] else ("·", palette.faint)
        lines.append(justified(held, gain, width))
    return lines


def reserve_lines(context: StepContext, side: str, width: int) -> Lines:
    palette, name = colours(), context.scenario.name_of
    idle = [
        name(kind) if count == 1 else f"{name(kind)} ×{count}"
        for kind, count in reserve(context.board.nations[side]).items()
        if count and kind in context.scenario.specialists
    ]
    names = (", ".join(idle), palette.text) if idle else ("nobody", palette.faint)
    return wrapped(line(("Reserve ", palette.muted), names), width, 2)


def buildings(context: StepContext, side: str, width: int, height: int) -> Lines:
    """A pip for each slot, filled if it is staffed."""
    palette, nation = colours(), context.board.nations[side]
    built, unbuilt = [rule("Staffed slots", width, "yield")], [rule("Not built", width)]
    for key, level in nation.buildings.items():
        building, staff = context.scenario.buildings[key], len(nation.staffing.get(key, ()))
        if not level:
            unbuilt.append(line((building.name, palette.faint)))
            continue
        working = min(staff, nation.working_level(key))
        made = {resource: amount * working for resource, amount in building.produces.items()}
        gain = f"+{amounts(context.scenario, made, short=True)}" if any(made.values()) else ""
        new = arrow(1, 0)[1] if context.moved["buildings", side, key] else palette.text
        slots = fitted(pips(staff, level, palette.side(side)), max(level, 3))
        idled = nation.working_level(key) < level
        right = line(
            slots, (" idled", palette.bad) if idled else (f" {gain}".rjust(7), palette.good)
        )
        built.append(justified((building.name + "▲" * (new != palette.text), new), right, width))
    return stacked(
        [built, reserve_lines(context, side, width), unbuilt if unbuilt[1:] else []], height
    )


def relations(context: StepContext, side: str, width: int, height: int) -> Lines:
    """In two columns if one would not fit."""
    palette, actors = colours(), list(context.scenario.actors)
    key = [line(("★", palette.accent), (" controls its arena", palette.muted))]
    heading = [rule("Relations", width, f"0 to {MAX_RELATIONS}")]
    if height > len(actors) + 1:
        return stacked(
            [heading + [_relation(context, side, a, width) for a in actors], key], height
        )
    half, column = (len(actors) + 1) // 2, (width - 1) // 2
    rows = [_relation(context, side, actor, column) for actor in actors]
    return stacked([heading + beside([rows[:half], rows[half:]], column, " "), key], height)


def _relation(context: StepContext, side: str, actor: str, width: int) -> Text:
    palette, scenario = colours(), context.scenario
    value, neutral = context.board.nations[side].relations[actor], scenario.rules.neutral_relations
    colour = palette.good if value > neutral + 1 else palette.text
    colour = palette.bad if value < neutral - 1 else colour
    bar = MAX_RELATIONS if width >= 34 else 0
    sign, tone = arrow(context.moved["relations", side, actor])
    right = line(
        meter(value, bar, colour, most=MAX_RELATIONS),
        (f"{value:>{3 if bar else 2}}", f"bold {colour}"),
        (sign if bar else sign[0], tone),
    )
    star = "★" if controls(scenario, context.board, side, actor) else ""
    room = width - right.cell_len
    name = _actor_name(scenario.actors[actor], room - len(star))
    return line(
        fitted(line((name, actor_colour(context, actor)), (star, palette.accent)), room), right
    )


def _actor_name(actor: Actor, width: int) -> str:
    """Initials for one who goes by them, such as the United States, if the name is too long."""
    words = actor.name.split()
    if len(actor.name) > width and len(words) > 1 and actor.phrase and actor.name.istitle():
        return "".join(word[0] for word in words)
    return actor.name if len(actor.name) <= width else actor.name[: width - 1] + "…"
