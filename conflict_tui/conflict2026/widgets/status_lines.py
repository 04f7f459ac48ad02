"""The lines that every step shows: the header, a summary of both cards, and the race to win."""

from collections.abc import Mapping

from attrs import evolve
from rich.text import Text

from conflict_tui.conflict2026.play import guide
from conflict_tui.conflict2026.play.briefing import headlines
from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.order_facts import request_answer
from conflict_tui.conflict2026.play.plan_preview import PlanPreview
from conflict_tui.conflict2026.play.preparation import paid_this_week
from conflict_tui.conflict2026.rules.events import WeekBegan
from conflict_tui.conflict2026.rules.steps import WEEK_STEPS, Step
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES
from conflict_tui.conflict2026.text.changes import describe_change, notable
from conflict_tui.conflict2026.text.outlook import band_name
from conflict_tui.conflict2026.text.wording import amounts, resource_sign, shortened
from conflict_tui.conflict2026.widgets.lines import Lines, fitted, justified, line
from conflict_tui.conflict2026.widgets.marks import (
    arrow,
    health,
    heat,
    keycap,
    seat_name,
    side_name,
)
from conflict_tui.conflict2026.widgets.sections import one_line
from conflict_tui.ui.look import colours
from conflict_tui.ui.widgets.charts import meter

_WIDE = 100
_NAME = 7
_LEAST_BAR = 3
_LEAST_COLUMN = 6
"""An index and its latest change need this much, to stay clear of the next."""


def header(context: StepContext, title: str, width: int) -> Text:
    palette, board, step = colours(), context.board, context.page.step
    wide = width >= _WIDE
    left = line(
        ("CONFLICT 2026  " if wide else "", f"bold {palette.accent}"),
        (f"Week {board.week} · {title}  ", "bold"),
    )
    if step in WEEK_STEPS and not context.local.spare:
        done = WEEK_STEPS.index(step)
        left.append("●" * done, palette.muted)
        left.append("◉", palette.accent)
        left.append("○" * (len(WEEK_STEPS) - done - 1), palette.faint)
    if spare := context.local.spare:
        name = (context.scenario.name, palette.muted)
        if not context.scenario.rules.escalation:
            return justified(left, name, width)
    if wide and board.initiative and not spare:
        left += line(("   Initiative ", palette.muted), side_name(context, board.initiative))
    most = context.scenario.rules.max_escalation
    colour = heat(board.escalation / most)
    band = band_name(context.scenario, board.escalation)
    figure = line(
        (f" {board.escalation} ", f"bold {colour}"),
        (f"{band} " if band else "", colour),
        arrow(context.moved["escalation", "", ""], 0, good=-1),
    )
    label = ("Escalation ", palette.muted)
    bar = min(16 if wide else 8, width - left.cell_len - figure.cell_len - 12)
    gauge = meter(board.escalation, bar, colour, most=most) if bar > _LEAST_BAR else ""
    return justified(
        left, line(label if gauge else (label[0].rstrip(), label[1]), gauge, figure), width
    )


