"""Finds what the rules could never have left in a save of Conflict 2026.

No rule is run again: an old game stays sound when a rule is corrected. These checks ask only
for what the engine and the screens take for granted.
"""

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cache, partial
from typing import get_args

from attrs import NOTHING, fields_dict

from conflict_tui.conflict2026.rules import events as ev
from conflict_tui.conflict2026.rules.decisions import Assign, Bid, Decision, Order, Plan
from conflict_tui.conflict2026.rules.playback import changes_in
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.setup import set_up
from conflict_tui.conflict2026.rules.staffing import checked_council, checked_staffing
from conflict_tui.conflict2026.rules.state import Board, Nation, Outcome, Phase, State, Track
from conflict_tui.conflict2026.rules.steps import DECIDED_AT, OPENED_BY, WEEK_STEPS, Step
from conflict_tui.conflict2026.rules.tables import SIDES, WORLD
from conflict_tui.conflict2026.scenarios.id_tables import id_tables
from conflict_tui.core.errors import IllegalDecision
from conflict_tui.core.schema import Between, IdOf
from conflict_tui.match.transcript import Transcript
from conflict_tui.storage.files.problems import MISSING, Key, Problem, hint, quoted

SavedGame = Transcript[Scenario, State, Decision, ev.Event]
Problems = Iterator[Problem]

_SEALED: Mapping[Phase, type] = {Phase.BID: Bid, Phase.ASSIGN: Assign, Phase.PLAN: Plan}
_AWAITED: Mapping[Phase, list[tuple[str, ...]]] = {
    Phase.DRAFT: [(side,) for side in SIDES],
    Phase.SIDE_PLANS: [(WORLD,)],
    Phase.OVER: [()],
}

_WEEK = [step for step in WEEK_STEPS[1:] if step in OPENED_BY.values()]
"""The steps that events open within a week, in order. The next week's news follows them."""


def save_problems(game: SavedGame) -> Problems:
    scenario = game.setup
    ceiling_of = cache(partial(_ceiling, scenario, set_up(scenario)))
    yield from _state(scenario, game.state, ("state",))
    if game.state.board.week != len(game.chapters):
        yield Problem(("state", "board", "week"), f"must be {len(game.chapters)}, as the chapters")
    if game.players.get(WORLD) is not None and game.players[WORLD].is_human:
        yield Problem(("players", WORLD, "level"), "must be given: no person plays this seat")
    for week, chapter in enumerate(game.chapters, 1):
        key: Key = ("chapters", str(week))
        yield from _state(scenario, chapter.opening, (*key, "opening"))
        if chapter.opening.board.week != week or chapter.opening.phase is not Phase.BID:
            yield Problem((*key, "opening"), f"must be the bid of week {week}")
        steps = [OPENED_BY[type(event)] for event in chapter.events if type(event) in OPENED_BY]
        if steps not in _possible_steps(
            week, game.state.phase if week == len(game.chapters) else None
        ):
            yield Problem((*key, "events"), "do not follow the steps of a week to its phase")
        expected = week
        for place, event in enumerate(chapter.events):
            here = (*key, "events", place)
            if isinstance(event, ev.WeekBegan) and place > 1:
                expected = week + 1
            if event.week != expected:
                yield Problem((*here, "week"), f"must be {expected}")
            yield from _event(scenario, event, here)
            yield from _changes(ceiling_of, changes_in(event), (*here, "changes"))


def _possible_steps(week: int, phase: Phase | None) -> list[list[Step]]:
    """The steps that a week's events can have opened by a phase, or by its end if that is None."""
    start = [Step.SPEECH, Step.NEWS] if week == 1 else []
    if phase is None:
        return [[*start, *_WEEK, Step.NEWS]]
    if phase is Phase.OVER:
        return [[*start, *_WEEK[:count], Step.GAME_OVER] for count in range(len(_WEEK) + 1)]
    reached = WEEK_STEPS[: WEEK_STEPS.index(DECIDED_AT[phase]) + 1]
    return [start + [step for step in _WEEK if step in reached]]


