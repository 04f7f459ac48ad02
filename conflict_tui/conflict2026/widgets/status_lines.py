"""The lines that every step shows: the header, a summary of both cards, and the race to win."""

from rich.text import Text

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.rules.scenario import ENEMY, SIDES, Scenario
from conflict_tui.conflict2026.rules.steps import WEEK_STEPS, Step
from conflict_tui.conflict2026.rules.victory import closest_path, progress, readings
from conflict_tui.conflict2026.text.event_log import STEP_NAMES
from conflict_tui.conflict2026.text.wording import listed
from conflict_tui.conflict2026.widgets.lines import Lines, apart, fitted, line
from conflict_tui.conflict2026.widgets.marks import (
    arrow,
    health,
    heat,
    seat_name,
    shortened,
    side_name,
)
from conflict_tui.ui.look import colours
from conflict_tui.ui.widgets.meter import meter

_WIDE = 100
_NAME = 7
_LEAST_BAR = 3
_FAR_FROM_VICTORY = 0.6
"""Short of this share of a path, finishing it in one week takes a run of luck."""


def header(context: StepContext, width: int) -> Text:
    palette, board, step = colours(), context.board, context.page.step
    wide = width >= _WIDE
    left = line(
        ("CONFLICT 2026  " if wide else "", f"bold {palette.accent}"),
        (f"Week {board.week} · {STEP_NAMES[step]}  ", "bold"),
    )
    if step in WEEK_STEPS:
        done = WEEK_STEPS.index(step)
        left.append("●" * done, palette.muted)
        left.append("◉", palette.accent)
        left.append("○" * (len(WEEK_STEPS) - done - 1), palette.faint)
    if wide and board.initiative:
        left += line(("   Initiative ", palette.muted), side_name(context, board.initiative))
    most = context.scenario.rules.max_escalation
    colour = heat(board.escalation / most)
    right = line(
        ("Escalation ", palette.muted),
        meter(board.escalation, 16 if wide else 8, colour, most=most),
        (f" {board.escalation} ", f"bold {colour}"),
        arrow(context.moved["escalation", "", ""], 0, good=-1),
    )
    return apart(left, right, width)


