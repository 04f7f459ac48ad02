"""A circumstance's or a cabinet's exact figures in words, from the changes that it makes."""

from collections.abc import Sequence

from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import ENEMY, Cabinet, DealCard
from conflict_tui.conflict2026.text.wording import in_sentence, own_words, signed
from conflict_tui.core.wording import capital

_RULES = {
    "escalation": "Escalation at the start",
    "base_income": "Weekly {budget}",
    "activation": "Chance that a side actor acts",
    "market_share": "Share of the demand that the market meets",
    "site_repair": "Weekly repair of sites",
    "request_chance": "Chance of a request",
    "crisis_base": "Chance of a crisis",
}


def card_in_full(scenario: Scenario, card: DealCard) -> str:
    """One paragraph with all that there is to know of a card."""
    figures = "; ".join(change_lines(scenario, card))
    return " ".join([f"{card.name}.", *card_terms(card), figures and f"In figures: {figures}."])


def card_terms(card: DealCard) -> list[str]:
    if isinstance(card, Cabinet):
        return [f"Strength: {card.strength}", f"Price: {card.price}"]
    return [card.summary]


def change_lines(scenario: Scenario, card: DealCard) -> list[str]:
    """Such as "Iran's Economy −8". A change made alike for both sides is given once."""
    side = card.side if isinstance(card, Cabinet) else ""
    sides = {"own": side, "enemy": ENEMY[side]} if side else {}
    changes = {
        tuple(sides.get(name, name) for name in key.split(".")): amount
        for key, amount in card.add.items()
    }
    lines = []
    for names, amount in changes.items():
        both = changes.get(tuple(ENEMY.get(name, name) for name in names)) == amount
        label = _label(scenario, names, side, both)
        lines.append(f"{capital(label)} {signed(amount)}")
    return list(dict.fromkeys(lines))


def _label(scenario: Scenario, names: Sequence[str], own: str, both: bool) -> str:
    """A cabinet's own side goes without saying."""
    name = scenario.name_of

    def whose(side: str) -> str:
        return "each side's " if both else "" if side == own else f"{name(side)}'s "

    def contest(key: str) -> str:
        return scenario.contests[key].name if key in scenario.contests else name(key)

    match names:
        case ("rules", key) if key in _RULES:
            return own_words(scenario, _RULES[key])
        case ("sides", side, "indexes" | "stock", what):
            return f"{whose(side)}starting {name(what)}"
        case ("sides", side, "buildings", what):
            return f"{whose(side)}{name(what)} level"
        case ("sides", side, "specialists", what):
            return f"{whose(side)}{name(what)}"
        case ("contests", key, "attack", side):
            return f"{whose(side)}{contest(key)} success"
        case ("contests", key, "defense", side):
            return f"{whose(side)}defense against {contest(key)} attacks"
        case ("actors", actor, "relations", side):
            return f"{whose(side)}relations with {in_sentence(scenario, actor)}"
        case ("actors", actor, "arena", "influence", side):
            return f"{whose(side)}influence with {in_sentence(scenario, actor)}"
        case ("actors", actor, "arena", "income", what):
            return f"{name(actor)} arena: weekly {name(what)}"
        case ("actors", actor, "arena", "attack", key):
            return f"{name(actor)} arena: {contest(key)} success"
        case ("actors", actor, "strength"):
            return f"{name(actor)} strength"
        case ("actions" | "buildings", thing, "cost", what):
            return f"{name(thing)} cost: {name(what)}"
        case ("actions" | "side_actions", action, "escalation"):
            return f"{name(action)}: escalation"
        case ("actions" | "side_actions", action, when, what, _):
            return f"{name(action)}: {_effect(scenario, action, when, what)}"
        case ("bands", band, "on_entry", what, _) if band in scenario.bands:
            return f"entering {scenario.bands[band].name}: {name(what)}"
        case ("crises", crisis, _, what) if crisis in scenario.crises:
            return f"{scenario.crises[crisis].name}: loss of {name(what)}"
    return ", ".join(map(name, names[1:]))


def _effect(scenario: Scenario, action: str, when: str, what: str) -> str:
    order = scenario.actions.get(action) or scenario.side_actions.get(action)
    effects = getattr(order, when, ())
    named = [e for place, e in enumerate(effects, 1) if what in (e.what, e.do, str(place))]
    if named and named[0].do in ("damage", "strike"):
        return "damage"
    return scenario.name_of(named[0].what or named[0].do if named else what)