def _state(scenario: Scenario, state: State, key: Key) -> Problems:
    board, phase = state.board, state.phase
    if problems := list(_board(scenario, board, (*key, "board"))):
        yield from problems
        return
    if (phase is Phase.OVER) != (board.outcome is not None):
        yield Problem((*key, "phase"), 'must be "over" exactly if the board has an outcome')
    if phase is Phase.DRAFT and not board.market:
        yield Problem((*key, "board", "market"), "must not be empty during the draft")
    if phase not in (Phase.BID, Phase.OVER) and board.initiative is None:
        yield Problem((*key, "board", "initiative"), MISSING)
    if phase in _SEALED:
        choices = [tuple(side for side in SIDES if side not in state.sealed)]
    else:
        choices = _AWAITED[phase]
    if state.awaited not in choices or (phase is not Phase.OVER and not state.awaited):
        yield Problem((*key, "awaited"), f'does not fit the phase "{phase}" and what is sealed')
    for side, decision in state.sealed.items():
        here = (*key, "sealed", side)
        if type(decision) is not _SEALED.get(phase):
            yield Problem(here, f'is not a decision that the phase "{phase}" seals')
        elif isinstance(decision, Assign):
            yield from _staffing(scenario, board.nations[side], decision, here)
        elif isinstance(decision, Plan):
            yield from _orders(scenario, side, decision.orders, (*here, "orders"))
        elif isinstance(decision, Bid) and decision.amount > scenario.rules.max_bid:
            yield Problem((*here, "amount"), f"must be at most {scenario.rules.max_bid}")
    if len(set(state.aftermath.activated)) < len(state.aftermath.activated):
        yield Problem((*key, "aftermath", "activated"), "names an actor twice")
    for place, risk in enumerate(state.aftermath.risks):
        if risk.actor in SIDES and risk.action not in scenario.actions:
            yield Problem((*key, "aftermath", "risks", place), _NOT_A_PLAYERS)


_NOT_A_PLAYERS = "names an action that only side actors take"


def _board(scenario: Scenario, board: Board, key: Key) -> Problems:
    yield from _exactly(SIDES, board.nations, (*key, "nations"))
    yield from _exactly(scenario.actors, board.strengths, (*key, "strengths"))
    yield from _tracks(scenario, board.tracks, (*key, "tracks"))
    if board.escalation > scenario.rules.max_escalation:
        yield Problem((*key, "escalation"), f"must be at most {scenario.rules.max_escalation}")
    if board.outcome is not None:
        yield from _outcome(scenario, board.outcome, (*key, "outcome"))
    for side, nation in board.nations.items():
        yield from _nation(scenario, side, nation, (*key, "nations", side))


def _nation(scenario: Scenario, side: str, nation: Nation, key: Key) -> Problems:
    tables = {
        "indexes": scenario.indexes,
        "stock": scenario.resources,
        "buildings": scenario.lookups.buildings[side],
        "specialists": (*scenario.specialists, *scenario.veterans),
        "relations": scenario.actors,
        "influence": scenario.lookups.arenas,
    }
    problems = [
        problem
        for name, wanted in tables.items()
        for problem in _exactly(wanted, getattr(nation, name), (*key, name))
    ]
    yield from problems or _staffing(scenario, nation, Assign(nation.staffing), (*key, "staffing"))
    for building, level in nation.buildings.items():
        if level > (highest := scenario.buildings[building].max_level):
            yield Problem((*key, "buildings", building), f"must be at most {highest}, not {level}")


def _exactly(wanted: Collection[str], table: Mapping[str, object], key: Key) -> Problems:
    if table.keys() != set(wanted):
        yield from (Problem((*key, name), MISSING) for name in wanted if name not in table)
        yield from (Problem((*key, n), "does not belong here") for n in table if n not in wanted)


def _staffing(scenario: Scenario, nation: Nation, assigned: Assign, key: Key) -> Problems:
    try:
        checked_staffing(scenario, nation, assigned.staffing)
        checked_council(scenario, nation, assigned.council)
    except IllegalDecision as error:
        yield Problem(key, f"is not possible: {error}")


def _tracks(scenario: Scenario, tracks: Mapping[str, Track], key: Key) -> Problems:
    yield from _exactly(scenario.paths, tracks, key)
    for path, track in tracks.items():
        if len(track.values) != (count := len(scenario.paths[path].conditions)):
            yield Problem((*key, path, "values"), f"must have {count}, one for each condition")


def _outcome(scenario: Scenario, outcome: Outcome | ev.GameEnded, key: Key) -> Problems:
    if outcome.path and scenario.paths[outcome.path].side != outcome.winner:
        yield Problem((*key, "path"), "must be one of the winner's paths")


