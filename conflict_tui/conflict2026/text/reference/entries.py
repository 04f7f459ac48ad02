"""A page for each action, building, victory path, side actor and card, and the lists of sites."""

from collections.abc import Iterator, Mapping, Sequence

from conflict_tui.conflict2026.rules.consequences import own_consequences
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.effects import Adjustment, all_adjustments
from conflict_tui.conflict2026.rules.path_needs import level_cost
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.setup import set_up
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES, Action, Territory
from conflict_tui.conflict2026.rules.victory import advance
from conflict_tui.conflict2026.text import holdings
from conflict_tui.conflict2026.text.counters import traits_of
from conflict_tui.conflict2026.text.deal import card_in_full
from conflict_tui.conflict2026.text.orders import (
    action_cost,
    action_facts,
    action_kind,
    breaks_truce,
    describe_adjustments,
    site_holdings,
)
from conflict_tui.conflict2026.text.reference.guide import by_side, page
from conflict_tui.conflict2026.text.wording import Fact, amounts, gauge_name, in_sentence
from conflict_tui.core.document import Block, Bullets, Heading, Topic
from conflict_tui.core.wording import counted, listed

Successes = Mapping[str, list[Sequence[Adjustment]]]
"""By action, what its success does at each of its targets."""
_TARGETS = {"site": "a site", "own_site": "one of your sites", "building": "one of your buildings"}
_AIMS = {
    "closest_path": "a site on its side's nearest victory path",
    "most_escalatory": "of the sides that it may oppose, the one that escalated more this week",
    "least_supported": "the side that is lower in {index}",
}


def topics(scenario: Scenario) -> Iterator[Topic]:
    yield from (_action(scenario, key, action) for key, action in scenario.actions.items())
    successes = {side: _successes(scenario, side) for side in SIDES}
    yield from (_path(scenario, key, successes) for key in scenario.paths)
    yield from (_building(scenario, key) for key in scenario.buildings)
    yield from (_actor(scenario, key) for key in scenario.actors)
    yield from (_side_action(scenario, key, each) for key, each in scenario.side_actions.items())
    yield from (_sites(scenario, side) for side in SIDES)
    alignment = scenario.lookups.alignment
    if neutral := [scenario.name_of(site) for site in alignment if not alignment[site]]:
        text = f"These are on the map, and neither side may strike them: {listed(neutral)}."
        yield page("neutral_sites", "Neutral sites", "Sites", text, terms=neutral)


def deal_topics(scenario: Scenario) -> Iterator[Topic]:
    """What was dealt, or else the scenario's own cards."""
    if (deal := scenario.deal) is None:
        for key, card in (*scenario.circumstances.items(), *scenario.cabinets.items()):
            yield Topic(key, card.name, "Cards for the deal", (card_in_full(scenario, card),))
        return
    cards = (*deal.circumstances.values(), *deal.cabinets.values())
    blocks: list[Block] = [
        "Every figure on the other pages includes these changes.",
        Heading(3, "Circumstances"),
        Bullets(tuple(card_in_full(scenario, card) for card in deal.circumstances.values())),
    ]
    for side, cabinet in deal.cabinets.items():
        blocks += [
            Heading(3, f"{scenario.name_of(side)}'s cabinet"),
            card_in_full(scenario, cabinet),
        ]
    yield Topic("this_deal", "This deal", "This game", tuple(blocks), tuple(c.name for c in cards))


def _facts(*lines: Fact) -> Bullets:
    return Bullets(tuple(f"{line.label}: {line.text}." for line in lines if line.text))


def _only(scenario: Scenario, sides: tuple[str, ...]) -> Fact:
    return Fact("Only for", "" if len(sides) > 1 else listed(map(scenario.name_of, sides)))


def _action(scenario: Scenario, key: str, action: Action) -> Topic:
    side = action.sides[0] if len(action.sides) == 1 else None
    points = f", and {counted(action.points, 'action point')}" if action.points != 1 else ""
    details = _facts(
        _only(scenario, action.sides),
        Fact("Kind", action_kind(scenario, key)),
        Fact("Cost", action_cost(scenario, action) + points),
        Fact("Target", _target(scenario, key, action)),
        Fact("Chance", _chance(scenario, action)),
        *action_facts(scenario, key, side),
        Fact("Limit", "none; it can be repeated in a plan" if action.limit == "none" else ""),
    )
    summary = f"{action.summary} {breaks_truce(action)}".strip()
    return page(key, action.name, "Actions", summary, details)


def _target(scenario: Scenario, key: str, action: Action) -> str:
    if action.target not in ("actor", "actor_or_enemy"):
        kinds = listed((scenario.site_kinds[kind].name for kind in action.site_kinds), "or")
        return _TARGETS.get(action.target, "") + (f" ({kinds})" if kinds else "")
    wanted = action.partners
    if wanted.only or wanted.roles:
        partners = (p for side in action.sides for p in scenario.lookups.partners[side][key])
        whom = listed((in_sentence(scenario, each) for each in dict.fromkeys(partners)), "or")
    else:
        whom = "a country that trades with you" if wanted.trading else "a side actor"
        whom += " with an arena" if wanted.with_arena else ""
        whom += ", other than the enemy's armed groups" if wanted.on_speaking_terms else ""
    return f"the enemy, or {whom}" if action.target == "actor_or_enemy" else whom


def _chance(scenario: Scenario, action: Action) -> str:
    if not action.contest:
        return f"{action.chance}%" if action.chance else "certain"
    chance = f"the {scenario.contests[action.contest].name} contest"
    if action.contest_index:
        chance += f", with {scenario.name_of(action.contest_index)} on both sides"
    return f"{chance}, from a base attack of {action.base_attack}" if action.base_attack else chance


