"""The vocabulary of fixed effects, from which every action is made."""

from collections.abc import Iterable

from conflict_tui.conflict2026.rules.consequences import Damage
from conflict_tui.conflict2026.rules.ledger import Ledger
from conflict_tui.conflict2026.rules.scenario import ENEMY, Effect
from conflict_tui.conflict2026.rules.state import BLOCKADE, CEASEFIRE_OFFER


def apply_effects(ledger: Ledger, effects: Iterable[Effect], side: str, target: str | None) -> None:
    for effect in effects:
        whose = side if effect.on == "self" else ENEMY[side]
        what, nation = effect.what or target or "", ledger.board.nations[whose]
        match effect.do:
            case "index":
                ledger.add("indexes", whose, what, effect.amount)
            case "resource":
                ledger.add("stock", whose, what, effect.amount)
            case "relations" if what in nation.relations:
                ledger.add("relations", whose, what, effect.amount)
            case "influence" if what in nation.influence:
                ledger.add("influence", whose, what, effect.amount)
            case "strength" if what in ledger.board.strengths:
                ledger.add("strengths", "", what, effect.amount)
            case "escalation":
                ledger.escalate(effect.amount)
            case "blockade":
                _raise_status(ledger, ENEMY[side], BLOCKADE, effect.amount)
            case "build" if what in nation.buildings:
                if nation.buildings[what] < ledger.scenario.buildings[what].max_level:
                    ledger.add("buildings", whose, what, 1)
            case "offer_ceasefire":
                _raise_status(ledger, whose, CEASEFIRE_OFFER, 1)
            case "unlock":
                _raise_status(ledger, whose, what, 1)


def inflict(ledger: Ledger, damage: Damage, band: int, side: str) -> int:
    """Does one severity band's worth of damage to `side`'s enemy, and returns how much."""
    amount = damage.amounts[band]
    if damage.gauge in ledger.board.strengths:
        ledger.add("strengths", "", damage.gauge, -amount)
    else:
        ledger.add("indexes", ENEMY[side], damage.gauge, -amount)
    if damage.site is not None:
        ledger.add("sites", "", damage.site, -amount * ledger.scenario.rules.site_wear)
    return amount


def _raise_status(ledger: Ledger, side: str, status: str, level: int) -> None:
    """A second blockade renews the first; it does not add to it."""
    ledger.add(
        "status", side, status, max(0, level - ledger.board.nations[side].status.get(status, 0))
    )