def _orders(scenario: Scenario, side: str, orders: Iterable[Order], key: Key) -> Problems:
    for place, order in enumerate(orders):
        if cause := _order_fault(scenario, side, order.action, order.target):
            yield Problem((*key, place), cause)


def _order_fault(scenario: Scenario, actor: str, action: str, target: str | None) -> str:
    if actor in SIDES and action not in (own := scenario.lookups.actions[actor]):
        return f"{quoted(action)} is not one of this side's actions{hint(action, own)}"
    kind = scenario.action_of(actor, action).target
    if kind == "site":
        fits = bool(target and scenario.lookups.alignment.get(target))
    elif kind == "own_site":
        fits = target in scenario.sites
    elif kind == "building":
        fits = target in scenario.lookups.buildings.get(actor, ())
    elif kind in ("actor", "actor_or_enemy") and target in scenario.actors:
        fits = True
    else:
        fits = target is None if kind == "none" else kind != "actor" and target in SIDES
    return "" if fits else f"{quoted(target or '')} is not a target for {quoted(action)}"


def _event(scenario: Scenario, event: ev.Event, key: Key) -> Problems:
    match event:
        case ev.ActionResolved():
            if cause := _order_fault(scenario, event.actor, event.action, event.target):
                yield Problem(key, cause)
        case ev.BidsRevealed():
            yield from _exactly(SIDES, event.bids, (*key, "bids"))
        case ev.Staffed():
            yield from _exactly(SIDES, event.staffing, (*key, "staffing"))
            for side, staffing in event.staffing.items():
                if not staffing.keys() <= set(scenario.lookups.buildings[side]):
                    yield Problem((*key, "staffing", side), "names the other side's building")
        case ev.PlansRevealed():
            yield from _exactly(SIDES, event.plans, (*key, "plans"))
            for side in filter(event.plans.__contains__, SIDES):
                yield from _orders(scenario, side, event.plans[side], (*key, "plans", side))
        case ev.CrisisRolled():
            if not (event.crisis is None) == (event.side is None) == (event.grade is None):
                yield Problem(key, "must give crisis, side and grade together")
            if (event.cause_actor is None) != (event.cause_action is None):
                yield Problem(key, "must give cause_actor and cause_action together")
            elif event.cause_actor in SIDES and event.cause_action not in scenario.actions:
                yield Problem(key, _NOT_A_PLAYERS)
        case ev.WeekEnded():
            yield from _tracks(scenario, event.tracks, (*key, "tracks"))
            yield from _exactly(SIDES, event.indexes, (*key, "indexes"))
            for side, indexes in event.indexes.items():
                yield from _exactly(scenario.indexes, indexes, (*key, "indexes", side))
        case ev.GameEnded():
            yield from _outcome(scenario, event, key)


def _ceiling(scenario: Scenario, board: Board, kind: str, side: str, what: str) -> float | None:
    """The most that a number on the board can be, by its type. None if it is not on the board."""
    holder = board.nations.get(side) if side else board
    if holder is None or (field := fields_dict(type(holder)).get(kind)) is None:
        return None
    if isinstance(table := getattr(holder, kind), Mapping):
        key, number = get_args(field.type)
        # A table with a default lists only the entries that differ from theirs.
        tables = [name for mark in get_args(key) if isinstance(mark, IdOf) for name in mark.tables]
        if field.default is NOTHING:
            exists = what in table
        else:
            exists = not tables or any(what in id_tables(scenario)[name] for name in tables)
    else:
        number, exists = field.type, not what
    if not exists:
        return None
    if kind == "buildings":
        return scenario.buildings[what].max_level
    if kind == "escalation":
        return scenario.rules.max_escalation
    return next((mark.high for mark in get_args(number) if isinstance(mark, Between)), math.inf)


def _changes(
    ceiling_of: Callable[[str, str, str], float | None], changes: Iterable[ev.Change], key: Key
) -> Problems:
    for change in changes:
        number = change.kind, change.side, change.what
        if (ceiling := ceiling_of(*number)) is None:
            yield Problem(key, f"{quoted('.'.join(number))} is not a number on the board")
        elif max(change.before, change.after) > ceiling:
            yield Problem(key, f"{quoted('.'.join(number))} must be at most {ceiling}")
