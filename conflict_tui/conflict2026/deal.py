"""The deal: circumstances, cabinets and veterans, which make each game a different problem."""

from collections.abc import Mapping
from functools import lru_cache

from attrs import evolve, frozen

from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import SIDES, Cabinet, Circumstance, Deal, Trait
from conflict_tui.conflict2026.scenarios.cards import deck_for, shipped_deck, with_cards
from conflict_tui.conflict2026.scenarios.checks import unlocks
from conflict_tui.conflict2026.scenarios.effect_checks import trait_faults
from conflict_tui.conflict2026.scenarios.id_tables import id_tables
from conflict_tui.core.dice import Roller, derive_seed
from conflict_tui.core.errors import ConflictError
from conflict_tui.core.frozen import EMPTY, freeze
from conflict_tui.storage.files.problems import BadFile, hint, quoted
from conflict_tui.storage.files.reading import Reading
from conflict_tui.storage.files.schema import PLAIN, read


@frozen
class Offer:
    """A deal before the cabinets are chosen."""

    circumstances: Mapping[str, Circumstance]
    cabinets: Mapping[str, Mapping[str, Cabinet]]
    """By side and id. The first of each is the seed's own choice."""


def offer(scenario: Scenario, seed: int) -> Offer:
    deck, dice = deck_for(scenario), Roller(derive_seed(seed, "deal"))
    drawn, cabinets = dice.shuffled(deck.circumstances.items())[: deck.circumstances_drawn], {}
    for side in SIDES:
        own = dice.shuffled(item for item in deck.cabinets.items() if item[1].side == side)
        cabinets[side] = freeze(dict(own[: deck.cabinets_offered]))
    return Offer(freeze(dict(drawn)), freeze(cabinets))


def deal(scenario: Scenario, seed: int, cabinets: Mapping[str, str] = EMPTY) -> Scenario:
    """The scenario as this seed deals it. The seed chooses each cabinet that is not given."""
    offered, ids = offer(scenario, seed), {}
    for side, choices in offered.cabinets.items():
        if side in cabinets and cabinets[side] not in choices:
            wanted = cabinets[side]
            raise ConflictError(f"{quoted(wanted)} is not on offer{hint(wanted, choices)}")
        if choices:
            ids[side] = cabinets.get(side, next(iter(choices)))
    chosen = {side: offered.cabinets[side][key] for side, key in ids.items()}
    try:
        dealt = with_cards(
            with_veterans(scenario), [*offered.circumstances.values(), *chosen.values()]
        )
    except BadFile as error:
        cards = ", ".join([*offered.circumstances, *ids.values()])
        raise ConflictError(f"These cards cannot be dealt together: {cards}. {error}") from None
    return evolve(dealt, deal=Deal(offered.circumstances, freeze(chosen), freeze(ids)))


@lru_cache(maxsize=2)
def with_veterans(scenario: Scenario) -> Scenario:
    """Brings in the scenario's own veterans, and the shipped ones that fit it."""
    deck = shipped_deck()
    shipped = deck.veterans.items() if scenario.shipped_cards else ()
    veterans = {key: each for key, each in shipped if _fits(scenario, key, each)}
    rules = evolve(
        scenario.rules, veterans_every=scenario.rules.veterans_every or deck.veterans_every
    )
    return evolve(scenario, rules=rules, veterans=freeze({**veterans, **scenario.veterans}))


def _fits(scenario: Scenario, key: str, veteran: Trait) -> bool:
    ids = id_tables(scenario)
    reading, alone = Reading(ids), evolve(scenario, veterans={**scenario.veterans, key: veteran})
    read(Trait, PLAIN.to_data(veteran), reading)
    taken = any(key in table for name, table in ids.items() if name != "veterans")
    taken = taken or bool(veteran.counter and key in unlocks(scenario))
    return not (taken or reading.problems or any(trait_faults(alone, key, veteran)))
