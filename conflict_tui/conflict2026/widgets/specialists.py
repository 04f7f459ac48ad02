"""The market: who is for hire, where each could work, and the order of the draft."""

from collections import Counter

from rich.text import Text

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.rules.staffing import reserve, vacancies
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES
from conflict_tui.conflict2026.text.holdings import specialist_uses
from conflict_tui.conflict2026.text.wording import amounts, listed
from conflict_tui.conflict2026.widgets.lines import (
    Lines,
    aired,
    apart,
    fitted,
    line,
    padded,
    rule,
    wrapped,
)
from conflict_tui.conflict2026.widgets.marks import pips, side_name
from conflict_tui.ui.look import colours


def counted_name(context: StepContext, kind: str, count: int) -> Text:
    more = f" ×{count}" if count > 1 else ""
    return line(context.scenario.name_of(kind), (more, colours().accent))


def open_slots(context: StepContext, side: str, kind: str) -> list[str]:
    """The vacancies for this kind that those in reserve would leave."""
    nation = context.board.nations[side]
    return vacancies(context.scenario, nation, nation.staffing, kind)[reserve(nation)[kind] :]


def prospect(context: StepContext, side: str, kind: str) -> Text:
    """In a word or two, what one more of this kind would do for a side."""
    palette, scenario = colours(), context.scenario
    if slots := open_slots(context, side, kind):
        best = max(
            (scenario.buildings[key].produces for key in slots), key=lambda y: sum(y.values())
        )
        return line((f"+{amounts(scenario, best)}", palette.good))
    return line(("no free slot", palette.muted))


def uses(context: StepContext, side: str, kind: str, width: int, height: int) -> Lines:
    """Where this kind could work, what it unlocks, and whether the other side wants it."""
    palette, scenario, nation = colours(), context.scenario, context.board.nations[side]
    buildings, actions = specialist_uses(scenario, side, kind)
    work = [rule("Could work in", width, "each week")]
    for key in buildings:
        building, level = scenario.buildings[key], nation.buildings[key]
        slots = pips(len(nation.staffing.get(key, ())), level, palette.side(side))
        name = line((f"{building.name} ", palette.text if level else palette.muted), slots)
        short = width < 52
        gain = f"+{amounts(scenario, building.produces, short)}"
        right = (gain, palette.good) if level else (f"not built · {gain}", palette.faint)
        work.append(apart(name, right, width))
    unlocks = [rule("Unlocks from reserve", width)]
    for key in actions:
        action = scenario.actions[key]
        cost = (amounts(scenario, action.cost, short=True), palette.muted)
        unlocks.append(apart((action.name, palette.info), cost, width))
        unlocks += wrapped((action.summary, palette.muted), width)
    if not actions:
        unlocks.append(line(("No action needs one.", palette.faint)))
    return aired([work, unlocks, _demand(context, side, kind, width)], height)


def _demand(context: StepContext, side: str, kind: str, width: int) -> Lines:
    scenario, nations, rival = context.scenario, context.board.nations, ENEMY[side]
    wants = [scenario.name_of(key) for key in specialist_uses(scenario, rival, kind)[1]]
    words = (
        f"You have {nations[side].specialists[kind] or 'none'}. "
        f"{scenario.name_of(rival)} has {nations[rival].specialists[kind] or 'none'}"
        + (f", and needs one for {listed(wants, 'or')}." if wants else ".")
    )
    return wrapped((words, colours().muted), width)


def draft_order(context: StepContext, width: int, height: int = 99) -> Lines:
    """The week's picks so far and those to come; if they do not all fit, those around the next."""
    palette, first = colours(), context.board.initiative or SIDES[0]
    picks = context.picks
    lines = []
    for place in range(len(picks) + len(context.board.market)):
        side = ENEMY[first] if place % 2 else first
        if place < len(picks):
            taken = (context.scenario.name_of(picks[place].specialist), palette.text)
        else:
            taken = ("◂ next", palette.accent) if place == len(picks) else ("·", palette.faint)
        number = (f"{place + 1:>2} ", palette.muted)
        lines.append(fitted(line(number, padded(side_name(context, side), 8), taken), width))
    first_shown = max(0, min(len(picks) + 2, len(lines)) - height)
    return lines[first_shown : first_shown + height]


def rosters(context: StepContext, width: int) -> Lines:
    """How many of each kind both sides have, and how many more they have slots for."""
    palette, scenario = colours(), context.scenario
    column = (width - 14) // 2
    lines = [line(" " * 14, *(padded(side_name(context, side), column) for side in SIDES))]
    for kind, term in scenario.specialists.items():
        row = padded((term.name, "bold" if kind in context.board.market else palette.muted), 14)
        for side in SIDES:
            held = context.board.nations[side].specialists[kind]
            wanted = len(open_slots(context, side, kind))
            row += fitted(pips(held, held + wanted, palette.side(side)), column)
        lines.append(row)
    return [*lines, Text(), line(("● hired   ○ a slot to fill", palette.faint))]


def market_lines(context: StepContext, width: int) -> Lines:
    """Who is on offer, each with what they would bring the player."""
    return [
        apart(
            counted_name(context, kind, n),
            prospect(context, context.you, kind) if context.you else "",
            width,
        )
        for kind, n in Counter(context.board.market).items()
    ]


def market_names(context: StepContext) -> Text:
    kinds = Counter(context.board.market).items()
    return line(", ").join(counted_name(context, kind, count) for kind, count in kinds)
