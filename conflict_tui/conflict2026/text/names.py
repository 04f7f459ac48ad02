"""How the paper refers to sides, actors, sites and actions."""

from collections.abc import Iterable, Sequence

from conflict_tui.conflict2026.rules.effects import Adjustment
from conflict_tui.conflict2026.rules.events import ActionResolved, Event, GameBegan
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import ENEMY
from conflict_tui.conflict2026.text.placeholders import Name
from conflict_tui.conflict2026.text.wording import in_sentence, listed, possessive

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
_NAMES_IN_A_HEADLINE = 3


def flavor_of(events: Sequence[Event]) -> int:
    """The game's public seed for choosing wordings. It reveals nothing about the dice."""
    return events[0].flavor if events and isinstance(events[0], GameBegan) else 0


def number(amount: int) -> str:
    return _NUMBERS[amount] if amount < len(_NUMBERS) else str(amount)


def ordinal(place: int) -> str:
    if place <= len(_ORDINALS):
        return _ORDINALS[place - 1]
    ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10)
    return f"{place}{ending or 'th'}"


def repeated(times: int) -> str:
    """ "second", "third" and so on; nothing for a first time, so that wordings can depend on it."""
    return ordinal(times) if times > 1 else ""


def glossed(scenario: Scenario, glossary: str, key: str | None) -> tuple[str, ...]:
    return scenario.phrases.get(glossary, {}).get(key or "", ())


def gloss(scenario: Scenario, glossary: str, key: str | None, otherwise: str = "") -> str:
    return next(iter(glossed(scenario, glossary, key)), otherwise)


def name(scenario: Scenario, thing: str) -> Name:
    actor, site = scenario.actors.get(thing), scenario.sites.get(thing)
    plural = actor is not None and actor.plural
    if forms := glossed(scenario, "names", thing):
        return Name(forms[0], forms[-1], plural)
    if site is not None and not scenario.site_kinds[site.kind].populated:
        return Name(f"the {site.name}", site.name)
    return Name(in_sentence(scenario, thing), scenario.name_of(thing), plural)


def names(scenario: Scenario, things: Iterable[str]) -> Name | str:
    """Several as one subject, each once; nothing for none."""
    each = [name(scenario, thing) for thing in dict.fromkeys(things)]
    if len(each) < 2:
        return each[0] if each else ""
    short = [one.short for one in each]
    if len(short) > _NAMES_IN_A_HEADLINE:
        short[_NAMES_IN_A_HEADLINE - 1 :] = ["others"]
    return Name(listed(one.text for one in each), listed(short), plural=True)


def adjective(scenario: Scenario, actor: str) -> str:
    if actor in scenario.sides:
        return scenario.sides[actor].adjective
    return gloss(scenario, "adjectives", actor, scenario.name_of(actor))


def action_story(scenario: Scenario, actor: str, action: str) -> str:
    """The story that holds an action's own wordings, if the scenario has written any."""
    own = actor not in scenario.sides and action in scenario.side_actions
    return f"{'side' if own else 'action'}_{action}"


def action_noun(scenario: Scenario, actor: str, action: str) -> str:
    """As it follows a possessive: "air strike"."""
    story = action_story(scenario, actor, action)
    return gloss(scenario, story, "noun", scenario.action_of(actor, action).name)


def order_phrase(scenario: Scenario, result: ActionResolved) -> str:
    """As a noun: "Israel's air strike against Tabriz"."""
    whose = possessive(name(scenario, result.actor).text)
    phrase = f"{whose} {action_noun(scenario, result.actor, result.action)}"
    if result.target and result.target in scenario.sites:
        where = "at" if scenario.sites[result.target].owner == result.actor else "against"
        return f"{phrase} {where} {name(scenario, result.target).text}"
    return phrase


def stock_noun(scenario: Scenario, resource: str) -> str:
    return gloss(scenario, "stocks", resource, scenario.name_of(resource))


def things_changed(scenario: Scenario, adjustments: Iterable[Adjustment]) -> str:
    """What a reward or a price is paid in, without figures: "munitions and goodwill"."""
    nouns = []
    for each in adjustments:
        if each.kind == "stock":
            nouns.append(stock_noun(scenario, each.what))
        elif each.kind == "indexes":
            nouns.append(gloss(scenario, "interests", each.what, scenario.name_of(each.what)))
        elif each.kind in ("relations", "influence"):
            nouns.append("goodwill")
    return listed(dict.fromkeys(nouns))


def side_facts(scenario: Scenario, side: str) -> dict[str, str | Name]:
    """What every wording may ask about the side that its story is about, and about the other."""
    own, other = scenario.sides[side], scenario.sides[ENEMY[side]]
    return {
        "side": own.name,
        "adjective": own.adjective,
        "capital": own.capital,
        "leader": own.leader,
        "enemy": other.name,
        "enemy_adjective": other.adjective,
        "enemy_capital": other.capital,
        "enemy_leader": other.leader,
    }
