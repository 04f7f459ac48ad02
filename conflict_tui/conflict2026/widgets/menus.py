"""The rows of the planning lists: actions, targets, and the plan itself."""

from collections.abc import Iterator, Sequence
from typing import get_args

from rich.text import Text

from conflict_tui.conflict2026.play.order_facts import chance_range, targets_in_order
from conflict_tui.conflict2026.play.plan_preview import PlanPreview
from conflict_tui.conflict2026.rules.consequences import is_stocked
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.events import Obstacle
from conflict_tui.conflict2026.rules.obstacles import explain
from conflict_tui.conflict2026.rules.prospects import next_order
from conflict_tui.conflict2026.rules.tables import ENEMY, MAX_CONDITION, Category
from conflict_tui.conflict2026.text.counters import set_up_at, site_label
from conflict_tui.conflict2026.text.orders import (
    blow,
    is_populated,
    short_title,
    target_name,
    target_note,
)
from conflict_tui.conflict2026.text.outlook import site_tag
from conflict_tui.conflict2026.text.wording import amounts, gauge_name, span
from conflict_tui.conflict2026.widgets.lines import line
from conflict_tui.conflict2026.widgets.marks import chance_colour, pips
from conflict_tui.ui.look import colours
from conflict_tui.ui.widgets.chooser import Choice

_SITE_NAME, _LACK, _ROW = 13, 18, 34
"""Columns in a small window. What would be cut off is left to the card."""
_HEADINGS = {"strategic": "Other"}
"""What is strategic and no package gets no name of its own, as that one is a grade of hit."""


def action_order(plan: PlanPreview) -> list[str]:
    """By category, with building first, since every plan begins by weighing it."""
    groups = ("development", *get_args(Category), "packages")
    own = plan.scenario.lookups.actions[plan.side]
    return sorted(own, key=lambda key: groups.index(_group(plan, key)))


def _group(plan: PlanPreview, key: str) -> str:
    if key in plan.scenario.lookups.packages[plan.side]:
        return "packages"
    action = plan.scenario.actions[key]
    return "development" if action.target == "building" else action.category


def action_rows(plan: PlanPreview, *, show_all: bool) -> list[Choice]:
    scenario, spare = plan.scenario, plan.context.local.spare
    groups = dict(_foil_groups(plan))
    for key in action_order(plan):
        action, missing = scenario.actions[key], plan.missing(key)
        if missing and not show_all:
            continue
        if lacks := [each for each in missing if each.code != "plan_full"]:
            detail = _lack(plan, lacks)
        elif action.target == "building":
            detail = line("a building")
        else:
            cost = amounts(scenario, action.cost, short=True)
            chances = chance_range(plan, key)
            chance = line(_percent(*chances) if chances or not spare else "")
            detail = line(cost if len(action.name + cost) + len(chance) <= _ROW else "", chance)
        row = Choice(key, action.name, detail, enabled=not missing, keywords=_group(plan, key))
        heading = _HEADINGS.get(row.keywords, row.keywords.title())
        groups.setdefault("" if spare and not any(groups) else heading, []).append(row)
    return _under_headings(groups)


def _foil_groups(plan: PlanPreview) -> Iterator[tuple[str, list[Choice]]]:
    """Whole orders, target and all, that would stop a package of the enemy's."""
    for threat, foils in plan.suggested_foils():
        name = plan.scenario.name_of(threat.launch.order.action)
        rows = [
            Choice(
                foil.order,
                line((short_title(plan.scenario, plan.side, foil.order), colours().warning)),
                _percent(plan.before(0).odds(foil.order).chance),
            )
            for foil in foils
        ]
        verb = "May foil" if plan.board.initiative == threat.launch.side else "Foils"
        yield f"{verb if threat.launch.this_week else 'Delays'} {name}", rows


def target_rows(plan: PlanPreview, action: str, *, show_all: bool) -> list[Choice]:
    groups: dict[str, list[Choice]] = {}
    for target in targets_in_order(plan, action):
        if show_all or plan.can_aim(action, target):
            row = _target_row(plan, Order(action, target))
            groups.setdefault(_heading(plan, target or ""), []).append(row)
    rows = _under_headings(groups)
    return [*_site_columns(plan, rows), *rows]


def _site_columns(plan: PlanPreview, rows: list[Choice]) -> Iterator[Choice]:
    """The names of the columns, if these are sites."""
    struck = plan.scenario.lookups.targets[plan.side]
    sites = [plan.scenario.sites[row.value] for row in rows if row.value in struck]
    if sites:
        holds = " Holds" if any(site.holds for site in sites) else ""
        yield Choice("columns", f"  {'Site':<{_SITE_NAME}}{holds}", "Damage Odds", heading=True)