def summary(context: StepContext, width: int, left: Mapping[str, int] | None = None) -> Lines:
    """Both cards in three lines, or in six if a scenario has too many figures for that.

    `left` is the stock that the player's plan would leave.
    """
    if context.local.spare or context.eases_in:
        return _in_words(context, left)
    scenario, store = context.scenario, 4 if width < _WIDE else 5
    stock = _stock_columns(context, store, left)
    column = min((width - _NAME - 1 - stock[0].cell_len) // len(scenario.indexes), 16)
    if column >= _LEAST_COLUMN:
        rows = zip(_names(context), _index_columns(context, column), stock, strict=True)
        return [line(name, indexes, ("│", colours().line), held) for name, indexes, held in rows]
    column = max(min((width - _NAME) // len(scenario.indexes), 16), _LEAST_COLUMN - 1)
    blocks = (
        _as_many_as_fit(_index_columns(context, column), column, width - _NAME),
        _as_many_as_fit(stock, store, width - _NAME),
    )
    return [line(*row) for block in blocks for row in zip(_names(context), block, strict=True)]


def _in_words(context: StepContext, left: Mapping[str, int] | None) -> Lines:
    """A line for each side, with only the figures that are in use."""
    lines, name = [], context.scenario.name_of
    for side, label in zip(SIDES, _names(context)[1:], strict=True):
        nation = context.board.nations[side]
        stock = left if left and side == context.you else nation.stock
        indexes, held = guide.in_use(context, side, stock)
        figures = [
            line(f"{name(key)} ", _index_cell(context, side, key, 18, 10)) for key in indexes
        ]
        figures += [
            line(f"{name(key)} ", (str(amount), f"bold {colours().accent}"), "   ")
            for key, amount in held.items()
        ]
        lines.append(line(label, " ", *figures))
    return lines


def _as_many_as_fit(rows: Lines, column: int, width: int) -> Lines:
    """Whole columns only, and the key that opens the cards, which have the rest."""
    if rows[0].cell_len <= width:
        return rows
    kept = (width - len(" c +99")) // column * column
    more = keycap("c", f"+{(rows[0].cell_len - kept) // column}")
    return [line(rows[0][:kept], " ", more), *(row[:kept] for row in rows[1:])]


def _names(context: StepContext) -> Lines:
    names = [line(" " * _NAME)]
    for side in SIDES:
        names.append(line(fitted(side_name(context, side), _NAME - 1), " "))
        if side == context.you:
            names[-1].stylize(f"reverse {colours().side(side)}", 0, _NAME - 1)
    return names


def _index_columns(context: StepContext, column: int) -> Lines:
    palette, bar = colours(), column - 8 if column >= 11 else 0
    heads = [
        fitted(
            (name if len(name) < column and bar else term.short[: column - 1], palette.muted),
            column,
        )
        for term in context.scenario.indexes.values()
        for name in [shortened(term.name, column - 1)]
    ]
    rows = [
        line(
            *(_index_cell(context, side, index, column, bar) for index in context.scenario.indexes)
        )
        for side in SIDES
    ]
    return [line(*heads), *rows]


def _index_cell(context: StepContext, side: str, index: str, column: int, bar: int) -> Text:
    if not context.scenario.sides[side].indexes.get(index):
        return line(("  ·".ljust(column), colours().faint))
    value = context.board.nations[side].indexes[index]
    colour, (sign, tone) = health(value, side), arrow(context.moved["indexes", side, index], 0)
    # A long change pushes the figure to the left, and becomes a double arrow if that fails.
    places = min(4 if bar else 3, max(column - bar - len(sign) - 1, 0))
    cell = line(meter(value, bar, colour), (str(value).rjust(places), colour))
    cell.append(sign if cell.cell_len + len(sign) < column else sign[:1] * 2, tone)
    cell.truncate(column - 1, pad=True)
    return line(cell, " ")


def _stock_columns(context: StepContext, store: int, left: Mapping[str, int] | None) -> Lines:
    palette, resources = colours(), context.scenario.resources
    heads = (
        fitted(resource_sign(term)[: store - 1].rjust(store), store) for term in resources.values()
    )
    rows = [line(*((head.plain, palette.muted) for head in heads))]
    for side in SIDES:
        rows.append(Text())
        for key, held in context.board.nations[side].stock.items():
            amount = left[key] if left and side == context.you else held
            figure = str(amount) if amount < 1000 else f"{min(amount // 1000, 99)}k"
            if amount != held:
                rows[-1].append(figure.rjust(store), f"bold {palette.accent}")
            else:
                rows[-1].append(figure.rjust(store), palette.text if amount else palette.faint)
    return rows


def headline_lines(context: StepContext, width: int, plan: PlanPreview | None = None) -> Lines:
    """A request has the plan's answer to it in place of its key."""
    answer = request_answer(plan) if plan else None
    return [
        one_line(
            context,
            evolve(entry, facts=(answer,)) if answer and entry.details else entry,
            width,
            "War plan" if entry.key == "w" else "More",
        )
        for entry in headlines(context, plan)
    ]


def income(context: StepContext, width: int) -> Lines:
    """What the player was paid as the week began. The first paper needs the line more."""
    if not context.you or context.board.week == 1:
        return []
    paid = paid_this_week(context, context.you)
    changes = (c for e in context.week_events if isinstance(e, WeekBegan) for c in e.changes)
    own = (c for c in changes if c.side == context.you and c.trait and c.kind == "counters")
    gains = (c for c in notable(context.scenario, own) if c.delta > 0)
    banked = "".join(f" · {describe_change(context.scenario, change)}" for change in gains)
    short = len(amounts(context.scenario, paid) + banked) > width - 8
    words = amounts(context.scenario, paid, short) if paid else "nothing"
    return [line(("Income ", colours().muted), (words, colours().good), (banked, colours().info))]


def readiness(context: StepContext) -> Text:
    """Whether a person elsewhere has made the decision that is being made here, or given up."""
    palette, outcome = colours(), context.snapshot.view.board.outcome
    resigned = outcome and outcome.winner and not outcome.path and ENEMY[outcome.winner]
    if resigned and resigned in context.remote and context.page.step is not Step.GAME_OVER:
        how = "lost on time" if outcome and outcome.on_time else "resigned"
        return line(seat_name(context, resigned), (f" has {how}. n reads on to the end.", "bold"))
    if context.page.task != "decide" or context.page.step is Step.DRAFT or not context.remote:
        return Text()
    rival = context.remote[0]
    if rival in context.snapshot.awaited:
        doing = " is away" if rival in context.snapshot.away else " is deciding"
        return line(("○ ", palette.muted), seat_name(context, rival), (doing, palette.muted))
    return line(("✓ ", palette.good), seat_name(context, rival), (" is ready", palette.good))