def _side_action(scenario: Scenario, key: str, action: Action) -> Topic:
    takers = [actor for actor, known in scenario.lookups.repertoire.items() if key in known]
    aim = _AIMS.get(action.aim, "").replace("{index}", scenario.name_of(action.aim_index))
    details = _facts(
        Fact("Taken by", listed(in_sentence(scenario, actor) for actor in takers)),
        Fact("Aimed at", aim),
        Fact("Chance", _chance(scenario, action)),
        *(action_facts(scenario, key, takers[0]) if takers else ()),
    )
    return page(key, action.name, "Side actors' actions", action.summary, details)


def _path(scenario: Scenario, key: str, successes: Mapping[str, Successes]) -> Topic:
    path = scenario.paths[key]

    def moving(side: str, way: int) -> list[str]:
        """The actions that move a condition toward its goal (`way` 1) or away from it (-1)."""
        return [
            scenario.name_of(action)
            for action, results in successes[side].items()
            if any(way * advance(path, goal, e) > 0 for e in results for goal in path.conditions)
        ]

    exposed = scenario.lookups.targets_by_gauge[path.side]
    sites = [s for c in path.conditions if c.way < 0 for s in exposed.get(c.what, ())]
    kinds = dict.fromkeys(scenario.site_kinds[scenario.sites[site].kind].name for site in sites)
    owners = dict.fromkeys(scenario.sites[site].owner for site in sites)
    where = "" if ENEMY[path.side] in owners else f" in {listed(map(scenario.name_of, owners))}"
    details = _facts(
        Fact("For", scenario.name_of(path.side)),
        Fact("Needs", holdings.describe_path(scenario, key)),
        Fact("Advanced by", listed(moving(path.side, 1))),
        Fact("Sites to strike", listed(kinds) + where if kinds else ""),
        Fact("Answered by", listed(moving(ENEMY[path.side], -1))),
    )
    how = " ".join(trait.summary for trait in traits_of(scenario, key))
    return page(key, path.name, "Victory paths", path.summary, how, details)


def _successes(scenario: Scenario, side: str) -> Successes:
    """Strikes are left out, since they are listed by site."""
    aims = PlanBuilder(scenario, set_up(scenario), side).candidates
    return {
        key: [own_consequences(scenario, side, Order(key, at)).success for at in aims(key)]
        for key in scenario.lookups.actions[side]
        if not scenario.actions[key].strikes
    }


def _building(scenario: Scenario, key: str) -> Topic:
    building = scenario.buildings[key]
    costs = (
        f"level {level}, {amounts(scenario, level_cost(scenario, key, level))}"
        for level in range(1, building.max_level + 1)
    )
    details = _facts(
        _only(scenario, building.sides),
        Fact("Cost", "; ".join(costs)),
        Fact("Needs", listed(holdings.building_needs(scenario, key))),
        Fact("Staff", holdings.building_staff(scenario, key)),
        Fact("Gives", "; ".join(holdings.building_gives(scenario, key))),
    )
    return page(key, building.name, "Buildings", building.summary, details)


def _actor(scenario: Scenario, key: str) -> Topic:
    actor, arena = scenario.actors[key], scenario.actors[key].arena
    repertoire: Mapping[str, int] = scenario.lookups.repertoire[key]
    actions = listed(scenario.action_of(key, each).name for each in repertoire)
    trades = [side for side in SIDES if actor.side in ("", side) or actor.trades_with_both]
    details = _facts(
        Fact("Side", scenario.name_of(actor.side) if actor.side else "neutral"),
        Fact("Role", scenario.roles[actor.role].name),
        Fact("Strength", str(actor.strength)),
        Fact("Relations", by_side(scenario, actor.relations, scenario.rules.neutral_relations)),
        Fact("Influence", by_side(scenario, arena.influence) if arena else ""),
        Fact("Control gives", holdings.arena_reward(scenario, key)),
        Fact(
            "Trades with", listed(map(scenario.name_of, trades if actor.kind == "country" else ()))
        ),
        Fact("Takes in turn" if actor.alternates else "Actions", actions),
        Fact("A strike on its sites", listed(_territory(scenario, actor.territory))),
    )
    return page(key, actor.name, "Side actors", details)


def _territory(scenario: Scenario, land: Territory) -> Iterator[str]:
    if land.damages:
        yield f"damages {gauge_name(scenario, land.damages)}"
    if land.damage_share != 100:
        yield f"does {land.damage_share}% of the damage"
    if land.defense_share != 100:
        yield f"meets {land.defense_share}% of the defense"
    if land.relations_cost:
        yield f"costs {land.relations_cost} relations"
    if land.city_relations_cost:
        yield f"costs {land.city_relations_cost} relations if it is a city"


def _sites(scenario: Scenario, side: str) -> Topic:
    def line(key: str) -> str:
        site = scenario.sites[key]
        notes = [scenario.site_profiles[site.profile].name.lower()]
        if site.owner in scenario.actors:
            notes.append(scenario.name_of(site.owner))
        on_hit = all_adjustments(scenario, site.on_hit, side, key)
        notes += [describe_adjustments(scenario, on_hit, side, key)] if on_hit else []
        notes += [f"holds {site_holdings(scenario, key)}"] if site.holds else []
        return f"{site.name} ({', '.join(notes)})"

    groups = scenario.lookups.targets_by_gauge[side]
    lines = (f"{gauge_name(scenario, g)}: {', '.join(map(line, s))}." for g, s in groups.items())
    return page(
        f"{side}_targets", f"Sites that {scenario.name_of(side)} can strike", "Sites",
        "By what a hit damages:", Bullets(tuple(lines)),
        terms=("sites", "targets", *map(scenario.name_of, scenario.lookups.targets[side])),
    )  # fmt: skip
