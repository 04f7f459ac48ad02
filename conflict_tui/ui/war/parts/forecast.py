"""What an order or a whole plan would do, told before it is given."""

from collections.abc import Sequence

from rich.text import Text

from conflict_tui.news.holdings import (
    arena_reward,
    building_gives,
    building_needs,
    building_staff,
)
from conflict_tui.news.orders import (
    action_cost,
    action_facts,
    breaks_truce,
    odds_parts,
    target_note,
)
from conflict_tui.news.wording import Fact, amounts, capital, gauge_name, listed, signed
from conflict_tui.rules.consequences import damages, risk
from conflict_tui.rules.crisis import crisis_chance
from conflict_tui.rules.decisions import Order
from conflict_tui.rules.events import Obstacle
from conflict_tui.rules.obstacles import explain
from conflict_tui.rules.odds import odds
from conflict_tui.rules.planning import Worksheet
from conflict_tui.ui.look import colours
from conflict_tui.ui.war.parts.lines import (
    Lines,
    aired,
    apart,
    flowed,
    labelled,
    line,
    rule,
    wrapped,
)
from conflict_tui.ui.war.parts.marks import chance_colour, keycap
from conflict_tui.ui.war.parts.menus import chance_of, typical_orders
from conflict_tui.ui.widgets.meter import meter

_LABELS = 15


def action_card(sheet: Worksheet, key: str, width: int, height: int) -> Lines:
    """Before a target is chosen, its chance is the best on offer."""
    scenario, action = sheet.scenario, sheet.scenario.actions[key]
    if len(candidates := sheet.candidates(key)) == 1:
        return order_card(sheet, Order(key, candidates[0]), width, height)
    best, *others = typical_orders(sheet, key)
    facts = [Fact("Cost", action_cost(scenario, action)), *action_facts(scenario, key, sheet.side)]
    if others and (least := chance_of(sheet, others[-1])) != chance_of(sheet, best):
        facts.insert(0, Fact("By target", f"{least}% to {chance_of(sheet, best)}%"))
    return _card(sheet, best, sheet.missing(key), facts, action.summary, width, height)


def order_card(sheet: Worksheet, order: Order, width: int, height: int) -> Lines:
    """`sheet` is the plan up to this order."""
    scenario, target = sheet.scenario, order.target or ""
    action = scenario.actions[order.action]
    facts, summary = [Fact("Cost", amounts(scenario, sheet.cost(order)))], action.summary
    if target in scenario.buildings:
        building = scenario.buildings[target]
        level = min(sheet.next_level(target), building.max_level)
        facts += [
            Fact("Builds", f"level {level} of {building.max_level}"),
            Fact("Needs", listed(building_needs(scenario, target))),
            Fact("Adds a slot for", building_staff(scenario, target)),
            Fact("Gives", "; ".join(building_gives(scenario, target))),
            Fact("Leads to", listed(_successors(sheet, target))),
        ]
        summary = building.summary
    else:
        facts += action_facts(scenario, order.action, sheet.side, order.target)
        facts.append(Fact("Target", target_note(scenario, sheet.board, sheet.side, order)))
        if target in scenario.actors:
            facts.append(Fact("Its arena", arena_reward(scenario, target)))
    return _card(sheet, order, sheet.obstacles(order), facts, summary, width, height)


def _successors(sheet: Worksheet, key: str) -> list[str]:
    buildings = sheet.scenario.buildings
    return [buildings[each].name for each in sheet.nation.buildings if key in buildings[each].needs]


def _card(
    sheet: Worksheet,
    order: Order,
    obstacles: Sequence[Obstacle],
    facts: Sequence[Fact],
    summary: str,
    width: int,
    height: int,
) -> Lines:
    """Facts stand in a table if that fits, and else run on. The summary is the first to go."""
    palette, scenario = colours(), sheet.scenario
    lacks = [(f"✗ {capital(explain(scenario, each))}", f"bold {palette.bad}") for each in obstacles]
    top = [flowed(lacks, width, "  "), _chance(sheet, order, width)]
    offered = any(nation.offers_ceasefire for nation in sheet.board.nations.values())
    if offered and (warning := breaks_truce(scenario.actions[order.action])):
        top[0] += wrapped((warning, palette.warning), width)
    told = [fact for fact in facts if fact.text]
    table = [
        row
        for fact in told
        for row in labelled(
            (fact.label, palette.muted), wrapped(_figures(fact), width - _LABELS - 1), _LABELS + 1
        )
    ]
    room = height - sum(map(len, top))
    if len(table) > room:
        table = flowed([line((f"{f.label} ", palette.muted), _figures(f)) for f in told], width)
    about = wrapped((summary, f"italic {palette.muted}"), width)
    return aired([about if len(table) + len(about) <= room else [], *top, table], height)


