"""How the game works, with the scenario's figures."""

from collections.abc import Iterator, Mapping

from conflict_tui.conflict2026.rules.effects import all_adjustments
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import (
    BUDGET,
    ECONOMY,
    MAX_RELATIONS,
    SIDES,
    Contest,
    Grade,
)
from conflict_tui.conflict2026.text.holdings import arena_reward, describe_path, specialist_uses
from conflict_tui.conflict2026.text.orders import describe_adjustments
from conflict_tui.conflict2026.text.reference.topic import page
from conflict_tui.conflict2026.text.wording import amounts, listed, signed
from conflict_tui.core.document import Bullets, Table, Topic

SECTION = "How it works"


def topics(scenario: Scenario) -> Iterator[Topic]:
    for topic in (
        _victory, _turn, _indexes, _resources, _initiative, _specialists, _buildings, _planning,
        _odds, _damage, _arenas, _side_actors, _crises, _ceasefire,
    ):  # fmt: skip
        yield topic(scenario)


def by_side(scenario: Scenario, values: Mapping[str, int], otherwise: int = 0) -> str:
    """One figure if the sides share it, else each side's."""
    each = {side: values.get(side, otherwise) for side in SIDES}
    if len(set(each.values())) == 1:
        return str(each[SIDES[0]])
    return listed(f"{value} for {scenario.name_of(side)}" for side, value in each.items())


def _grades(grades: Mapping[str, Grade]) -> str:
    return listed((f"{grade.name} ({grade.share}%)" for grade in grades.values()), "or")


def _victory(scenario: Scenario) -> Topic:
    rows = tuple(
        (path.name, scenario.name_of(path.side), describe_path(scenario, key))
        for key, path in scenario.paths.items()
    )
    return page(
        "victory", "Winning", SECTION,
        "Each side has its own paths to victory, and needs only one. They are checked at the end "
        "of every week, so a blow that is repaired before the check wins nothing. If both sides "
        "complete a path at the same check, the side with that week's initiative wins.",
        Table(("Path", "For", "Needs"), rows),
        terms=("win", "victory paths", "victory check"),
    )  # fmt: skip


def _turn(scenario: Scenario) -> Topic:
    rules = scenario.rules
    steps = (
        "News: the paper reports last week, and income and production arrive.",
        f"Bid: both sides secretly bid 0 to {rules.max_bid} {scenario.name_of(BUDGET)} for the "
        "initiative.",
        "Bid results: the bids are shown, and both are spent.",
        "Draft: the sides take turns to hire specialists until the market is empty.",
        "Assignment: specialists go to work in buildings, or stay in reserve; veterans are seated.",
        f"Planning: both sides secretly choose up to {rules.max_actions} actions.",
        "Results: the two plans are carried out.",
        "Side actors: other countries, organizations and armed groups act.",
        "Crisis: one roll decides whether something goes wrong.",
        "Victory check: drains and votes take effect; then somebody wins, the war ends in a "
        "ceasefire, or another week begins.",
    )
    return page(
        "turn", "The week", SECTION, "A turn is one week, in ten steps.", Bullets(steps),
        terms=("week", "steps", "news"),
    )  # fmt: skip


def _indexes(scenario: Scenario) -> Topic:
    def start(key: str) -> str:
        return by_side(scenario, {s: f.indexes.get(key, 0) for s, f in scenario.sides.items()})

    terms = scenario.indexes
    return page(
        "indexes", "Indexes", SECTION,
        "Indexes are the state of a nation, from 0 to 100. They decide the odds and the war, and "
        "never mend by themselves.",
        Bullets(tuple(f"{t.name} starts at {start(k)}. {t.summary}" for k, t in terms.items())),
        terms=(term.name for term in terms.values()),
    )  # fmt: skip


