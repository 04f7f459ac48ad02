"""A number that moved on the board, in words."""

from collections.abc import Iterable

from attrs import evolve

from conflict_tui.conflict2026.rules.consequences import consequences_of
from conflict_tui.conflict2026.rules.events import ActionResolved, Change
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import BLOCKADE, CEASEFIRE_OFFER, ENEMY, IDLE
from conflict_tui.conflict2026.text.counters import counter_name, is_bookkeeping, is_shown
from conflict_tui.conflict2026.text.wording import (
    blockade_cost,
    counted,
    gauge_name,
    in_sentence,
    possessive,
    signed,
)


def notable(scenario: Scenario, changes: Iterable[Change]) -> list[Change]:
    """One change for each number that moved, and each trait that moved it. No bookkeeping."""
    merged: dict[tuple[str, str, str, str], Change] = {}
    for change in changes:
        kind = change.kind
        if kind == "turns" or (kind == "counters" and is_bookkeeping(scenario, change.what)):
            continue
        key = (kind, change.side, change.what, change.trait)
        earlier = merged[key].delta if key in merged else 0
        merged[key] = evolve(change, before=change.before - earlier)
    return [change for change in merged.values() if change.delta]


def _idles(change: Change) -> bool:
    return change.kind == "counters" and change.what.startswith(IDLE)


def damage_done(scenario: Scenario, result: ActionResolved) -> int:
    """The damage rolled, but no more than its victim had left to lose."""
    if not result.damage:
        return 0
    losses = [c for c in result.changes if c.kind in ("indexes", "strengths") and c.delta < 0]
    outcome = consequences_of(scenario, result.actor, result.side, result.action, result.target)
    aimed_at = {damage.gauge for damage in outcome.damages}
    lost = -sum(c.delta for c in losses if c.what in aimed_at and c.side != result.side)
    return min(result.damage, lost)


def change_label(scenario: Scenario, change: Change) -> str:
    """What moved: "Iran's Military"."""
    whose = possessive(scenario.name_of(change.side))
    name = scenario.name_of(change.what.removeprefix(IDLE))
    match change.kind:
        case "escalation":
            return "Escalation"
        case "strengths":
            return gauge_name(scenario, change.what)
        case "sites":
            return f"{name} condition"
        case "relations":
            return f"{whose} relations with {in_sentence(scenario, change.what)}"
        case "influence":
            return f"{whose} influence with {in_sentence(scenario, change.what)}"
        case "counters" if is_shown(scenario, change.what):
            return counter_name(scenario, change.what)
        case "specialists":
            return f"{whose} {name}s"
    return f"{whose} {name}"


def describe_change(scenario: Scenario, change: Change) -> str:
    """What moved and how: "Iran's Military −6 (now 64)"."""
    label = change_label(scenario, change)
    if _idles(change):
        return f"{label} {'is idled for a week' if change.after else 'is back at work'}"
    if change.kind == "counters" and not is_shown(scenario, change.what):
        return _status(scenario, change)
    if change.kind == "buildings":
        return f"{label} reaches level {change.after}"
    if change.kind == "sites" and not change.after:
        return f"{scenario.name_of(change.what)} is out of action"
    return f"{label} {signed(change.delta)} (now {change.after})"


def _status(scenario: Scenario, change: Change) -> str:
    side = scenario.name_of(change.side)
    if change.what == CEASEFIRE_OFFER:
        return f"{possessive(side)} ceasefire offer {'stands' if change.after else 'is cancelled'}"
    if change.what != BLOCKADE:
        return f"{side} secures {scenario.name_of(change.what)}"
    if not change.after:
        return f"The blockade of {side} ends"
    weeks = counted(change.after, "more week" if change.delta < 0 else "week")
    return f"{side} is blockaded for {weeks}{blockade_cost(scenario)}"


def favours(scenario: Scenario, change: Change) -> str | None:
    """The side for which a change is good news, if it is for either."""
    side, good = change.side, change.delta > 0
    if change.kind == "sites":
        side = scenario.lookups.alignment.get(change.what, "")
    elif change.kind == "strengths":
        side = scenario.actors[change.what].side
    elif change.kind == "counters" and (path := scenario.counter_rule(change.what).path):
        side = scenario.paths[path].side
    elif _idles(change) or (change.kind == "counters" and change.what == BLOCKADE):
        good = not good
    elif change.kind == "counters" and change.what == CEASEFIRE_OFFER:
        return None
    if not side:
        return None
    return side if good else ENEMY[side]
