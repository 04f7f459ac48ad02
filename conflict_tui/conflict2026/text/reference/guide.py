"""How the game works: the prose of `guide.md` and `sources.md`, with a scenario's figures.

A page there has its title, then its id in brackets with the terms that it explains, and then its
paragraphs and lists. A name in braces is one of `_phrases`, or by itself one of `_lists`.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from conflict_tui.conflict2026.rules import tables as t
from conflict_tui.conflict2026.rules.effects import all_adjustments
from conflict_tui.conflict2026.rules.escalation import entry_price
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.text.counters import counter_terms
from conflict_tui.conflict2026.text.holdings import arena_reward, describe_path, specialist_uses
from conflict_tui.conflict2026.text.orders import describe_adjustments
from conflict_tui.conflict2026.text.wording import amounts, counted, in_sentence, listed, signed
from conflict_tui.core.document import Block, Bullets, Table, Topic


def written_pages(scenario: Scenario, file: str, section: str) -> Iterator[Topic]:
    """A scenario that does not use one of the optional rules has no page on it."""
    phrases, lists = _phrases(scenario), _lists(scenario)
    used = {
        "preemption": any(site.holds for site in scenario.sites.values()),
        "traits": scenario.traits or scenario.counters,
        "veterans": scenario.veterans,
        "bands": scenario.bands,
        "requests": scenario.requests and scenario.rules.request_chance,
    }

    def block(text: str) -> Block:
        items = [" ".join(each.split()) for each in re.split(r"(?m)^- ", text)]
        if not items[0]:
            return Bullets(tuple(each.format_map(phrases) for each in items[1:]))
        return lists[text[1:-1]] if text[1:-1] in lists else items[0].format_map(phrases)

    def terms(word: str) -> Iterable[str]:
        entries = getattr(scenario, word[1:-1]).values() if word[0] == "{" else None
        return [word] if entries is None else (e.name for e in entries if getattr(e, "path", True))

    for text in re.split(r"(?m)^# ", Path(__file__).with_name(file).read_text("utf-8"))[1:]:
        title, head, *paragraphs = text.strip().split("\n\n")
        key, _, words = head[1:].partition("]")
        if used.get(key, True):
            named = (each for word in words.split(",") if word for each in terms(word.strip()))
            yield page(key, title, section, *map(block, paragraphs), terms=named)


def page(key: str, title: str, section: str, *blocks: Block, terms: Iterable[str] = ()) -> Topic:
    """Leaves out the blocks that a scenario gives nothing to say."""
    filled = (b for b in blocks if getattr(b, "rows", getattr(b, "items", b)))
    return Topic(key, title, section, tuple(filled), tuple(terms))


def by_side(scenario: Scenario, values: Mapping[str, int], otherwise: int = 0) -> str:
    """One figure if the sides share it, else each side's."""
    each = {side: values.get(side, otherwise) for side in SIDES}
    if len(set(each.values())) == 1:
        return str(each[SIDES[0]])
    return listed(f"{value} for {scenario.name_of(side)}" for side, value in each.items())


def _phrases(scenario: Scenario) -> dict[str, object]:
    rules, name = scenario.rules, scenario.name_of
    limits = dict.fromkeys(
        f" The exception is {trait.name}. {trait.summary}"
        for trait in scenario.traits.values()
        for trigger in trait.triggers
        for effect in trigger.effects
        if (trigger.when, effect.do) == ("week", "resource") and effect.plus < 0
    )
    levels: dict[int, list[int]] = {}
    for relations, modifier in enumerate(rules.coordination):
        levels.setdefault(modifier, []).append(relations)
    steps = (f"{signed(n) if n else 'nothing'} at {at[0]}–{at[-1]}" for n, at in levels.items())
    packages = dict.fromkeys(key for side in SIDES for key in scenario.lookups.packages[side])
    also = listed(action.name for action in scenario.actions.values() if action.breaks_ceasefire)
    breach, every = _in_words(scenario, rules.offer_breach), rules.veterans_every
    through = " To attack through an enemy's offer that stood when the plans were sealed"
    return {
        "rules": rules,
        "budget": name(t.BUDGET),
        "economy": name(t.ECONOMY),
        "first_player": name(rules.first_player),
        "political_cost": name(rules.political_cost_index),
        "max_relations": t.MAX_RELATIONS,
        "limits": "".join(limits),
        "blockade": amounts(scenario, rules.blockade)
        if any(rules.blockade.values())
        else "nothing",
        "extra_demand": f", plus {rules.package_demand} a side" if rules.package_demand else "",
        "severities": _grades(rules.severities),
        "crisis_grades": _grades(rules.crisis_grades),
        "coordination": listed(steps),
        "also_breaks": also and f" The same goes for {also}.",
        "breach": breach and f"{through} costs, once a week: {breach}.",
        "packages": listed(map(name, packages)),
        "veterans_come": f"every {counted(every, 'week')}" if every else "in a deal",
        "seats": counted(rules.council_seats, "seat"),
    }


