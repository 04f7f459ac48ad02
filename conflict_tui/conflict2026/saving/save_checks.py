"""Finds what the rules could never have left in a save of Conflict 2026.

No rule is run again: an old game stays sound when a rule is corrected. These checks ask only
for what the engine and the screens take for granted.
"""

from collections.abc import Collection, Iterable, Mapping
from functools import cache, partial
from typing import get_args

from attrs import NOTHING, fields_dict

from conflict_tui.conflict2026.rules import events as ev
from conflict_tui.conflict2026.rules.decisions import Assign, Bid, Decision, Order, Plan
from conflict_tui.conflict2026.rules.playback import changes_in
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.setup import set_up
from conflict_tui.conflict2026.rules.staffing import checked_council, checked_staffing
from conflict_tui.conflict2026.rules.state import Board, Nation, Outcome, Phase, State
from conflict_tui.conflict2026.rules.steps import DECIDED_AT, OPENED_BY, WEEK_STEPS, Step
from conflict_tui.conflict2026.rules.tables import SIDES, WORLD
from conflict_tui.conflict2026.scenarios.id_tables import id_tables, tables_named_by
from conflict_tui.core.errors import IllegalDecision
from conflict_tui.match.transcript import Transcript
from conflict_tui.storage.files.problems import MISSING, Faults, hint, quoted, under

SavedGame = Transcript[Scenario, State, Decision, ev.Event]

_SEALED: Mapping[Phase, type] = {Phase.BID: Bid, Phase.ASSIGN: Assign, Phase.PLAN: Plan}
_AWAITED: Mapping[Phase, list[tuple[str, ...]]] = {
    Phase.DRAFT: [(side,) for side in SIDES],
    Phase.SIDE_PLANS: [(WORLD,)],
    Phase.OVER: [()],
}
_WEEK = [step for step in WEEK_STEPS[1:] if step in OPENED_BY.values()]
"""The steps that events open within a week, in order. The next week's news follows them."""
_NOT_A_PLAYERS = "names an action that only side actors take"


def save_faults(game: SavedGame) -> Faults:
    scenario, weeks = game.setup, len(game.chapters)
    ceiling_of = cache(partial(_ceiling, scenario, set_up(scenario)))
    yield from under(("state",), _state(scenario, game.state))
    if game.state.board.week != weeks:
        yield "state", "board", "week", f"must be {weeks}, as the chapters"
    if WORLD in game.players and game.players[WORLD].is_human:
        yield "players", WORLD, "level", "must be given: no person plays this seat"
    for week, chapter in enumerate(game.chapters, 1):
        key, expected = ("chapters", str(week)), week
        yield from under((*key, "opening"), _state(scenario, chapter.opening))
        if chapter.opening.board.week != week or chapter.opening.phase is not Phase.BID:
            yield *key, "opening", f"must be the bid of week {week}"
        steps = [OPENED_BY[type(event)] for event in chapter.events if type(event) in OPENED_BY]
        if steps not in _possible_steps(week, game.state.phase if week == weeks else None):
            yield *key, "events", "do not follow the steps of a week to its phase"
        for place, event in enumerate(chapter.events):
            here = (*key, "events", place)
            if isinstance(event, ev.WeekBegan) and place > 1:
                expected = week + 1
            if event.week != expected:
                yield *here, "week", f"must be {expected}"
            yield from under(here, _event(scenario, event))
            for change in changes_in(event):
                name = quoted(".".join(number := (change.kind, change.side, change.what)))
                if (most := ceiling_of(*number)) is None:
                    yield *here, "changes", f"{name} is not a number on the board"
                elif max(change.before, change.after) > most:
                    yield *here, "changes", f"{name} must be at most {most}"


def _possible_steps(week: int, phase: Phase | None) -> list[list[Step]]:
    """The steps that a week's events can have opened by a phase, or by its end if that is None."""
    start = [Step.SPEECH, Step.NEWS] if week == 1 else []
    if phase is None:
        return [[*start, *_WEEK, Step.NEWS]]
    if phase is Phase.OVER:
        return [[*start, *_WEEK[:count], Step.GAME_OVER] for count in range(len(_WEEK) + 1)]
    reached = WEEK_STEPS[: WEEK_STEPS.index(DECIDED_AT[phase]) + 1]
    return [start + [step for step in _WEEK if step in reached]]


def _state(scenario: Scenario, state: State) -> Faults:
    board, phase = state.board, state.phase
    if faults := list(under(("board",), _board(scenario, board))):
        yield from faults
        return
    if (phase is Phase.OVER) != (board.outcome is not None):
        yield "phase", 'must be "over" exactly if the board has an outcome'
    if phase is Phase.DRAFT and not board.market:
        yield "board", "market", "must not be empty during the draft"
    if phase not in (Phase.BID, Phase.OVER) and board.initiative is None:
        yield "board", "initiative", MISSING
    unsealed = tuple(side for side in SIDES if side not in state.sealed)
    if state.awaited not in _AWAITED.get(phase, [unsealed] if unsealed else []):
        yield "awaited", f'does not fit the phase "{phase}" and what is sealed'
    for side, decision in state.sealed.items():
        if type(decision) is not _SEALED.get(phase):
            yield "sealed", side, f'is not a decision that the phase "{phase}" seals'
        elif isinstance(decision, Assign):
            yield from under(("sealed", side), _staffing(scenario, board.nations[side], decision))
        elif isinstance(decision, Plan):
            yield from under(("sealed", side, "orders"), _orders(scenario, side, decision.orders))
        elif isinstance(decision, Bid) and decision.amount > scenario.rules.max_bid:
            yield "sealed", side, "amount", f"must be at most {scenario.rules.max_bid}"
    if len(set(state.aftermath.activated)) < len(state.aftermath.activated):
        yield "aftermath", "activated", "names an actor twice"
    for place, risk in enumerate(state.aftermath.risks):
        if risk.actor in SIDES and risk.action not in scenario.actions:
            yield "aftermath", "risks", place, _NOT_A_PLAYERS