def _figures(fact: Fact) -> tuple[str, str]:
    palette = colours()
    inks = {
        "Damage": f"bold {palette.accent}",
        "On success": palette.good,
        "Gives": palette.good,
        "On failure": palette.warning,
        "Political cost": palette.bad,
    }
    return fact.text, inks.get(fact.label, palette.text)


def _chance(sheet: Worksheet, order: Order, width: int) -> Lines:
    palette = colours()
    chances = odds(sheet.scenario, sheet.board, sheet.side, order)
    if chances.chance is None:
        return [line(("Certain", f"bold {palette.good}"), (": nothing is rolled", palette.muted))]
    colour, terms = chance_colour(chances.chance), []
    for name, points in odds_parts(sheet.scenario, chances):
        sign = "−" if points < 0 else "+" if terms else "="
        ink = palette.bad if points < 0 else palette.good if terms else palette.text
        terms.append(line((f"{sign} {abs(points)} ", ink), (name, palette.muted)))
    figure = line((f"{chances.chance}%", f"bold {colour}"))
    if width < 44:
        return flowed([figure, *terms], width, " ")
    bar = line(figure, " ", meter(chances.chance, min(width - 4, 40), colour))
    return [bar, *flowed(terms, width, " ")]


def plan_totals(sheet: Worksheet, width: int) -> Lines:
    """What is left to spend, and what the plan does to escalation and the chance of a crisis."""
    palette, scenario, rules = colours(), sheet.scenario, sheet.scenario.rules
    left = Text(" ").join(
        line((f"{amount}{scenario.resources[key].short}", _ink(amount, sheet.nation.stock[key])))
        for key, amount in sheet.stock.items()
    )
    added = sum(risk(scenario, sheet.side, order) for order in sheet.orders)
    heat = sum(scenario.actions[order.action].escalation for order in sheet.orders)
    escalation = max(0, min(sheet.board.escalation + heat, rules.max_escalation))
    before = crisis_chance(scenario, sheet.board.escalation, 0)
    after = crisis_chance(scenario, escalation, added)
    danger = [
        line(
            ("Crisis risk ", palette.muted),
            (f"{before}→{after}%" if after != before else f"{after}%", _heat(after - before)),
        ),
        line(("Escalation ", palette.muted), (signed(heat), _heat(heat))),
    ]
    return [line(("Left ", palette.muted), left), *flowed(danger, width)]


def _ink(left: int, held: int) -> str:
    palette = colours()
    return f"bold {palette.accent}" if left != held else palette.text if left else palette.faint


def _heat(rise: int) -> str:
    palette = colours()
    return palette.warning if rise > 0 else palette.good if rise else palette.text


def plan_outlook(sheet: Worksheet, width: int, height: int) -> Lines:
    """For a plan to which nothing more can be added: the damage that it should do."""
    palette, scenario = colours(), sheet.scenario
    expected: dict[str, float] = {}
    most: dict[str, int] = {}
    for order in sheet.orders:
        chance = (chance_of(sheet, order) or 100) / 100
        for gauge, bands, _ in damages(scenario, sheet.side, order):
            expected[gauge] = expected.get(gauge, 0) + chance * sum(bands) / len(bands)
            most[gauge] = most.get(gauge, 0) + max(bands)
    harm = [
        apart(
            gauge_name(scenario, gauge),
            line(
                (f"{mean:.1f}", f"bold {palette.accent}"), (f" of {most[gauge]:>2}", palette.muted)
            ),
            width,
        )
        for gauge, mean in expected.items()
    ]
    done = "The plan is full." if not sheet.points else "Nothing more can be afforded."
    keys = [keycap("n", "submits it"), keycap("tab", "edits it"), keycap("u", "undoes")]
    blocks = [
        [line((done, "bold")), *flowed(keys, width)],
        [rule("Damage to expect", width, "at most"), *harm] if harm else [],
    ]
    return aired(blocks, height)
