"""The few moments on which a game turned."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from attrs import frozen

from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.events import (
    ActionResolved,
    CrisisRolled,
    Event,
    GameEnded,
    WeekEnded,
)
from conflict_tui.conflict2026.rules.scenario import ENEMY, SIDES, Scenario
from conflict_tui.conflict2026.rules.victory import progress
from conflict_tui.conflict2026.text.changes import damage_done
from conflict_tui.conflict2026.text.event_log import describe_event, describe_outcome
from conflict_tui.conflict2026.text.orders import order_title
from conflict_tui.conflict2026.text.wording import capital, in_sentence, percent, possessive

_CLEAR_LEAD = 0.05
"""In progress along a path. A smaller lead counts as a tie."""
_CHANGES_OF_LEAD = 2
"""Only the last few are named: those are the ones that decided anything."""
_COSTLY_MISS = 0.5
"""The share of the game's heaviest blow that a miss must have promised, to be worth naming."""


@frozen
class TurningPoint:
    week: int
    side: str | None
    """Whom it favoured."""
    title: str
    detail: str


def turning_points(scenario: Scenario, events: Sequence[Event]) -> list[TurningPoint]:
    """In the order in which they happened."""
    actions = [event for event in events if isinstance(event, ActionResolved)]
    checks = [event for event in events if isinstance(event, WeekEnded)]
    points = [
        *_blows(scenario, actions),
        *list(_foiled_packages(scenario, actions))[-1:],
        *_worst_crisis(scenario, events),
        *list(_reprieves(scenario, checks))[-1:],
        *list(_changes_of_lead(scenario, checks))[-_CHANGES_OF_LEAD:],
        *(_ending(scenario, event) for event in events if isinstance(event, GameEnded)),
    ]
    return sorted(points, key=lambda point: point.week)


def _named(scenario: Scenario, action: ActionResolved) -> str:
    whose = capital(possessive(in_sentence(scenario, action.actor)))
    return f"{whose} {order_title(scenario, action.actor, Order(action.action, action.target))}"


def _blows(scenario: Scenario, actions: list[ActionResolved]) -> Iterator[TurningPoint]:
    """Each side's heaviest hit, and the costliest miss of the game."""
    done = partial(damage_done, scenario)
    heaviest = [
        max(hits, key=done)
        for side in SIDES
        if (hits := [action for action in actions if action.side == side and done(action)])
    ]
    for hit in sorted(heaviest, key=actions.index):
        title = f"{possessive(scenario.name_of(hit.side))} heaviest blow"
        note = "all that was left" if done(hit) < hit.damage else f"{hit.expected:.0f} expected"
        detail = f"{_named(scenario, hit)} does {done(hit)} damage ({note})."
        yield TurningPoint(hit.week, hit.side, title, detail)
    misses = (action for action in actions if action.expected and not action.success)
    miss = max(misses, key=lambda action: action.expected, default=None)
    if miss and miss.expected >= _COSTLY_MISS * max(map(done, heaviest), default=0):
        title = f"{possessive(scenario.name_of(miss.side))} costliest miss"
        detail = f"{_named(scenario, miss)} fails, despite a chance of {miss.chance}%."
        yield TurningPoint(miss.week, ENEMY[miss.side], title, detail)


def _foiled_packages(scenario: Scenario, actions: list[ActionResolved]) -> Iterator[TurningPoint]:
    for action in actions:
        if action.foiled_by and action.action in scenario.lookups.packages[action.side]:
            side = ENEMY[action.side]
            title = f"{scenario.name_of(side)} foils {scenario.name_of(action.action)}"
            cause = order_title(scenario, side, action.foiled_by)
            detail = f"{_named(scenario, action)} is called off, after {cause}."
            yield TurningPoint(action.week, side, title, detail)


def _worst_crisis(scenario: Scenario, events: Sequence[Event]) -> Iterator[TurningPoint]:
    crises = (event for event in events if isinstance(event, CrisisRolled) and event.crisis)
    worst = max(crises, key=lambda roll: -sum(each.delta for each in roll.changes), default=None)
    if worst and worst.side and worst.crisis:
        title = f"{scenario.crises[worst.crisis].name} sets {scenario.name_of(worst.side)} back"
        yield TurningPoint(worst.week, ENEMY[worst.side], title, describe_event(scenario, worst))


def _reprieves(scenario: Scenario, checks: list[WeekEnded]) -> Iterator[TurningPoint]:
    for before, after in pairwise(checks):
        for id_, path in scenario.paths.items():
            if before.tracks[id_].streak and not after.tracks[id_].streak:
                saved = ENEMY[path.side]
                title = f"{scenario.name_of(saved)} steps back from the brink"
                detail = f"{path.name} held at the last check, and does not at this one."
                yield TurningPoint(after.week, saved, title, detail)


def _changes_of_lead(scenario: Scenario, checks: list[WeekEnded]) -> Iterator[TurningPoint]:
    leader = None
    for check in checks:
        best = dict.fromkeys(SIDES, (0.0, ""))
        for id_, path in scenario.paths.items():
            done = progress(scenario, path, check.tracks[id_].values)
            best[path.side] = max(best[path.side], (done, path.name))
        side = max(SIDES, key=best.__getitem__)
        (done, path_name), (rival_done, _) = best[side], best[ENEMY[side]]
        if side != leader and done - rival_done >= _CLEAR_LEAD:
            title = f"{scenario.name_of(side)} {'takes the lead' if leader else 'pulls ahead'}"
            rival = possessive(scenario.name_of(ENEMY[side]))
            detail = (
                f"{path_name} stands at {percent(done)}%, "
                f"and {rival} best path at {percent(rival_done)}%."
            )
            yield TurningPoint(check.week, side, title, detail)
            leader = side


def _ending(scenario: Scenario, end: GameEnded) -> TurningPoint:
    detail = f"{describe_outcome(scenario, end.winner, end.path)}."
    return TurningPoint(end.week, end.winner, "The end", detail)
