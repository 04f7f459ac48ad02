"""The rows of the planning lists: the actions, and an action's targets."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, get_args

from conflict_tui.conflict2026.play.order_facts import chance_entry, chance_range
from conflict_tui.conflict2026.play.plan_preview import PlanPreview
from conflict_tui.conflict2026.play.sections import Entry
from conflict_tui.conflict2026.play.war_plan import package_of, plan_actions
from conflict_tui.conflict2026.rules.consequences import is_stocked
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.events import Obstacle
from conflict_tui.conflict2026.rules.obstacles import explain
from conflict_tui.conflict2026.rules.prospects import next_order, promise
from conflict_tui.conflict2026.rules.tables import ENEMY, MAX_CONDITION, Category
from conflict_tui.conflict2026.text.counters import set_up_at, shut_at, site_label
from conflict_tui.conflict2026.text.orders import (
    action_kind,
    blow,
    is_populated,
    order_title,
    short_title,
    site_holdings,
    target_name,
)
from conflict_tui.conflict2026.text.outlook import foil_effect, site_tag
from conflict_tui.conflict2026.text.wording import amounts, gauge_name, listed

_KINDS = ("Development", *map(str.title, get_args(Category)), "Other", "Package")
_TAUGHT = {"Military": 2, "Recovery": 2, "Development": 3, "Economic": 3}
"""The week from which a guided war lists each kind of action. The rest come in the fourth."""


class Row(NamedTuple):
    value: str | Order
    """An action, a target, or a whole order that would foil a package."""
    name: Entry
    figures: Sequence[Entry]
    """A screen has room only for one of the `short` wordings of each. The card has the rest."""
    enabled: bool = True


Menu = Mapping[str, list[Row]]
"""By heading."""


def action_groups(plan: PlanPreview) -> dict[str, list[str]]:
    """The war plan's first, and the rest by kind. A small war's are too few to need headings."""
    scenario, context = plan.scenario, plan.context
    own = scenario.lookups.actions[plan.side]
    if context.local.spare:
        return {"": [key for key in own if not _is_to_come(plan, key)]}
    package, first = package_of(context, plan.side), plan_actions(context)
    groups = {f"Toward {scenario.name_of(package)}": first} if package else {}
    for key in sorted(own, key=lambda key: _KINDS.index(action_kind(scenario, key))):
        if key not in first:
            groups.setdefault(action_kind(scenario, key), []).append(key)
    return groups


def _is_to_come(plan: PlanPreview, action: str) -> bool:
    waits = plan.scenario.actions[action].needs.only_if
    return any(each.what == "week" and plan.board.week <= each.over for each in waits)


def action_menu(plan: PlanPreview, *, show_all: bool) -> Menu:
    """A small war always shows all, unless nothing can be added."""
    show_all |= plan.context.local.spare and bool(plan.legal_orders())
    menu = {
        heading: [_action_row(plan, key) for key in keys if show_all or not plan.missing(key)]
        for heading, keys in action_groups(plan).items()
    }
    if plan.context.has_a_guide and not show_all:
        week = plan.board.week
        menu = {k: rows for k, rows in menu.items() if k not in _KINDS or _TAUGHT.get(k, 4) <= week}
    if foils := dict(_foils(plan)):
        menu = foils | {heading or "All actions": rows for heading, rows in menu.items()}
    return {heading: rows for heading, rows in menu.items() if rows}


def _action_row(plan: PlanPreview, key: str) -> Row:
    action, missing = plan.scenario.actions[key], plan.missing(key)
    if lacks := [each for each in missing if each.code != "plan_full"]:
        figures = [_lack(plan, lacks)]
    elif action.target == "building":
        figures = [Entry("a building")]
    else:
        figures = [_cost(plan, action.cost), chance_entry(chance_range(plan, key))]
    return Row(key, Entry(action.name), figures, not missing)


def _foils(plan: PlanPreview) -> Iterator[tuple[str, list[Row]]]:
    """Whole orders, target and all, that would stop a package of the enemy's."""
    scenario, side = plan.scenario, plan.side
    for threat, foils in plan.suggested_foils():
        rows = []
        for foil in foils:
            short = (short_title(scenario, side, foil.order),)
            name = Entry(order_title(scenario, side, foil.order), tone="warning", short=short)
            takes = Entry(foil_effect(scenario, foil), short=("",))
            rows.append(Row(foil.order, name, [takes, chance_entry([foil.chance])]))
        verb = "May foil" if plan.board.initiative == threat.launch.side else "Foils"
        package = scenario.name_of(threat.launch.order.action)
        yield f"{verb if threat.launch.this_week else 'Delays'} {package}", rows