def _resources(scenario: Scenario) -> Topic:
    def start(key: str) -> str:
        return by_side(scenario, {s: f.stock.get(key, 0) for s, f in scenario.sides.items()})

    rules, terms = scenario.rules, scenario.resources
    lines = (f"{t.name} ({t.short}) starts at {start(k)}. {t.summary}" for k, t in terms.items())
    limits = dict.fromkeys(
        f"The exception is {trait.name}. {trait.summary}"
        for trait in scenario.traits.values()
        for trigger in trait.triggers
        for effect in trigger.effects
        if (trigger.when, effect.do) == ("week", "resource") and effect.plus < 0
    )
    return page(
        "resources", "Resources and income", SECTION,
        " ".join(["Resources are what actions cost. What you do not spend is kept.", *limits]),
        Bullets(tuple(lines)),
        f"Every week, the first included, brings {rules.base_income} {scenario.name_of(BUDGET)}, "
        f"and 1 more for each full {rules.economy_per_budget} of {scenario.name_of(ECONOMY)}. "
        "Everything else comes from staffed buildings and from arenas that you control. "
        "A blockade takes "
        f"{amounts(scenario, rules.blockade) if any(rules.blockade.values()) else 'nothing'} from "
        "each week's income.",
        terms=("income", "blockade", *(term.name for term in terms.values())),
    )  # fmt: skip


def _initiative(scenario: Scenario) -> Topic:
    rules = scenario.rules
    order = (
        "The two plans alternate, and its first action opens the week. Going first can stop "
        "an order before it runs; going second has the last word before the victory check."
    )
    return page(
        "initiative", "Initiative", SECTION,
        f"With the week's market on show, each side secretly bids 0 to {rules.max_bid} "
        f"{scenario.name_of(BUDGET)}. "
        "Both bids are spent, and the higher takes the initiative. A tie goes to "
        f"{scenario.name_of(rules.first_player)} in odd weeks and to the other side in even ones.",
        "The initiative picks first in the draft and wins if both sides complete a path at once. "
        + order,
        terms=("bid", "bidding"),
    )  # fmt: skip


def _specialists(scenario: Scenario) -> Topic:
    rules, lines = scenario.rules, []
    for kind, term in scenario.specialists.items():
        posts, errands = zip(*(specialist_uses(scenario, s, kind) for s in SIDES), strict=True)
        works, unlocks = (
            listed(dict.fromkeys(scenario.name_of(key) for keys in both for key in keys))
            for both in (posts, errands)
        )
        needed = f" Needed in reserve for {unlocks}." if unlocks else ""
        lines.append(f"{term.name}: staffs {works or 'no building'}.{needed}")
    extra = f", plus {rules.package_demand} a side" if rules.package_demand else ""
    return page(
        "specialists", "Specialists", SECTION,
        "Specialists are yours for good once drafted, and there are never enough. The weekly "
        f"market holds {rules.market_share}% of demand, and at least one. Demand is every slot "
        f"that a side's own people cannot fill{extra}. Kinds that fit empty slots are the "
        "likeliest to appear.",
        "A specialist in a building makes it produce from next week, and stays there until you "
        "move them. One left in reserve produces nothing, but can lead an action that needs their "
        "kind, one action a week.",
        Bullets(tuple(lines)),
        terms=(
            "draft", "market", "assignment", "reserve",
            *(term.name for term in scenario.specialists.values()),
        ),
    )  # fmt: skip


def _buildings(scenario: Scenario) -> Topic:
    def owned(side: str) -> str:
        levels = scenario.sides[side].buildings
        return listed(f"{scenario.name_of(key)} {level}" for key, level in levels.items() if level)

    return page(
        "buildings", "Development", SECTION,
        "A building has one slot for each level, and produces only for the slots that are "
        "staffed. Bonuses by level apply whether it is staffed or not. A level costs the "
        "building's price times that level, and its prerequisites must stand before the week's "
        "planning begins.",
        Bullets(tuple(f"{scenario.name_of(s)} starts with {owned(s) or 'none'}." for s in SIDES)),
        terms=("upgrade", "production", "slots"),
    )  # fmt: skip


