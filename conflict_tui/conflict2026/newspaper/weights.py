"""How much an action matters to the paper. A point of damage weighs about 1."""

from collections.abc import Sequence

from conflict_tui.conflict2026.rules.events import ActionResolved, Change
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import BLOCKADE, CEASEFIRE_OFFER, IDLE, MAX_INDEX
from conflict_tui.conflict2026.text.changes import notable
from conflict_tui.conflict2026.text.counters import is_shown

SIGNIFICANT = 2.0
"""The weight that an item needs to lead an edition."""

BRIEF = 4.0
"""A side actor's action that weighs less gets at most a sentence."""

_WEIGHTS = {"relations": 1.0, "influence": 0.7, "stock": 0.4, "escalation": 0.25}
_STATUS_WEIGHTS = {BLOCKADE: 3.0, CEASEFIRE_OFFER: 10.0}
_UNLOCK_WEIGHT, _RUIN_WEIGHT, _REPAIR_WEIGHT, _IDLE_WEIGHT = 16.0, 2.0, 0.45, 1.5


def weight_of(scenario: Scenario, result: ActionResolved) -> float:
    """A failure matters for what it might have done."""
    weight = sum(_change_weight(scenario, each) for each in notable(scenario, result.changes))
    return weight if result.success else 0.6 * weight + 0.35 * result.expected


def merged_weight(scenario: Scenario, results: Sequence[ActionResolved]) -> float:
    """The strongest counts in full, so that a heap of small things never outweighs a large one."""
    strongest, *rest = sorted((weight_of(scenario, each) for each in results), reverse=True)
    return strongest + min(0.4 * sum(rest), 0.5 * strongest)


def _change_weight(scenario: Scenario, change: Change) -> float:
    if change.kind in ("indexes", "strengths"):
        urgency = 2 - change.after / MAX_INDEX
        return urgency * (-change.delta if change.delta < 0 else _REPAIR_WEIGHT * change.delta)
    if change.kind == "counters" and is_shown(scenario, change.what):
        return 0  # It has a story of its own.
    if change.kind == "counters" and change.what.startswith(IDLE):
        return _IDLE_WEIGHT
    if change.kind == "counters":
        return _STATUS_WEIGHTS.get(change.what, _UNLOCK_WEIGHT) if change.delta > 0 else 0
    if change.kind == "sites":
        return 0 if change.after else _RUIN_WEIGHT
    return _WEIGHTS.get(change.kind, 0) * abs(change.delta)
