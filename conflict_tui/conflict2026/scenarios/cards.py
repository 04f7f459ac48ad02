"""Circumstances and cabinets: which of these cards a scenario has, and what they do to it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, TypeVar

from attrs import evolve, frozen

from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import Cabinet, Circumstance, DealCard, Few, Trait
from conflict_tui.conflict2026.scenarios.changes import Names, names_in, with_sums, with_values
from conflict_tui.conflict2026.scenarios.checks import scenario_problems
from conflict_tui.core.frozen import EMPTY, freeze
from conflict_tui.storage.files.locations import scenario_root
from conflict_tui.storage.files.problems import BadFile, Key, Problem
from conflict_tui.storage.files.reading import Reading
from conflict_tui.storage.files.schema import read
from conflict_tui.storage.files.toml_files import Document, read_document, tables_in

CardT = TypeVar("CardT", bound=DealCard)
CARD_TABLES = ("circumstances", "cabinets")


@frozen
class Deck:
    """All that a deal is drawn from."""

    circumstances_drawn: Few
    cabinets_offered: Few
    veterans_every: Few
    circumstances: Mapping[str, Circumstance]
    cabinets: Mapping[str, Cabinet]
    veterans: Mapping[str, Trait]


@cache
def shipped_deck() -> Deck:
    folder, document, reading = scenario_root() / "deal", {}, Reading()
    for name in ("rules", "veterans", *CARD_TABLES):
        document.update(read_document(folder / f"{name}.toml"))
    join_dotted_keys(document, reading)
    deck = read(Deck, document, reading)
    reading.raise_problems(folder)
    return deck


@lru_cache(maxsize=2)
def deck_for(scenario: Scenario) -> Deck:
    """The scenario's own cards, and the shipped ones that leave it sound."""

    def sound(cards: Mapping[str, CardT], own: Mapping[str, CardT]) -> Mapping[str, CardT]:
        shipped = cards.items() if scenario.shipped_cards else ()
        return freeze({k: card for k, card in shipped if not faults(scenario, [card])} | dict(own))

    deck = shipped_deck()
    return evolve(
        deck,
        circumstances=sound(deck.circumstances, scenario.circumstances),
        cabinets=sound(deck.cabinets, scenario.cabinets),
    )


def with_cards(scenario: Scenario, cards: Sequence[DealCard]) -> Scenario:
    """Every `set` and then every `add`, whose order is so of no account. Raises BadFile."""
    scenario = evolve(scenario, circumstances=EMPTY, cabinets=EMPTY)
    values = {names: value for card in cards for names, value in changes_of(card, card.set)}
    sums: Counter[Names] = Counter()
    for card in cards:
        for names, amount in changes_of(card, card.add):
            sums[names] += amount
    result = with_sums(with_values(scenario, values) if values else scenario, sums)
    # Checking the phrases takes most of the time, and adding to a figure cannot spoil them.
    if problems := list(scenario_problems(result if values else evolve(result, phrases=EMPTY))):
        raise BadFile(problems)
    return result


def faults(scenario: Scenario, cards: Sequence[DealCard]) -> tuple[Problem, ...]:
    """What these cards together would make wrong with the scenario."""
    try:
        with_cards(scenario, cards)
    except BadFile as error:
        return error.problems
    return ()


def changes_of(card: DealCard, changes: Mapping[str, Any]) -> Iterable[tuple[Names, Any]]:
    """A card's `add` or `set`, with `own` and `enemy` made the sides of a cabinet."""
    side = card.side if isinstance(card, Cabinet) else ""
    return [(names_in(key, side), value) for key, value in changes.items()]


def join_dotted_keys(document: Document, reading: Reading) -> None:
    """TOML reads `rules.escalation = 5` as nested tables; a card keeps it as one key."""
    for key, card, part in _changes_in(document):
        leaves = list(_leaves(card[part]))
        card[part] = dict(leaves)
        for dotted, times in Counter(dotted for dotted, _ in leaves).items():
            if times > 1:
                reading.fault((*key, part, dotted), "is given twice")


def keys_of_cards(document: Document) -> list[Names]:
    """What the cards of a scenario that is yet to be read would change."""
    changes = (_leaves(card[part]) for _, card, part in _changes_in(document))
    return [names_in(dotted) for leaves in changes for dotted, _ in leaves]


def _changes_in(document: Document) -> Iterator[tuple[Key, Document, str]]:
    for table in CARD_TABLES:
        for name, card in tables_in(document.get(table)).items():
            yield from (((table, name), card, p) for p in tables_in(card) if p in ("add", "set"))


def _leaves(table: Document, prefix: str = "") -> Iterator[tuple[str, object]]:
    for name, value in table.items():
        if type(value) is dict and value:
            yield from _leaves(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
