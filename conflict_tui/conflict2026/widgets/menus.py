"""The rows of the planning lists: actions, targets, and the plan itself."""

from collections.abc import Sequence
from typing import get_args

from rich.text import Text

from conflict_tui.conflict2026.rules.consequences import damages
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.events import Obstacle
from conflict_tui.conflict2026.rules.obstacles import explain
from conflict_tui.conflict2026.rules.odds import odds
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.scenario import ENEMY, MAX_CONDITION, Action, Category
from conflict_tui.conflict2026.text.orders import order_title, target_note
from conflict_tui.conflict2026.text.wording import amounts, gauge_name
from conflict_tui.conflict2026.widgets.lines import line
from conflict_tui.conflict2026.widgets.marks import chance_colour, pips
from conflict_tui.ui.look import colours
from conflict_tui.ui.widgets.chooser import Choice


def chance_of(builder: PlanBuilder, order: Order) -> int | None:
    return odds(builder.scenario, builder.board, builder.side, order).chance


def chance_range(builder: PlanBuilder, action: str) -> list[int]:
    """Every chance that the action has at some target, in order; none if it is certain."""
    sites = builder.scenario.sites
    alike = {
        (site.owner, site.profile) if (site := sites.get(target or "")) else None: target
        for target in builder.targets(action) or builder.candidates(action)
    }
    chances = {chance_of(builder, Order(action, target)) for target in alike.values()}
    return sorted(chance for chance in chances if chance is not None)


def targets_in_order(builder: PlanBuilder, action: str) -> list[str | None]:
    """Sites go by what a hit on them damages, the side's victory paths first."""
    scenario, gauge = builder.scenario, builder.scenario.lookups.gauge
    wanted = [
        c.what for p in scenario.paths.values() if p.side == builder.side for c in p.conditions
    ]
    rank = {what: place for place, what in enumerate(dict.fromkeys([*wanted, *gauge.values()]))}
    return sorted(builder.candidates(action), key=lambda t: rank.get(gauge.get(t or "", ""), -1))


def action_order(builder: PlanBuilder) -> list[str]:
    """By category, with building first, since every plan begins by weighing it."""
    actions, groups = builder.scenario.actions, ("development", *get_args(Category))
    own = builder.scenario.lookups.actions[builder.side]
    return sorted(own, key=lambda key: groups.index(_group(actions[key])))


def _group(action: Action) -> str:
    return "development" if action.target == "building" else action.category


def action_rows(builder: PlanBuilder, *, show_all: bool) -> list[Choice]:
    scenario = builder.scenario
    groups: dict[str, list[Choice]] = {}
    for key in action_order(builder):
        action, missing = scenario.actions[key], builder.missing(key)
        if missing and not show_all:
            continue
        if lacks := [each for each in missing if each.code != "plan_full"]:
            detail = _lack(builder, lacks)
        elif action.target == "building":
            detail = line("a building")
        else:
            cost = amounts(scenario, action.cost, short=True)
            detail = line(cost, _percent(*chance_range(builder, key)))
        row = Choice(key, action.name, detail, enabled=not missing, keywords=action.category)
        groups.setdefault(_group(action).title(), []).append(row)
    return _under_headings(groups)


def target_rows(builder: PlanBuilder, action: str, *, show_all: bool) -> list[Choice]:
    groups: dict[str, list[Choice]] = {}
    for target in targets_in_order(builder, action):
        if show_all or builder.can_aim(action, target):
            row = _target_row(builder, Order(action, target))
            groups.setdefault(_heading(builder, target or ""), []).append(row)
    return _under_headings(groups)


def plan_rows(builder: PlanBuilder) -> list[Choice]:
    return [
        Choice(
            place,
            line((f"{place + 1} ", colours().muted), _short_title(builder, order)),
            _percent(chance_of(builder, order)),
        )
        for place, order in enumerate(builder.orders)
    ]


def _short_title(builder: PlanBuilder, order: Order) -> str:
    """A site goes by its name on the map."""
    site = builder.scenario.sites.get(order.target or "")
    if site and site.label:
        return f"{builder.scenario.name_of(order.action)}: {site.label}"
    return order_title(builder.scenario, builder.side, order)


def _target_row(builder: PlanBuilder, order: Order) -> Choice:
    scenario, palette, target = builder.scenario, colours(), order.target or ""
    label, nation = line(scenario.name_of(target)), builder.nation
    note = target_note(scenario, builder.board, builder.side, order)
    if not builder.can_aim(order.action, target):
        return Choice(target, label, _lack(builder, builder.obstacles(order)), False, keywords=note)
    if target in scenario.sites:
        if (condition := builder.board.condition(target)) < MAX_CONDITION:
            label = line((f"{condition}% ", palette.warning), label)
        harm = [_span(damage.amounts) for damage in damages(scenario, builder.side, order)]
        detail = line(" ".join(harm), _percent(chance_of(builder, order)))
        note += f" {gauge_name(scenario, scenario.lookups.gauge[target])}"
    elif target in scenario.buildings:
        most = scenario.buildings[target].max_level
        level = pips(builder.next_level(target) - 1, most, palette.side(builder.side))
        detail = line(
            amounts(scenario, builder.cost(order), short=True), " ", level, " " * (3 - most)
        )
    elif target in scenario.actors:
        detail = line(f"{nation.relations[target]:>2}")
        if target in nation.influence:
            rival = builder.board.nations[ENEMY[builder.side]].influence[target]
            detail = line((f"{nation.influence[target]}:{rival}    ", palette.info), detail)
    else:
        detail = line("the enemy")
    return Choice(target, label, detail, keywords=note)


def _heading(builder: PlanBuilder, target: str) -> str:
    scenario, enemy = builder.scenario, ENEMY[builder.side]
    if target in scenario.actors:
        return "Influence you:them · relations"
    if not (gauge := scenario.lookups.gauge.get(target)):
        return ""
    if gauge in scenario.actors:
        return f"Hits {gauge_name(scenario, gauge)} ({builder.board.strengths[gauge]})"
    if not scenario.sides[enemy].indexes.get(gauge):
        return f"{gauge_name(scenario, gauge)}: political effect only"
    return f"Hits {gauge_name(scenario, gauge)} ({builder.board.nations[enemy].indexes[gauge]})"


def _under_headings(groups: dict[str, list[Choice]]) -> list[Choice]:
    rows: list[Choice] = []
    for heading, group in groups.items():
        rows += [Choice(heading, heading, heading=True)] if heading and group else []
        rows += group
    return rows


def _span(figures: Sequence[int]) -> str:
    least, most = min(figures), max(figures)
    return f"{least}–{most}" if least < most else str(most)


def _percent(*chances: int | None) -> Text:
    """One chance, or a range from the least to the most."""
    rolled = [chance for chance in chances if chance is not None]
    words = f"{_span(rolled)}%" if rolled else "sure"
    return line((f" {words:>4}", chance_colour(min(rolled, default=None))))


def _lack(builder: PlanBuilder, obstacles: Sequence[Obstacle]) -> Text:
    """The shortfall in brief. The card beside the list names everything in full."""
    short = {each.what: each.amount for each in obstacles if each.code == "resource"}
    if len(short) == len(obstacles):
        return line(f"needs {amounts(builder.scenario, short, short=True)}")
    first = next(each for each in obstacles if each.code != "resource")
    if first.code == "specialist":
        return line(f"needs {builder.scenario.name_of(first.what)}")
    return line(explain(builder.scenario, first))