def _planning(scenario: Scenario) -> Topic:
    rules = scenario.rules
    return page(
        "planning", "Planning", SECTION,
        f"You have {rules.action_points} action points a week, for at most "
        f"{rules.max_actions} actions. The whole plan must be affordable from what you hold now. "
        "Unless its page says otherwise, an action can be taken once a week for each target.",
        "The two plans are carried out an action at a time, by turns. Each is checked again and "
        "paid for when its turn comes; one that is no longer possible is called off, and costs "
        "nothing. Its chance is worked out at that moment too, so earlier actions can change it.",
        terms=("plan", "action points", "ap", "actions"),
    )  # fmt: skip


def _odds(scenario: Scenario) -> Topic:
    rules = scenario.rules

    def attack(contest: Contest) -> str:
        indexes = listed(map(scenario.name_of, contest.attack_indexes))
        mean = "the mean of " if len(contest.attack_indexes) > 1 else ""
        return f"{by_side(scenario, contest.attack)}, by {mean}{indexes}"

    def defense(contest: Contest) -> str:
        scale = f"by {scenario.name_of(contest.defense_index)}" if contest.defense_index else "flat"
        return f"{by_side(scenario, contest.defense)}, {scale}"

    rows = tuple((each.name, attack(each), defense(each)) for each in scenario.contests.values())
    return page(
        "odds", "Chance of success", SECTION,
        "An action's chance is its attack less the enemy's defense, and never below "
        f"{rules.min_chance}% or above {rules.max_chance}%. Each is the base figure of the "
        "action's contest, scaled by an index: at an index of 50, half of it counts.",
        "Buildings and controlled arenas add to the attack, and some buildings to the defense. "
        f"Staff add {rules.staff_bonus} each, up to {rules.max_staff_bonus}, if they work in a "
        f"building that makes something other than {scenario.name_of(BUDGET)} that the action "
        "costs.",
        Table(("Contest", "Attack", "Defense"), rows),
        terms=("chance", "success", "contests", "attack", "defense", "staff"),
    )  # fmt: skip


def _damage(scenario: Scenario) -> Topic:
    rules, kinds = scenario.rules, []
    price = scenario.name_of(rules.political_cost_index)
    for kind in scenario.site_kinds.values():
        exceptions = "".join(
            f" (in {scenario.name_of(side)}, {scenario.name_of(index)})"
            for side, index in kind.index_for.items()
        )
        cost = f", and costs the attacker {kind.political_cost} {price}" * bool(kind.political_cost)
        risk = f"; crisis risk +{kind.risk}%" if kind.risk else ""
        kinds.append(
            f"{kind.name}: damages {scenario.name_of(kind.index)}{exceptions}{cost}{risk}."
        )
    profiles = tuple(
        (profile.name, signed(profile.defense), f"{profile.damage_share}%")
        for profile in scenario.site_profiles.values()
    )
    return page(
        "damage", "Damage and sites", SECTION,
        "A success that does damage rolls its severity, each equally likely: "
        f"{_grades(rules.severities)} of the scalable part of its damage. Other effects are fixed.",
        "A strike damages an index through a site. You may strike the sites of the enemy and of "
        "actors on the enemy's side; neutral sites are nobody's target. The site's kind decides "
        "the index and the political cost, which is paid hit or miss. A strike on a third "
        f"country's soil costs at least {rules.foreign_soil_cost} {price}.",
        Bullets(tuple(kinds)),
        Table(("Profile", "Defense", "Damage"), profiles),
        f"A site loses {rules.site_wear} of its 100 condition for each point of damage, and mends "
        f"{rules.site_repair} a week. At 0 it cannot be struck.",
        terms=("severity", "strikes", "political cost", "condition", "hardened", "exposed"),
    )  # fmt: skip


