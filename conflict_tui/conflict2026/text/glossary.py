"""Every word and sign of the screens in a sentence or two, with the scenario's own things."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.text import holdings
from conflict_tui.conflict2026.text.counters import counter_terms, is_shown
from conflict_tui.conflict2026.text.orders import action_cost
from conflict_tui.conflict2026.text.wording import (
    listed,
    own_words,
    resource_sign,
    shortened,
    signed,
)

_WORDS = {
    "Package": "A costly action that wins wars. It needs a building, saved stock and a specialist "
    "in reserve, so the enemy can see it coming.",
    "War plan/Next/▸": "After a path, what it needs next. w lists it all, and marks a path.",
    "Path": "A way to win. A side needs one, and its percentage is how far it has come.",
    "Check": "The end of each week, when the paths are judged. Some must hold at two in a row.",
    "Foil/Foiled": "An order is paid for when it runs. If the enemy has by then taken its stock or "
    "idled its building, it is foiled.",
    "To spare": "What a side could lose and still launch its package.",
    "Idled/Idles": "A hit has put levels of a building out of work until the next income is paid.",
    "Holds/⌂": "What a hit on this site takes: stock, or a level of a building (⌂) for a week.",
    "Initiative": "Goes to the higher bid: it hires first, acts first, and wins a tied check.",
    "Bid": "{budget} staked in secret for the initiative. Both sides pay, win or lose.",
    "Specialist/For hire/Draft": "Specialists are hired in turn, for good. Each staffs a building, "
    "or commands a package from reserve.",
    "Reserve": "Specialists who staff no building. They make nothing, but can command a package.",
    "Slot/Staffed": "A building has a slot for each level, and produces only for those staffed.",
    "Building/Level": "Each level adds a slot for a specialist, and any bonus that it has.",
    "Stock/Cost": "The resources that a side holds to pay for actions.",
    "Income": "Paid as a week begins: {budget}, and whatever staffed buildings and arenas yield.",
    "Action point": "How much a week's plan can hold. Most actions take one.",
    "Chance/%": "How often it succeeds: its attack less the enemy's defense. Beside a side or "
    "a path, a percentage is how far that path has come.",
    "Damage": "What a hit takes off an index: from the least to the most, by how hard it lands.",
    "Strike": "An attack on a site: by air, missile, drone or cyber.",
    "Political cost": "What a strike costs you for where it falls, hit or miss.",
    "Escalation": "How hot the war is. It makes crises likelier, and whoever takes it into a "
    "higher band pays at once.",
    "Crisis/Crisis risk": "Once a week something may go wrong, mostly for the side that ran more "
    "risk. The figure is the chance of that, or what an order adds to it.",
    "Side actor": "Another country, an organization or an armed group. It acts by itself.",
    "Relations": "How a side actor feels about you, from 0 to 10. They decide whom it helps.",
    "Arena/Influence/★": "Outdo the enemy's influence with some side actors to control their arena "
    "(★) and have its reward.",
    "Request/Heeded/Refused": "What a side actor asks of the week's plan, for a reward or a price.",
    "Ceasefire/⚑": "If both sides' offers stand at a check, the war ends. An attack cancels them.",
    "Condition/Damaged/% left": "A site's state, out of 100. It holds nothing until it has mended.",
    "Called off": "It had become impossible by its turn, and cost nothing.",
    "The deal": "This game's circumstance and cabinets. d lists them.",
    "Circumstance": "Drawn for a whole war, it makes some paths shorter and others longer.",
    "Cabinet": "A side's government for this war, with one strength and one price.",
    "Goal/Mission": "A mission is a short war with a guide. Reach its goal to win it.",
    "Doctrine": "The path that the computer sets out to win by.",
    "Brisk/Pace": "The brisk pace stops only where there is something to decide. p changes it.",
    "Advisor": "a fills in what the computer would do in your place, and says why.",
    "Veteran/Council": "A veteran is hired in the draft, and changes a rule while they have a seat "
    "in the council. With one too many, you choose who goes home. d shows both councils.",
    "Grows with/Set up/Sets up/Build up": "A bare package is weak. Each path makes its own strong "
    "in a way of its own, which w explains.",
    "Tires": "A repair mends that much less after each success, down to a floor.",
    "▲/▼": "How far a number has moved since the latest plans; for stock, this week. In a list of "
    "sites, ▲ marks a hit that would foil a package.",
    "◉": "The present step of the week, among those done (●) and those to come (○).",
    "●/○": "A slot that is staffed or a level that is built (●), and one that is not (○). In the "
    "top line, the week's steps that are done and to come.",
    "▰/▱": "A bar of the figure beside it.",
    "✓/✗": "Done or succeeded (✓), and failed or not possible (✗).",
    "⚠": "A price or a danger that you can still avoid.",
    "✸": "A hit. A second roll decided how hard it landed.",
}  # fmt: skip
CAREER_WORDS = {
    "Rank": "Your title. It rises with your merit.",
    "Merit": "Your best score on each path, for a ceasefire and for any other game, added up.",
    "Handicap": "A burden on your side, on top of those before it. It adds to the score.",
    "Daily game": "One deal for everybody that day, with one scored try.",
    "Puzzle": "One week of a war, in which to find the best plan.",
}


@lru_cache(maxsize=2)
def glossary(scenario: Scenario) -> Mapping[str, str]:
    """The scenario's own names outrank the game's."""
    fixed = {
        t: own_words(scenario, words) for terms, words in _WORDS.items() for t in terms.split("/")
    }
    return fixed | {term: words.strip() for term, words in _things(scenario) if term.strip()}


def _things(scenario: Scenario) -> Iterator[tuple[str, str]]:
    name = scenario.name_of
    for site in scenario.sites.values():
        kind = scenario.site_kinds[site.kind]
        words = f"{site.name}: a site of {name(site.owner)}, of the kind {kind.name}."
        yield from ((site.label, words), (site.name, words))
    for profile in scenario.site_profiles.values():
        takes = f"defense {signed(profile.defense)}, and takes {profile.damage_share}% of damage"
        yield profile.name, f"A site with {takes}."
    for grade in scenario.rules.severities.values():
        yield f"{grade.name} hit", f"It does {grade.share}% of the damage. Each grade is as likely."
    for band in scenario.bands.values():
        yield band.name, f"The band of escalation from {band.starts_at}. {band.summary}"
    for actor in scenario.actors.values():
        yield actor.name, f"A side actor. {scenario.roles[actor.role].summary}"
    for key, path in scenario.paths.items():
        needs = holdings.describe_path(scenario, key)
        yield path.name, f"{name(path.side)} wins with {needs}. {path.summary}"
    attacks = listed(each.name for each in scenario.actions.values() if each.attacks)
    yield "Attack", f"For traits and ceasefire offers, one of: {attacks or 'no action'}."
    for trait in scenario.traits.values():
        yield trait.name, trait.summary
    for trait in scenario.veterans.values():
        yield trait.name, f"A veteran. {trait.summary}"
    for key, counter in scenario.lookups.counters.items():
        if is_shown(scenario, key):
            yield counter.name, counter_terms(scenario, key)
    for building in scenario.buildings.values():
        yield building.name, f"A building. {building.summary}"
    for action in scenario.side_actions.values():
        yield action.name, action.summary
    for key, action in scenario.actions.items():
        package = "A package. " if key in scenario.lookups.packages[action.sides[0]] else ""
        yield action.name, f"{package}{action.summary} Cost: {action_cost(scenario, action)}."
    for key, term in scenario.specialists.items():
        posts = (each.name for each in scenario.buildings.values() if key in each.staff)
        yield term.name, f"A specialist, who can staff {listed(posts, 'or') or 'no building'}."
    for term in scenario.resources.values():
        words = f"{term.name}, a resource. {term.summary}"
        yield from ((term.name, words), (resource_sign(term), words))
    for term in scenario.indexes.values():
        words = f"{term.name}, an index: it runs from 100 down to 0. {term.summary}"
        yield from ((each, words) for each in (term.name, shortened(term.name), term.short))
