"""Finds the circumstances and cabinets that would spoil a scenario, alone or with one another."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import Cabinet, DealCard
from conflict_tui.conflict2026.scenarios.cards import CARD_TABLES, changes_of, deck_for, faults
from conflict_tui.conflict2026.scenarios.changes import Names
from conflict_tui.storage.files.problems import Problem, spelled

CardKey = tuple[str, str]
"""A card's table and its id."""
_NOT_FOR_CARDS = (*CARD_TABLES, "deal", "shipped_cards")


def card_problems(scenario: Scenario) -> Iterator[Problem]:
    """What is wrong with each of the scenario's own cards by itself."""
    for key, card in _cards(scenario).items():
        if not (changed := _entries_changed(card)):
            yield Problem(key, "changes nothing: give it `add` or `set`")
        elif any(names[0] in _NOT_FOR_CARDS for names in changed):
            yield Problem(key, "cannot change the deal itself")
        else:
            yield from (Problem(key, str(fault)) for fault in faults(scenario, [card]))


def combination_problems(scenario: Scenario, *, shipped_too: bool = False) -> Iterator[Problem]:
    """What is wrong with cards that are sound alone, in the hands that hold one of the scenario's.

    There are too many hands to try them all. It tries each pair that is likely to clash, and for
    each figure the hands that take it lowest and highest.
    """
    own = _cards(scenario)
    if not own and not shipped_too:
        return
    deck = deck_for(scenario)
    cards = _cards(deck) | own
    reported: list[set[CardKey]] = []
    for hand in _hands_to_try(cards, own, deck.circumstances_drawn):
        blamed = [key for key in hand if shipped_too or key in own]
        if blamed and not any(smaller <= set(hand) for smaller in reported):
            held = [cards[key] for key in hand]
            if causes := _contradictions(held) or list(map(str, faults(scenario, held))):
                reported.append(set(hand))
                others = " and ".join(spelled(key) for key in hand if key != blamed[-1])
                yield Problem(blamed[-1], f"can be dealt with {others}, and then {causes[0]}")


def _cards(holder: object) -> dict[CardKey, DealCard]:
    return {
        (table, name): card
        for table in CARD_TABLES
        for name, card in getattr(holder, table).items()
    }


def _hands_to_try(
    cards: Mapping[CardKey, DealCard], own: Mapping[CardKey, DealCard], drawn: int
) -> Iterator[Sequence[CardKey]]:
    entries = {key: _entries_changed(card) for key, card in cards.items()}
    for one, other in combinations(cards, 2):
        likely = entries[one] & entries[other] or (one in own and other in own)
        if likely and _can_meet([cards[one], cards[other]], drawn):
            yield one, other
    pushes: dict[tuple[Names, bool], list[tuple[int, CardKey]]] = defaultdict(list)
    for key, card in cards.items():
        for names, amount in changes_of(card, card.add):
            pushes[names, amount > 0].append((abs(amount), key))
    for pushers in pushes.values():
        hand: list[CardKey] = []
        for _, key in sorted(pushers, reverse=True):
            if _can_meet([cards[each] for each in (*hand, key)], drawn):
                hand.append(key)
        if len(hand) > 2:
            yield hand


def _entries_changed(card: DealCard) -> set[Names]:
    """Such as `actions.air_strike`. All the rules are one entry."""
    changed = [names for part in (card.add, card.set) for names, _ in changes_of(card, part)]
    return {names[:1] if names[0] == "rules" else names[:2] for names in changed}


def _can_meet(cards: Sequence[DealCard], drawn: int) -> bool:
    sides = [card.side for card in cards if isinstance(card, Cabinet)]
    return len(cards) - len(sides) <= drawn and len(set(sides)) == len(sides)


def _contradictions(cards: Sequence[DealCard]) -> list[str]:
    """Two cards that set one value, or one inside the other's, differently."""
    return [
        f"both set {spelled(names)}, differently"
        for one, other in combinations(cards, 2)
        for names, value in changes_of(one, one.set)
        for other_names, other_value in changes_of(other, other.set)
        if names[: len(other_names)] == other_names[: len(names)]
        and (names, value) != (other_names, other_value)
    ]