def target_menu(plan: PlanPreview, action: str) -> Menu:
    """All of them. Sites go by what a hit damages, the side's paths first; a raid's, best first."""
    scenario, gauge, start = plan.scenario, plan.scenario.lookups.gauge, plan.before(0)
    wanted = [c.what for p in scenario.paths.values() if p.side == plan.side for c in p.conditions]
    rank = {what: place for place, what in enumerate(dict.fromkeys([*wanted, *gauge.values()]))}
    orders = [Order(action, target) for target in plan.candidates(action)]
    if scenario.actions[action].site_kinds:
        orders.sort(key=lambda order: promise(start, order), reverse=True)
    menu: dict[str, list[Row]] = {}
    for order in sorted(orders, key=lambda o: rank.get(gauge.get(o.target or "", ""), -1)):
        menu.setdefault(_heading(plan, order.target or ""), []).append(_target_row(plan, order))
    return menu


def _target_row(plan: PlanPreview, order: Order) -> Row:
    scenario, target, nation = plan.scenario, order.target or "", plan.nation
    name, figures = Entry(target_name(scenario, target)), [Entry("the enemy")]
    if target in scenario.sites and not is_populated(scenario, target):
        name = Entry(name.heading, short=(name.heading, site_label(scenario, target)))
    if not plan.can_aim(order.action, order.target):
        return Row(target, name, [_lack(plan, plan.obstacles(order))], enabled=False)
    if target in scenario.sites:
        damage = blow(next_order(plan, order))
        figures = [_site_state(plan, order), Entry(damage and f"{damage} damage", short=(damage,))]
    elif building := scenario.buildings.get(target):
        level, most = plan.next_level(target), building.max_level
        pips = ("●" * (level - 1)).ljust(most, "○").ljust(3)
        figures = [_cost(plan, plan.cost(order)), Entry(f"to level {level}", short=(pips,))]
    elif target in scenario.actors:
        relations = nation.relations[target]
        figures = [Entry(f"relations {relations}", short=(f"{relations:>4}",))]
        if (own := nation.influence.get(target)) is not None:
            rival = plan.board.nations[ENEMY[plan.side]].influence[target]
            lead = f"{own} to {rival}"
            figures.insert(0, Entry(f"influence {lead}", tone="info", short=(lead,)))
    chance = plan.odds(order).chance
    return Row(target, name, [*figures, chance_entry([chance] if chance else [])])


def _site_state(plan: PlanPreview, order: Order) -> Entry:
    """What is set up there, or else what a hit would take."""
    scenario, site = plan.scenario, order.target or ""
    if set_up := set_up_at(scenario, plan.board, site):
        return Entry(set_up, tone="accent")
    if shut := listed(shut_at(scenario, site, order.action)):
        return Entry(f"shuts {shut}", tone="info", short=(f"shuts {shut}", ""))
    if is_stocked(plan.board, site) and (held := site_holdings(scenario, site)):
        stops = order in plan.foiling and plan.foiling[order][1].enough
        short = tuple("▲" * stops + words for words in (held, site_tag(scenario, site)))
        return Entry(f"holds {held}", tone="warning" if stops else "info", short=short)
    return Entry("damaged" * (plan.board.condition(site) < MAX_CONDITION), tone="warning")


def _heading(plan: PlanPreview, target: str) -> str:
    scenario, enemy = plan.scenario, ENEMY[plan.side]
    if target in scenario.actors:
        return "Side actors"
    if target not in scenario.lookups.targets[plan.side]:
        return ""
    name = gauge_name(scenario, gauge := scenario.lookups.gauge[target])
    if gauge not in scenario.actors and not scenario.sides[enemy].indexes.get(gauge):
        return f"{name}: political effect only"
    left = {**plan.board.strengths, **plan.board.nations[enemy].indexes}[gauge]
    return f"Hits {name} ({left})"


def _cost(plan: PlanPreview, cost: Mapping[str, int]) -> Entry:
    words = amounts(plan.scenario, cost)
    return Entry(words, short=(words, amounts(plan.scenario, cost, short=True), ""))


def _lack(plan: PlanPreview, obstacles: Sequence[Obstacle]) -> Entry:
    scenario = plan.scenario
    words = "; ".join(explain(scenario, each).removeprefix("is ") for each in obstacles)
    stock = {each.what: each.amount for each in obstacles if each.code == "resource"}
    short = [f"{amounts(scenario, stock, signs)} short" for signs in (False, True)]
    if first := next((each for each in obstacles if each.code != "resource"), None):
        leader = f"needs {scenario.name_of(first.what)}"
        short = [leader if first.code == "specialist" else explain(scenario, first)]
    return Entry(words, short=(*short, "not now"))