def _arenas(scenario: Scenario) -> Topic:
    rules = scenario.rules
    rewards = (
        f"{scenario.name_of(a)}: {arena_reward(scenario, a)}." for a in scenario.lookups.arenas
    )
    return page(
        "arenas", "Arenas and relations", SECTION,
        "Some side actors are arenas, in which the sides compete for influence. An arena and its "
        f"reward are yours while your influence there is {rules.control_influence} or more, and "
        f"{rules.control_lead} or more above the enemy's.",
        Bullets(tuple(rewards)),
        f"Relations, from 0 to {MAX_RELATIONS}, are a separate matter: you have them with every "
        "side actor, and they bear on whom it helps and how well.",
        terms=("influence", "control", "relations"),
    )  # fmt: skip


def _side_actors(scenario: Scenario) -> Topic:
    rules, bands = scenario.rules, dict[int, list[int]]()
    for relations, modifier in enumerate(rules.coordination):
        bands.setdefault(modifier, []).append(relations)
    steps = listed(
        f"{signed(modifier) if modifier else 'nothing'} at {levels[0]}–{levels[-1]}"
        for modifier, levels in bands.items()
    )
    return page(
        "side_actors", "How side actors behave", SECTION,
        "A side actor acts if either plan named it or struck one of its sites, and otherwise "
        f"{rules.activation}% of the time. It takes one action and pays nothing. With one of the "
        f"main players' actions it does {rules.side_damage}% of the damage. Its strength stands "
        "in for every index.",
        Bullets(tuple(f"{role.name}: {role.summary}" for role in scenario.roles.values())),
        f"A proxy's chance depends on its patron's relations with it: {steps}. Staffed buildings "
        f"can add to that, up to +{rules.max_coordination} in all, and then also aim the proxies "
        "at the enemy's weakest index.",
        terms=("activation", "coordination", "proxies", *(r.name for r in scenario.roles.values())),
    )  # fmt: skip


def _crises(scenario: Scenario) -> Topic:
    rules, lines = scenario.rules, []
    for crisis in scenario.crises.values():
        losses = {**crisis.indexes, **crisis.stock}
        costs = [f"{amount} {scenario.name_of(key)}" for key, amount in losses.items()]
        if crisis.proxy_relations:
            costs.append(f"{crisis.proxy_relations} relations with a proxy that caused it")
        cause = f"{crisis.follows} risk" + ", after an attack that hit" * crisis.needs_hit
        lines.append(f"{crisis.name} follows {cause}. It costs {listed(costs) or 'nothing'}.")
    return page(
        "crises", "Escalation and crises", SECTION,
        f"Escalation starts at {rules.escalation} and runs to {rules.max_escalation}. Each week's "
        f"chance of a crisis is {rules.crisis_base}%, plus the risk of both sides' actions and "
        f"their allies', plus 1% for each full {rules.escalation_per_crisis_point} of escalation, "
        f"and at most {rules.max_crisis}%.",
        "A crisis is likelier to fall on the side that ran more risk, and takes after one of that "
        "side's risky actions. It does its harm at once, scaled by a grade, each equally likely: "
        f"{_grades(rules.crisis_grades)}.",
        Bullets(tuple(lines)),
        terms=("escalation", "crisis", "risk", *(each.name for each in scenario.crises.values())),
    )  # fmt: skip


def _ceasefire(scenario: Scenario) -> Topic:
    also = [a.name for a in scenario.actions.values() if a.breaks_ceasefire]
    breach = all_adjustments(scenario, scenario.rules.offer_breach, SIDES[0])
    price = describe_adjustments(scenario, breach, None)
    return page(
        "ceasefire", "Ceasefire", SECTION,
        "A successful offer stands until it is cancelled. If both sides' offers stand at a victory "
        "check and neither side has won, the war ends in a ceasefire, which the Service Record "
        "counts apart from victories and defeats.",
        "When either side succeeds with a Military or Intelligence action, both offers are off."
        + (f" The same goes for {listed(also)}." if also else "")
        + (f" To attack through an enemy's offer that stood when the plans were sealed costs, "
        f"once a week: {price}." if price else "")
        + " What side actors do leaves the offers standing.",
        terms=("peace", "truce"),
    )  # fmt: skip
