"""The building tree and the arenas."""

from rich.text import Text

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.rules.arenas import controller
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES
from conflict_tui.conflict2026.text.holdings import (
    arena_reward,
    building_cost,
    building_gives,
    building_staff,
)
from conflict_tui.conflict2026.text.wording import amounts, capital
from conflict_tui.conflict2026.widgets.lines import (
    Lines,
    aired,
    apart,
    fitted,
    flowed,
    labelled,
    line,
    padded,
    rule,
    wrapped,
)
from conflict_tui.conflict2026.widgets.marks import actor_colour, arrow, pips, side_name
from conflict_tui.ui.look import colours
from conflict_tui.ui.widgets.meter import meter


def tree(context: StepContext, side: str, width: int, height: int) -> Lines:
    """Each building hangs under the first one that it needs."""
    buildings, own = context.scenario.buildings, context.board.nations[side].buildings
    parent = {key: next((k for k in buildings[key].needs if k in own), None) for key in own}

    def branch(key: str, stem: str, under: str) -> Lines:
        children = [child for child in own if parent[child] == key]
        first, *rest = _upgrade(context, side, key, width - len(stem))
        trunk = under + ("│ " if children else "  ")
        lines = [line((stem, colours().line), first)]
        lines += [line((trunk, colours().line), row) for row in rest]
        for child in children:
            last = child == children[-1]
            lines += branch(
                child, under + ("└─" if last else "├─"), under + ("  " if last else "│ ")
            )
        return lines

    return aired([branch(key, "", "") for key in own if parent[key] is None], height)


def _upgrade(context: StepContext, side: str, key: str, width: int) -> Lines:
    palette, scenario, nation = colours(), context.scenario, context.board.nations[side]
    building, level = scenario.buildings[key], nation.buildings[key]
    title = line(
        (f"{building.name} ", "bold" if level else palette.muted),
        pips(level, building.max_level, palette.side(side)),
        " ",
        arrow(context.moved["buildings", side, key], 0),
    )
    price = line(("complete", palette.muted))
    if level < building.max_level:
        cost = building_cost(scenario, key, level + 1)
        affordable = all(nation.stock[resource] >= n for resource, n in cost.items())
        ink = palette.good if affordable else palette.warning
        price = line((f"level {level + 1}: ", palette.muted), (amounts(scenario, cost), ink))
    needs = [
        (f"needs {scenario.name_of(need)} {least}", palette.muted if met else palette.bad)
        for need, least in building.needs.items()
        for met in [nation.buildings.get(need, 0) >= least]
    ]
    staff = (building_staff(scenario, key), palette.info)
    gives = [(words, palette.muted) for words in building_gives(scenario, key)]
    return [apart(title, price, width), *flowed([*needs, staff, *gives], width - 2)]


def arenas(context: StepContext, width: int, height: int) -> Lines:
    palette, rules = colours(), context.scenario.rules
    terms = (
        f"Control takes {rules.control_influence} influence and a lead of {rules.control_lead}. "
        "Meetings, campaigns and trade earn influence."
    )
    bar = 5 if width < 110 else 12
    left, right = (side_name(context, side) for side in SIDES)
    heads = line(" " * 16, apart("", left, bar + 6), (" │ ", palette.line), fitted(right, bar + 7))
    rows = [
        labelled(
            line(_contest(context, arena, bar)),
            _reward(context, arena, width - heads.cell_len),
            heads.cell_len,
        )
        for arena in context.scenario.lookups.arenas
    ]
    top = line(heads, rule("Reward", width - heads.cell_len))
    return aired([wrapped((terms, palette.muted), width), [top], *rows], height)


def _contest(context: StepContext, arena: str, bar: int) -> Text:
    palette, scenario = colours(), context.scenario
    most = 2 * scenario.rules.control_influence
    cells = []
    for side in SIDES:
        influence = context.board.nations[side].influence[arena]
        ahead = influence > context.board.nations[ENEMY[side]].influence[arena]
        cells.append(
            line(
                meter(influence, bar, palette.side(side), most=most),
                (f"{influence:>3}", f"bold {palette.side(side)}" if ahead else palette.muted),
                arrow(context.moved["influence", side, arena]),
            )
        )
    name = padded((scenario.name_of(arena), actor_colour(context, arena)), 16)
    return line(name, cells[0], (" │ ", palette.line), cells[1])


def _reward(context: StepContext, arena: str, width: int) -> Lines:
    palette = colours()
    holder = controller(context.scenario, context.board, arena)
    reward = capital(arena_reward(context.scenario, arena))
    if holder is None:
        return wrapped((reward, palette.muted), width)
    return wrapped(line(("★ ", palette.accent), side_name(context, holder), f": {reward}"), width)