def summary(context: StepContext, width: int) -> Lines:
    """Both cards in three lines."""
    palette, scenario = colours(), context.scenario
    store = 4 if width < _WIDE else 5
    column = min((width - _NAME - 1 - store * len(scenario.resources)) // len(scenario.indexes), 16)
    bar = column - 8 if column >= 11 else 0
    heads = line(" " * _NAME)
    for term in scenario.indexes.values():
        name = shortened(term.name, column - 1) if bar else term.short
        heads.append(name.ljust(column), palette.muted)
    heads.append("│", palette.line)
    heads.append(
        "".join(t.name[:3].rjust(store) for t in scenario.resources.values()), palette.muted
    )
    return [heads, *(_summary_row(context, side, column, bar, store) for side in SIDES)]


def summary_legend(scenario: Scenario) -> str:
    indexes = ", ".join(term.name for term in scenario.indexes.values())
    resources = ", ".join(term.name for term in scenario.resources.values())
    return (
        f"At the top, with yours lit, are each side's {indexes}; and its stock of {resources}. "
        "An arrow marks a change since the latest plans. "
        "Under them is each side's nearest victory."
    )


def _summary_row(context: StepContext, side: str, column: int, bar: int, store: int) -> Text:
    palette, nation = colours(), context.board.nations[side]
    row = fitted(side_name(context, side), _NAME)
    if side == context.you:
        row.stylize(f"reverse {palette.side(side)}", 0, _NAME - 1)
    for index, value in nation.indexes.items():
        if not context.scenario.sides[side].indexes.get(index):
            row.append("  ·".ljust(column), palette.faint)
            continue
        colour, delta = health(value, side), context.moved["indexes", side, index]
        sign, tone = arrow(delta, 0)
        # A long change pushes the figure to the left, and becomes a double arrow if that fails.
        places = min(4 if bar else 3, max(column - bar - len(sign) - 1, 0))
        cell = line(meter(value, bar, colour), (str(value).rjust(places), colour))
        cell.append(sign if cell.cell_len + len(sign) < column else sign[:1] * 2, tone)
        cell.truncate(column, pad=True)
        row.append(cell)
    row.append("│", palette.line)
    for amount in nation.stock.values():
        row.append(str(amount).rjust(store), palette.text if amount else palette.faint)
    return row


def race(context: StepContext, width: int) -> Lines:
    """Each side's nearest victory, and under it any warnings."""
    palette, half = colours(), (width - 3) // 2
    paths = {side: _nearest(context, side) for side in SIDES}
    joint = " is nearest to " if half > _WIDE // 2 else " "
    labels = {
        side: line(
            side_name(context, side),
            (joint if done else " has begun no path", palette.muted),
            name if done else "",
        )
        for side, (name, done) in paths.items()
    }
    lengths = [label.cell_len for label in labels.values()]
    # The halves are even unless a long name would then cost both of them their bars.
    even = half - max(lengths) - 6 > _LEAST_BAR
    spare = half - max(lengths) if even else (width - 3 - sum(lengths)) // 2
    bar, halves = min(spare - 6, 20), []
    for side, (_, done) in paths.items():
        colour = palette.side(side)
        share = line((f"{int(done * 100):>3}%", f"bold {colour}"))
        gauge = line(meter(done, bar, colour, most=1), " ", share) if bar > _LEAST_BAR else share
        halves.append(apart(labels[side], gauge, half if even else labels[side].cell_len + spare))
    return [line((" │ ", palette.line)).join(halves), *_warnings(context, width)]


def under_way(context: StepContext) -> bool:
    """Whether either side has made any progress."""
    return any(_nearest(context, side)[1] for side in SIDES)


def _nearest(context: StepContext, side: str) -> tuple[str, float]:
    if (key := closest_path(context.scenario, context.board, side)) is None:
        return "", 0
    return context.scenario.name_of(key), _progress(context, key)


def _progress(context: StepContext, key: str) -> float:
    path = context.scenario.paths[key]
    return progress(context.scenario, path, readings(context.board, path))


def _warnings(context: StepContext, width: int) -> Lines:
    palette, name = colours(), context.scenario.name_of
    lines = []
    for side, paths in context.threats.items():
        far = all(_progress(context, key) < _FAR_FROM_VICTORY for key in paths)
        how, style = (", at a stretch", palette.warning) if far else ("", f"reverse {palette.bad}")
        warning = f" ⚠ {name(side)} could win this week{how}: {listed(map(name, paths), 'or')}"
        lines.append(fitted((warning.ljust(width), f"bold {style}"), width))
    offering = [side for side in SIDES if context.board.nations[side].offers_ceasefire]
    if len(offering) == 1:
        offer = f"⚑ {name(offering[0])} offers a ceasefire. A matching offer would end the war."
        lines.append(line((offer, palette.info)))
    return lines


def readiness(context: StepContext) -> Text:
    """Whether a person elsewhere has made the decision that is being made here, or given up."""
    palette, outcome = colours(), context.snapshot.view.board.outcome
    resigned = outcome and outcome.winner and not outcome.path and ENEMY[outcome.winner]
    if resigned and resigned in context.remote and context.page.step is not Step.GAME_OVER:
        return line(seat_name(context, resigned), (" has resigned. n reads on to the end.", "bold"))
    if context.page.task != "decide" or context.page.step is Step.DRAFT or not context.remote:
        return Text()
    rival = context.remote[0]
    if rival in context.snapshot.awaited:
        doing = " is away" if rival in context.snapshot.away else " is deciding"
        return line(("○ ", palette.muted), seat_name(context, rival), (doing, palette.muted))
    return line(("✓ ", palette.good), seat_name(context, rival), (" is ready", palette.good))
