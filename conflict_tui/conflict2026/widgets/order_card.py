"""The card that says what an order would cost and do."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from conflict_tui.conflict2026.play.plan_preview import PlanPreview
from conflict_tui.conflict2026.rules.consequences import damages
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.events import Obstacle
from conflict_tui.conflict2026.rules.obstacles import explain
from conflict_tui.conflict2026.text.holdings import (
    arena_reward,
    building_gives,
    building_needs,
    building_staff,
)
from conflict_tui.conflict2026.text.orders import (
    action_cost,
    action_facts,
    breaks_truce,
    odds_parts,
    target_note,
)
from conflict_tui.conflict2026.text.wording import Fact, amounts, capital, listed
from conflict_tui.conflict2026.widgets.lines import (
    Lines,
    aired,
    apart,
    flowed,
    labelled,
    line,
    rule,
    wrapped,
)
from conflict_tui.conflict2026.widgets.marks import chance_colour
from conflict_tui.conflict2026.widgets.menus import chance_range, targets_in_order
from conflict_tui.ui.look import colours
from conflict_tui.ui.widgets.meter import meter

_SHORT, _NARROW = 11, 44


def action_card(plan: PlanPreview, key: str, width: int, height: int) -> Lines:
    """Before a target is chosen, the chance is broken down for the first on the list."""
    scenario, action = plan.scenario, plan.scenario.actions[key]
    if len(candidates := plan.candidates(key)) == 1:
        return order_card(plan, Order(key, candidates[0]), width, height)
    if action.target == "building":
        return _building_list(plan, key, width, height)
    targets = targets_in_order(plan, key)
    first = next((target for target in targets if plan.can_aim(key, target)), None)
    example = Order(key, first or next(iter(targets), None))
    facts = [
        Fact("Cost", action_cost(scenario, action)),
        *action_facts(scenario, key, plan.side),
    ]
    chance = _chance(plan, example, width)
    if (chances := chance_range(plan, key))[1:]:
        span = (f"{chances[0]}–{chances[-1]}%", f"bold {chance_colour(chances[0])}")
        name = scenario.name_of(example.target or "")
        chance[:0] = wrapped(line(span, (f" by target. At {name}:", colours().muted)), width)
    return _card(plan, key, chance, plan.missing(key), facts, action.summary, width, height)


def order_card(plan: PlanPreview, order: Order, width: int, height: int) -> Lines:
    """`plan` is the plan up to this order."""
    scenario, target = plan.scenario, order.target or ""
    action = scenario.actions[order.action]
    facts, summary = [Fact("Cost", amounts(scenario, plan.cost(order)))], action.summary
    if target in scenario.buildings:
        building = scenario.buildings[target]
        level = min(plan.next_level(target), building.max_level)
        facts += [
            Fact("Builds", f"level {level} of {building.max_level}"),
            Fact("Needs", listed(building_needs(scenario, target))),
            Fact("A slot for", building_staff(scenario, target)),
            Fact("Gives", "; ".join(building_gives(scenario, target))),
            Fact("Leads to", listed(_successors(plan, target))),
        ]
        summary = building.summary
    else:
        own = action_facts(scenario, order.action, plan.side, order.target)
        note = [Fact("Target", target_note(scenario, plan.board, plan.side, order))]
        # The note says what the site holds now, which comes before the lesser figures.
        facts += [fact for fact in own if fact.label == "Damage"] + note
        facts += [fact for fact in own if fact.label not in ("Damage", "Site holds")]
        facts += _bands(plan, order) if height > _SHORT and width > _NARROW else ()
        if target in scenario.actors:
            facts.append(Fact("Its arena", arena_reward(scenario, target)))
    facts[:0] = plan.facts(order)
    chance, obstacles = _chance(plan, order, width), plan.obstacles(order)
    return _card(plan, order.action, chance, obstacles, facts, summary, width, height)


def _building_list(plan: PlanPreview, key: str, width: int, height: int) -> Lines:
    palette, scenario = colours(), plan.scenario
    rows = [rule("Open to you now", width, "next level")]
    for target in filter(None, plan.targets(key)):
        yields = f" +{amounts(scenario, scenario.buildings[target].produces, short=True)}"
        name = line(f"{scenario.name_of(target)} {plan.next_level(target)}", (yields, palette.good))
        rows.append(apart(name, amounts(scenario, plan.cost(Order(key, target)), True), width))
    about = wrapped((scenario.actions[key].summary, f"italic {palette.muted}"), width)
    lacks = _lacks(plan, plan.missing(key), width)
    return aired([about, lacks or rows], height)


def _lacks(plan: PlanPreview, obstacles: Sequence[Obstacle], width: int) -> Lines:
    name = plan.scenario.name_of
    short = [f"{o.amount} more {name(o.what)}" for o in obstacles if o.code == "resource"]
    reasons = [capital(explain(plan.scenario, o)) for o in obstacles if o.code != "resource"]
    reasons += [f"Needs {listed(short)}"] if short else []
    return flowed([(f"✗ {reason}", f"bold {colours().bad}") for reason in reasons], width, "  ")


def _bands(plan: PlanPreview, order: Order) -> Iterator[Fact]:
    """The damage at each severity, all equally likely."""
    for damage in damages(plan.scenario, plan.side, order):
        grades = zip(plan.scenario.rules.severities.values(), damage.amounts, strict=True)
        yield Fact("By severity", ", ".join(f"{grade.name} {n}" for grade, n in grades))


def _successors(plan: PlanPreview, key: str) -> list[str]:
    buildings = plan.scenario.buildings
    return [buildings[each].name for each in plan.nation.buildings if key in buildings[each].needs]


def _card(
    plan: PlanPreview,
    action: str,
    chance: Lines,
    obstacles: Sequence[Obstacle],
    facts: Sequence[Fact],
    summary: str,
    width: int,
    height: int,
) -> Lines:
    """Facts stand in a table if that fits, and else run on. The summary is the first to go."""
    palette, scenario = colours(), plan.scenario
    top = [_lacks(plan, obstacles, width), chance]
    offered = any(nation.offers_ceasefire for nation in plan.board.nations.values())
    if offered and (warning := breaks_truce(scenario.actions[action])):
        top[0] += wrapped((warning, palette.warning), width)
    told = [fact for fact in facts if fact.text]
    margin = max((len(fact.label) for fact in told), default=0) + 1
    table = [
        row
        for fact in told
        for row in labelled(
            (fact.label, palette.muted), wrapped(_figures(fact), width - margin), margin
        )
    ]
    room = height - sum(map(len, top))
    run_on = [line((f"{fact.label} ", palette.muted), _figures(fact)) for fact in told]
    if len(table) > room:
        table = flowed(run_on, width)
    if len(table) > room and len(chance) > 1:  # How the chance comes about can be scrolled to.
        return [*top[0], *flowed([chance[0].split(" ")[0], *run_on], width), *chance]
    about = wrapped((summary, f"italic {palette.muted}"), width)
    return aired([about if len(table) + len(about) <= room else [], *top, table], height)


def _figures(fact: Fact) -> tuple[str, str]:
    palette = colours()
    inks = {
        "Foils": f"bold {palette.warning}",
        "Exposure": palette.warning,
        "Price": f"bold {palette.bad}",
        "Request": palette.info,
        "Damage": f"bold {palette.accent}",
        "On success": palette.good,
        "Gives": palette.good,
        "On failure": palette.warning,
        "Political cost": palette.bad,
    }
    return fact.text, inks.get(fact.label, palette.text)


def _chance(plan: PlanPreview, order: Order, width: int) -> Lines:
    palette = colours()
    chances = plan.odds(order)
    if chances.chance is None:
        return [
            line(("Certain", f"bold {palette.good}"), (" unless foiled: no roll", palette.muted))
        ]
    colour = chance_colour(chances.chance)
    terms: list[Text] = []
    for name, points in odds_parts(plan.scenario, chances):
        sign = "−" if points < 0 else "+" if terms else "="
        ink = palette.bad if points < 0 else palette.good if terms else palette.text
        terms.append(line((f"{sign} {abs(points)} ", ink), (name, palette.muted)))
    figure = line((f"{chances.chance}%", f"bold {colour}"))
    if width < _NARROW:
        return flowed([figure, *terms], width, " ")
    bar = line(figure, " ", meter(chances.chance, min(width - 4, 40), colour))
    return [bar, *flowed(terms, width, " ")]
