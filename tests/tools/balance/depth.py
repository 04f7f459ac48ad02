"""Counts, from one game's events, whatever shows that the game is a duel and not two races."""

from collections import Counter

from attrs import frozen

from conflict_tui.conflict2026.rules.consequences import damages
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.events import ActionResolved, CrisisRolled
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.playback import changes_in
from conflict_tui.conflict2026.rules.setup import set_up
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES
from conflict_tui.conflict2026.rules.victory import condition_key

LATE = 8
"""The week from which the crisis chance is looked at."""


@frozen
class Depth:
    peak: int
    """The highest that escalation rose."""
    at_cap: list
    """For each late week, whether the crisis chance was at its cap."""
    strikes: Counter
    """The main sides' strikes, by site."""
    foiled: list
    """For each package that was ordered, whether the opponent foiled it."""
    took_stock: list
    """For each order of a main side, whether the opponent lost stock by it."""
    largest_blow: int
    offered: bool
    path_damage: Counter
    """The winning path's damage, by "own", "allies" or "other"."""


def depth_of(scenario, events, path):
    actions = [event for event in events if isinstance(event, ActionResolved)]
    own = [event for event in actions if event.actor in SIDES]
    changes = [change for event in events for change in changes_in(event)]
    return Depth(
        peak=max((c.after for c in changes if c.kind == "escalation"), default=0),
        at_cap=[
            event.chance >= scenario.rules.max_crisis
            for event in events
            if isinstance(event, CrisisRolled) and event.week >= LATE
        ],
        strikes=Counter(e.target for e in own if e.target in scenario.sites and not e.obstacle),
        foiled=[bool(e.foiled_by) for e in own if e.action in scenario.lookups.packages[e.side]],
        took_stock=[any(_is_loss(c, "stock", e.side) for c in e.changes) for e in own],
        largest_blow=max(map(_largest_loss, actions), default=0),
        offered=any(c.what == "ceasefire_offer" for c in changes),
        path_damage=_path_damage(scenario.paths[path], events) if path else Counter(),
    )


def package_swings(scenario):
    """Each package's best success over its worst."""
    board = set_up(scenario)
    for side in SIDES:
        for key in scenario.lookups.packages[side]:
            order = Order(key, PlanBuilder(scenario, board, side).candidates(key)[0])
            yield from (max(d.amounts) / min(d.amounts) for d in damages(scenario, side, order))


def _is_loss(change, kind, side):
    return change.kind == kind and change.side == ENEMY[side] and change.delta < 0


def _largest_loss(event):
    lost = Counter()
    for change in event.changes:
        if _is_loss(change, "indexes", event.side):
            lost[change.what] -= change.delta
    return max([event.damage, *lost.values()])


def _path_damage(path, events):
    keys = {condition_key(path, each) for each in path.conditions if each.kind != "relations"}
    done = Counter()
    for event in events:
        source = "other"
        if isinstance(event, ActionResolved) and event.side == path.side:
            source = "own" if event.actor in SIDES else "allies"
        for change in changes_in(event):
            if (change.kind, change.side, change.what) in keys and change.delta < 0:
                done[source] -= change.delta
    return done