def plan_rows(plan: PlanPreview) -> list[Choice]:
    return [
        Choice(
            place,
            line((f"{place + 1} ", colours().muted), short_title(plan.scenario, plan.side, order)),
            _percent(plan.chances[place]),
        )
        for place, order in enumerate(plan.orders)
    ]


def _target_row(plan: PlanPreview, order: Order) -> Choice:
    scenario, palette, target = plan.scenario, colours(), order.target or ""
    name, nation = target_name(scenario, target), plan.nation
    label, grave = line(name), is_populated(scenario, target)
    note = target_note(scenario, plan.board, plan.side, order)
    if not plan.can_aim(order.action, target):
        lack = _lack(plan, plan.obstacles(order))
        return Choice(target, label, lack, enabled=False, keywords=note, name=name, grave=grave)
    if target in scenario.sites:
        if plan.board.condition(target) < MAX_CONDITION:
            short = "" if grave else scenario.sites[target].label
            label = line((short or name).ljust(_SITE_NAME), (" damaged", palette.warning))
        if is_stocked(plan.board, target) and (tag := site_tag(scenario, target)):
            # The name on the map leaves room for it.
            stops = order in plan.foiling and plan.foiling[order][1].enough
            held = (f"{'▲' * stops}{tag}", f"bold {palette.warning}" if stops else palette.info)
            short = "" if grave else scenario.sites[target].label
            note += " foil" if stops else ""
            label = line((short or name).ljust(_SITE_NAME), " ", held)
        if set_up := set_up_at(scenario, plan.board, target):
            # It takes the place of what the site holds, which the card gives.
            label = line(
                site_label(scenario, target).ljust(_SITE_NAME), " ", (set_up, palette.accent)
            )
        detail = line(blow(next_order(plan, order)), _percent(plan.odds(order).chance))
        note += f" {gauge_name(scenario, scenario.lookups.gauge[target])}"
    elif target in scenario.buildings:
        most = scenario.buildings[target].max_level
        level = pips(plan.next_level(target) - 1, most, palette.side(plan.side))
        detail = line(amounts(scenario, plan.cost(order), short=True), " ", level, " " * (3 - most))
    elif target in scenario.actors:
        detail = line(f"{nation.relations[target]:>2}")
        if target in nation.influence:
            rival = plan.board.nations[ENEMY[plan.side]].influence[target]
            detail = line((f"{nation.influence[target]}:{rival}    ", palette.info), detail)
    else:
        detail = line("the enemy")
    return Choice(target, label, detail, keywords=note, name=name, grave=grave)


def _heading(plan: PlanPreview, target: str) -> str:
    scenario, enemy = plan.scenario, ENEMY[plan.side]
    if target in scenario.actors:
        return "Influence you:them · relations"
    if (
        not (gauge := scenario.lookups.gauge.get(target))
        or target not in scenario.lookups.targets[plan.side]
    ):
        return ""
    if gauge in scenario.actors:
        return f"Hits {gauge_name(scenario, gauge)} ({plan.board.strengths[gauge]})"
    if not scenario.sides[enemy].indexes.get(gauge):
        return f"{gauge_name(scenario, gauge)}: political effect only"
    return f"Hits {gauge_name(scenario, gauge)} ({plan.board.nations[enemy].indexes[gauge]})"


def _under_headings(groups: dict[str, list[Choice]]) -> list[Choice]:
    rows: list[Choice] = []
    for heading, group in groups.items():
        rows += [Choice(heading, heading, heading=True)] if heading and group else []
        rows += group
    return rows


def _percent(*chances: int | None) -> Text:
    """One chance, or a range from the least to the most."""
    rolled = [chance for chance in chances if chance is not None]
    words = f"{span(rolled)}%" if rolled else "sure"
    return line((f" {words:>4}", chance_colour(min(rolled, default=None))))


def _lack(plan: PlanPreview, obstacles: Sequence[Obstacle]) -> Text:
    """The shortfall in brief. The card beside the list names everything in full."""
    short = {each.what: each.amount for each in obstacles if each.code == "resource"}
    first = next((each for each in obstacles if each.code != "resource"), None)
    if first is None:
        words = f"{amounts(plan.scenario, short, short=True)} short"
    elif first.code == "specialist":
        words = f"needs {plan.scenario.name_of(first.what)}"
    else:
        words = explain(plan.scenario, first)
    return line(words if len(words) <= _LACK else "not now" if first else "needs more stock")
