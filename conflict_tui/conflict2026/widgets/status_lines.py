"""The lines that every step shows: the header, and a summary of both cards."""

from collections.abc import Sequence
from functools import lru_cache

from rich.text import Text

from conflict_tui.conflict2026.play import cards
from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.sections import Entry
from conflict_tui.conflict2026.rules.steps import WEEK_STEPS, Step
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.text.outlook import band_name
from conflict_tui.conflict2026.text.wording import resource_sign, shortened
from conflict_tui.conflict2026.widgets.lines import Lines, fitted, justified, line
from conflict_tui.conflict2026.widgets.marks import arrow
from conflict_tui.conflict2026.widgets.sections import entry_lines, figure, ink, phrase
from conflict_tui.ui.look import colours
from conflict_tui.ui.look.palettes import Palette

_WIDE = 100
_NAME = 6
_LEAST_BAR = 3
_HEAT = ("good", "accent", "warning", "bad")
_LEAST_COLUMN, _LEAST_CELL = 5, 2
"""Room for an index with its latest change, and for a stock, so that the columns stay put."""
_Column = tuple[str, list[Entry | None]]


def header(context: StepContext, title: str, width: int) -> Text:
    palette, board, step = colours(), context.board, context.page.step
    wide = width >= _WIDE
    left = line(
        ("CONFLICT 2026  " if wide else "", f"bold {palette.accent}"),
        (f"Week {board.week} · {title}  ", "bold"),
    )
    if context.local.spare and not context.scenario.rules.escalation:
        return justified(left, (context.scenario.name, palette.muted), width)
    if step in WEEK_STEPS and not context.local.spare:
        done, rest = WEEK_STEPS.index(step), WEEK_STEPS[::-1].index(step)
        left += line(
            ("●" * done, palette.muted), ("◉", palette.accent), ("○" * rest, palette.faint)
        )
        if wide and board.initiative:
            left += line(("   Initiative ", palette.muted), phrase(context.who(board.initiative)))
    share = board.escalation / context.scenario.rules.max_escalation
    words = f"{board.escalation} {band_name(context.scenario, board.escalation)}".strip()
    heat = Entry("", tone=_HEAT[min(int(share * 5), 3)], note=words, share=share)
    moved = line(" ", arrow(context.moved["escalation", "", ""], 0, good=-1))
    bar = min(16 if wide else 8, width - left.cell_len - len(words) - moved.cell_len - 13)
    right = line(("Escalation ", palette.muted), figure(heat, bar * (bar > _LEAST_BAR)), moved)
    return justified(left, right, width)


def summary(context: StepContext, width: int, left: cards.Stock | None = None) -> Lines:
    """Both cards as a table, or in words in a guided war and where a table would not fit.

    Short of room, a step has only the half that bears on it, under whole words. Planning needs
    both halves, and has them under signs. `left` is the stock that the player's plan would leave.
    """
    scenario = context.scenario
    gauges = [cards.gauges(context, side) for side in SIDES]
    stocks = [cards.stock(context, side, left) for side in SIDES]
    indexes = [(term, [own.get(key) for own in gauges]) for key, term in scenario.indexes.items()]
    stock = [(term, [own.get(key) for own in stocks]) for key, term in scenario.resources.items()]
    named = [[(shortened(term.name), cells) for term, cells in half] for half in (indexes, stock)]
    signed = [
        [(term.short.ljust(_LEAST_COLUMN), cells) for term, cells in indexes],
        [(resource_sign(term), cells) for term, cells in stock],
    ]
    planning = context.page.step is Step.PLAN
    fewer = [named[0], signed[1]] if planning else [named[context.before_the_plans]]
    for halves in () if context.guided else (named, fewer, signed):
        if rows := _table(context, halves, width):
            return rows
    return [row for each in cards.in_brief(context, left) for row in entry_lines(each, width)]


def _table(context: StepContext, halves: Sequence[Sequence[_Column]], width: int) -> Lines:
    """Nothing if it would be too wide."""
    names = [line(" " * _NAME)]
    for side in SIDES:
        style = f"bold {'reverse ' * (side == context.you)}{ink(side)}"
        names.append(fitted((context.scenario.name_of(side), style), _NAME))
    columns = [names]
    for half in halves:
        columns += [[line((" │", colours().line))] * len(names)] * (half is not halves[0])
        columns += (_column(head, tuple(entries), colours()) for head, entries in half)
    fits = sum(column[0].cell_len for column in columns) <= width
    return [line(*row) for row in zip(*columns, strict=True)] if fits else []


@lru_cache(maxsize=64)
def _column(head: str, entries: tuple[Entry | None, ...], palette: Palette) -> Lines:
    """Cached, since most figures are the same from one step to the next."""
    cells = [line((head, palette.muted)), *map(_cell, entries)]
    width = max(_LEAST_CELL, *(cell.cell_len for cell in cells))
    return [line(" ", fitted(cell, width)) for cell in cells]


def _cell(entry: Entry | None) -> Text:
    return figure(entry) if entry else line(("·", colours().faint))