def _exactly(holder: object, **wanted: Collection[str]) -> Faults:
    """Each of these tables of the holder must have these keys, and no others."""
    for name, keys in wanted.items():
        table = holder[name] if isinstance(holder, Mapping) else getattr(holder, name)
        if table.keys() != set(keys):
            yield from ((name, key, MISSING) for key in keys if key not in table)
            yield from ((name, key, "does not belong here") for key in table if key not in keys)


def _board(scenario: Scenario, board: Board) -> Faults:
    yield from _exactly(board, nations=SIDES, strengths=scenario.actors)
    yield from _tracks(scenario, board)
    if board.escalation > scenario.rules.max_escalation:
        yield "escalation", f"must be at most {scenario.rules.max_escalation}"
    if board.outcome is not None:
        yield from under(("outcome",), _outcome(scenario, board.outcome))
    for side, nation in board.nations.items():
        yield from under(("nations", side), _nation(scenario, side, nation))


def _nation(scenario: Scenario, side: str, nation: Nation) -> Faults:
    gaps = _exactly(
        nation,
        indexes=scenario.indexes,
        stock=scenario.resources,
        buildings=scenario.lookups.buildings[side],
        specialists=(*scenario.specialists, *scenario.veterans),
        relations=scenario.actors,
        influence=scenario.lookups.arenas,
    )
    yield from [*gaps] or under(("staffing",), _staffing(scenario, nation, Assign(nation.staffing)))
    for building, level in nation.buildings.items():
        if level > (highest := scenario.buildings[building].max_level):
            yield "buildings", building, f"must be at most {highest}, not {level}"


def _staffing(scenario: Scenario, nation: Nation, assigned: Assign) -> Faults:
    try:
        checked_staffing(scenario, nation, assigned.staffing)
        checked_council(scenario, nation, assigned.council)
    except IllegalDecision as error:
        yield (f"is not possible: {error}",)


def _tracks(scenario: Scenario, holder: Board | ev.WeekEnded) -> Faults:
    yield from _exactly(holder, tracks=scenario.paths)
    for path, track in holder.tracks.items():
        if len(track.values) != (count := len(scenario.paths[path].conditions)):
            yield "tracks", path, "values", f"must have {count}, one for each condition"


def _outcome(scenario: Scenario, outcome: Outcome | ev.GameEnded) -> Faults:
    if outcome.path and scenario.paths[outcome.path].side != outcome.winner:
        yield "path", "must be one of the winner's paths"


def _orders(scenario: Scenario, side: str, orders: Iterable[Order]) -> Faults:
    for place, order in enumerate(orders):
        if cause := _order_fault(scenario, side, order.action, order.target):
            yield place, cause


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


def _event(scenario: Scenario, event: ev.Event) -> Faults:
    match event:
        case ev.ActionResolved():
            if cause := _order_fault(scenario, event.actor, event.action, event.target):
                yield (cause,)
        case ev.BidsRevealed():
            yield from _exactly(event, bids=SIDES)
        case ev.Staffed():
            yield from _exactly(event, staffing=SIDES)
            for side, staffing in event.staffing.items():
                if not staffing.keys() <= set(scenario.lookups.buildings[side]):
                    yield "staffing", side, "names the other side's building"
        case ev.PlansRevealed():
            yield from _exactly(event, plans=SIDES)
            for side in SIDES:
                yield from under(
                    ("plans", side), _orders(scenario, side, event.plans.get(side, ()))
                )
        case ev.CrisisRolled():
            if not (event.crisis is None) == (event.side is None) == (event.grade is None):
                yield ("must give crisis, side and grade together",)
            if (event.cause_actor is None) != (event.cause_action is None):
                yield ("must give cause_actor and cause_action together",)
            elif event.cause_actor in SIDES and event.cause_action not in scenario.actions:
                yield (_NOT_A_PLAYERS,)
        case ev.WeekEnded():
            yield from _tracks(scenario, event)
            yield from _exactly(event, indexes=SIDES)
            each = dict.fromkeys(event.indexes, scenario.indexes)
            yield from under(("indexes",), _exactly(event.indexes, **each))
        case ev.GameEnded():
            yield from _outcome(scenario, event)


def _ceiling(scenario: Scenario, board: Board, kind: str, side: str, what: str) -> float | None:
    """The most that a number on the board can be, by its type. None if it is not on the board."""
    holder = board.nations.get(side) if side else board
    if holder is None or (field := fields_dict(type(holder)).get(kind)) is None:
        return None
    if kind == "escalation":
        return None if what else scenario.rules.max_escalation
    key, number = get_args(field.type)
    # A table with a default lists only the entries that differ from theirs.
    if field.default is NOTHING:
        tables = [getattr(holder, kind)]
    else:
        tables = [id_tables(scenario)[name] for name in tables_named_by(key)]
    if tables and not any(what in table for table in tables):
        return None
    return scenario.buildings[what].max_level if kind == "buildings" else get_args(number)[1].high