def _lists(scenario: Scenario) -> dict[str, Block]:
    name, shown = scenario.name_of, {k: rule for k, rule in scenario.counters.items() if rule.path}

    def start(table: str, key: str) -> str:
        held = {side: getattr(each, table).get(key, 0) for side, each in scenario.sides.items()}
        return f"starts at {by_side(scenario, held)}"

    def owned(side: str) -> str:
        levels = scenario.sides[side].buildings.items()
        return listed(f"{name(key)} {level}" for key, level in levels if level) or "none"

    indexes, resources = scenario.indexes.items(), scenario.resources.items()
    bullets: dict[str, Iterable[str]] = {
        "indexes": (f"{e.name} {start('indexes', k)}. {e.summary}" for k, e in indexes),
        "resources": (
            f"{e.name} ({e.short}) {start('stock', k)}. {e.summary}" for k, e in resources
        ),
        "specialists": (_specialist(scenario, kind) for kind in scenario.specialists),
        "starting_buildings": (f"{name(side)} starts with {owned(side)}." for side in SIDES),
        "site_kinds": (_site_kind(scenario, kind) for kind in scenario.site_kinds.values()),
        "arenas": (f"{name(k)}: {arena_reward(scenario, k)}." for k in scenario.lookups.arenas),
        "crises": (_crisis(scenario, crisis) for crisis in scenario.crises.values()),
        "counters": (f"{rule.name}: {counter_terms(scenario, k)}" for k, rule in shown.items()),
        "bands": (" ".join(_band(scenario, key)) for key in scenario.bands),
        "requests": (_request(scenario, request) for request in scenario.requests.values()),
    }
    for table in ("roles", "traits", "veterans"):
        bullets[table] = [f"{e.name}: {e.summary}" for e in getattr(scenario, table).values()]
    paths = ((e.name, name(e.side), describe_path(scenario, k)) for k, e in scenario.paths.items())
    contests = (_contest(scenario, each) for each in scenario.contests.values())
    profiles = (
        (e.name, signed(e.defense), f"{e.damage_share}%") for e in scenario.site_profiles.values()
    )
    return {
        **{key: Bullets(tuple(lines)) for key, lines in bullets.items()},
        "paths": Table(("Path", "For", "Needs"), tuple(paths)),
        "contests": Table(("Contest", "Attack", "Defense"), tuple(contests)),
        "site_profiles": Table(("Profile", "Defense", "Damage"), tuple(profiles)),
    }


def _grades(grades: Mapping[str, t.Grade]) -> str:
    return listed((f"{grade.name} ({grade.share}%)" for grade in grades.values()), "or")


def _in_words(scenario: Scenario, effects: tuple[t.Effect, ...], actor: str | None = None) -> str:
    return describe_adjustments(scenario, all_adjustments(scenario, effects, SIDES[0], actor), None)


def _specialist(scenario: Scenario, kind: str) -> str:
    works, unlocks = (
        listed(dict.fromkeys(scenario.name_of(key) for keys in both for key in keys))
        for both in zip(*(specialist_uses(scenario, side, kind) for side in SIDES), strict=True)
    )
    needed = f" Needed in reserve for {unlocks}." if unlocks else ""
    return f"{scenario.name_of(kind)}: staffs {works or 'no building'}.{needed}"


def _contest(scenario: Scenario, contest: t.Contest) -> tuple[str, ...]:
    indexes = listed(map(scenario.name_of, contest.attack_indexes))
    mean = "the mean of " if len(contest.attack_indexes) > 1 else ""
    scale = f"by {scenario.name_of(contest.defense_index)}" if contest.defense_index else "flat"
    attack, defense = by_side(scenario, contest.attack), by_side(scenario, contest.defense)
    return contest.name, f"{attack}, by {mean}{indexes}", f"{defense}, {scale}"


def _site_kind(scenario: Scenario, kind: t.SiteKind) -> str:
    name, price = scenario.name_of, scenario.name_of(scenario.rules.political_cost_index)
    exceptions = "".join(f" (in {name(side)}, {name(key)})" for side, key in kind.index_for.items())
    cost = f", and costs the attacker {kind.political_cost} {price}" if kind.political_cost else ""
    risk = f"; crisis risk +{kind.risk}%" if kind.risk else ""
    return f"{kind.name}: damages {name(kind.index)}{exceptions}{cost}{risk}."


def _crisis(scenario: Scenario, crisis: t.Crisis) -> str:
    costs = [
        f"{n} {scenario.name_of(key)}" for key, n in {**crisis.indexes, **crisis.stock}.items()
    ]
    if crisis.proxy_relations:
        costs.append(f"{crisis.proxy_relations} relations with a proxy that caused it")
    cause = f"{crisis.follows} risk" + (", after an attack that hit" if crisis.needs_hit else "")
    return f"{crisis.name} follows {cause}. It costs {listed(costs) or 'nothing'}."


def _band(scenario: Scenario, key: str) -> Iterator[str]:
    band = scenario.bands[key]
    yield f"{band.name}, from {band.starts_at}."
    if price := describe_adjustments(scenario, entry_price(scenario, SIDES[0], key), None):
        yield f"Entering it costs: {price}."
    if band.crisis_share != 100:
        yield f"Crises do {band.crisis_share}% of their losses."
    for label, table in (
        ("Side actors' damage", band.damage),
        ("Against the side that escalated more", band.damage_to_escalator),
    ):
        if shares := listed(f"{scenario.roles[role].name} {n}%" for role, n in table.items()):
            yield f"{label}: {shares}."


def _request(scenario: Scenario, request: t.Request) -> str:
    reward, price = (_in_words(scenario, e, request.actor) for e in (request.reward, request.price))
    whom = listed(map(scenario.name_of, request.sides), "or")
    return (
        f"{request.name}: {in_sentence(scenario, request.actor)}, of {whom}. {request.summary} "
        f"Heeded: {reward or 'nothing'}. Refused: {price or 'nothing'}."
    )
