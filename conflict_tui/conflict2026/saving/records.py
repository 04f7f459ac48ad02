"""What the Service Record keeps of a game of Conflict 2026."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from attrs import evolve

from conflict_tui.conflict2026.rules import events as ev
from conflict_tui.conflict2026.rules.arenas import controller
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Board
from conflict_tui.conflict2026.rules.tables import CIVILIAN_DEATHS, ENEMY, SIDES
from conflict_tui.conflict2026.text.changes import damage_done
from conflict_tui.core.frozen import freeze
from conflict_tui.storage.records.game_record import ActionLog, Ending, GameRecord, SideLog


def with_details(
    scenario: Scenario, board: Board, events: Sequence[ev.Event], record: GameRecord
) -> GameRecord:
    """Adds how the game ended, and what each side did."""
    outcome = board.outcome
    assert outcome is not None
    sides = {side: _side_log(scenario, board, events, side) for side in SIDES}
    path = outcome.path or ""
    ending: Ending = "victory" if path else "time" if outcome.on_time else "resignation"
    gone, late = (ENEMY[outcome.winner],) if outcome.winner and not path else (), outcome.on_time
    used = {
        "sides": set(SIDES),
        "paths": {path},
        "actions": {action for log in sides.values() for action in log.actions},
        "buildings": {building for log in sides.values() for building in log.built},
        "specialists": {kind for log in sides.values() for kind in log.drafted},
        "actors": {arena for log in sides.values() for arena in (*log.influence, *log.arenas)},
        "crises": {crisis for log in sides.values() for crisis in log.crises},
    }
    names = {
        table: freeze(
            {key: each.name for key, each in getattr(scenario, table).items() if key in ids}
        )
        for table, ids in used.items()
    }
    return evolve(
        record,
        ending=ending if path or gone else "ceasefire",
        resigned=() if late else gone,
        timed_out=gone if late else (),
        path=path,
        escalation=tuple(event.escalation for event in events if isinstance(event, ev.WeekEnded)),
        sides=freeze(sides),
        names=freeze(names),
    )


def _side_log(scenario: Scenario, board: Board, events: Sequence[ev.Event], side: str) -> SideLog:
    actions: dict[str, list[ev.ActionResolved]] = defaultdict(list)
    for event in events:
        if isinstance(event, ev.ActionResolved) and event.actor == side and event.obstacle is None:
            actions[event.action].append(event)
    bids = [event for event in events if isinstance(event, ev.BidsRevealed)]
    crises = [e for e in events if isinstance(e, ev.CrisisRolled) and e.side == side]
    influence, done = board.nations[side].influence, [e for each in actions.values() for e in each]
    bombed = {(e.week, e.action) for e in done if e.success and scenario.actions[e.action].bombards}
    blamed = (e for e in crises if e.cause_actor == side and (e.week, e.cause_action) in bombed)
    return SideLog(
        actions=freeze({action: _action_log(scenario, uses) for action, uses in actions.items()}),
        built=_counted(
            c.what for e in done for c in e.changes if c.kind == "buildings" and c.side == side
        ),
        drafted=_counted(
            e.specialist for e in events if isinstance(e, ev.Drafted) and e.side == side
        ),
        influence=freeze({arena: held for arena, held in influence.items() if held > 0}),
        arenas=tuple(arena for arena in influence if controller(scenario, board, arena) == side),
        city_hits=sum(_hit_a_city(scenario, e) for e in done),
        deadly_incidents=sum(e.crisis == CIVILIAN_DEATHS for e in blamed),
        contested=len(bids),
        initiative=sum(event.initiative == side for event in bids),
        bids=sum(event.bids[side] for event in bids),
        crises=_counted(e.crisis for e in crises if e.crisis),
    )


def _hit_a_city(scenario: Scenario, event: ev.ActionResolved) -> bool:
    site = scenario.sites.get(event.target or "")
    if site is None or not event.success or not scenario.site_kinds[site.kind].populated:
        return False
    return scenario.action_of(event.actor, event.action).weapon != "cyber"


def _action_log(scenario: Scenario, actions: Sequence[ev.ActionResolved]) -> ActionLog:
    rolled = [event for event in actions if event.chance is not None]
    return ActionLog(
        uses=len(actions),
        rolled=len(rolled),
        hits=sum(event.success for event in rolled),
        expected_hits=sum(event.chance or 0 for event in rolled) / 100,
        damage=sum(damage_done(scenario, event) for event in actions),
        expected_damage=round(sum(event.expected for event in actions), 2),
    )


def _counted(things: Iterable[str]) -> Mapping[str, int]:
    return freeze(Counter(things))
