"""How Conflict 2026 is saved, with the types of a state narrowed to what the rules can produce."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from conflict_tui.conflict2026.rules import events as ev
from conflict_tui.conflict2026.rules.decisions import Assign, Bid, Decision, Order, Pick
from conflict_tui.conflict2026.rules.scenario import (
    ActorId,
    BuildingId,
    IndexId,
    Level,
    Percent,
    Relations,
    ResourceId,
    Scenario,
    SideActionId,
    SideId,
    SpecialistId,
)
from conflict_tui.conflict2026.rules.state import (
    Aftermath,
    Board,
    Nation,
    Outcome,
    Risk,
    State,
    Track,
)
from conflict_tui.conflict2026.rules.victory import progress, readings
from conflict_tui.conflict2026.saving.records import detailed
from conflict_tui.conflict2026.saving.save_checks import War, war_problems
from conflict_tui.conflict2026.saving.scenarios import read_scenario
from conflict_tui.core.schema import Between, IdOf
from conflict_tui.storage.savable import Savable
from conflict_tui.storage.strict import Id, Reading, Schema
from conflict_tui.storage.toml_files import Document

Seat = Annotated[str, IdOf("seats")]
Doer = Annotated[str, IdOf("sides", "actors")]
Target = Annotated[str, IdOf("sides", "actors", "sites", "buildings")]
PathId = Annotated[str, IdOf("paths")]
Week = Annotated[int, Between(1, 10_000)]
Amount = Annotated[int, Between(0, 10**9)]
Shift = Annotated[int, Between(-(10**9), 10**9)]
Staffing = Mapping[BuildingId, tuple[SpecialistId, ...]]
Tracks = Mapping[PathId, Track]
_ENDING = {"winner": SideId, "path": PathId, "completed": tuple[PathId, ...]}

_NARROWED: dict[type, Mapping[str, object]] = {
    Nation: {
        "indexes": Mapping[IndexId, Percent],
        "stock": Mapping[ResourceId, Amount],
        "buildings": Mapping[BuildingId, Level],
        "specialists": Mapping[SpecialistId, Annotated[int, Between(0, 10_000)]],
        "relations": Mapping[ActorId, Relations],
        "influence": Mapping[ActorId, Amount],
        "status": Mapping[str, Amount],
        "staffing": Staffing,
    },
    Track: {"values": tuple[Percent, ...], "streak": Annotated[int, Between(0, 10_000)]},
    Outcome: _ENDING,
    Board: {
        "week": Week,
        "escalation": Amount,
        "nations": Mapping[SideId, Nation],
        "strengths": Mapping[ActorId, Percent],
        "tracks": Tracks,
        "sites": Mapping[Annotated[str, IdOf("sites")], Percent],
        "turns": Mapping[ActorId, Amount],
        "market": tuple[SpecialistId, ...],
        "initiative": SideId,
    },
    Risk: {
        "side": SideId,
        "actor": Doer,
        "action": SideActionId,
        "points": Annotated[int, Between(1, 10_000)],
    },
    Aftermath: {"activated": tuple[ActorId, ...], "escalated": Mapping[SideId, Shift]},
    State: {"awaited": tuple[Seat, ...], "sealed": Mapping[SideId, Decision]},
    Order: {"action": Id, "target": Id},
    Bid: {"amount": Level},
    Pick: {"specialist": SpecialistId},
    Assign: {"staffing": Staffing},
    ev.Obstacle: {"what": Id, "amount": Shift},
    ev.SidePlanRejected: {"actor": Id},
    ev.Change: {"side": Id, "what": Id, "before": Amount, "after": Amount},
    ev.GameBegan: {"week": Week, "flavor": Annotated[int, Between(0, 2**31)]},
    ev.WeekBegan: {"market": tuple[SpecialistId, ...]},
    ev.BidsRevealed: {"bids": Mapping[SideId, Level], "initiative": SideId},
    ev.Drafted: {"side": SideId, "specialist": SpecialistId},
    ev.Staffed: {"staffing": Mapping[SideId, Staffing]},
    ev.ActionResolved: {
        "actor": Doer,
        "side": SideId,
        "action": SideActionId,
        "target": Target,
        "chance": Percent,
        "severity": Annotated[str, IdOf("severities")],
        "damage": Annotated[int, Between(0, 10**6)],
        "expected": Annotated[float, Between(0, 10**6)],
        "risk": Annotated[int, Between(0, 10_000)],
    },
    ev.ActorsActivated: {"named": tuple[ActorId, ...], "rolled": tuple[ActorId, ...]},
    ev.CrisisRolled: {
        "chance": Percent,
        "crisis": Annotated[str, IdOf("crises")],
        "side": SideId,
        "grade": Annotated[str, IdOf("crisis_grades")],
        "cause_actor": Doer,
        "cause_action": SideActionId,
    },
    ev.WeekEnded: {
        "escalation": Annotated[int, Between(0, 1000)],
        "indexes": Mapping[SideId, Mapping[IndexId, Percent]],
        "tracks": Tracks,
    },
    ev.GameEnded: _ENDING,
}

# Changes are most of a save, so each is one string: "stock.israel.budget 3 5".
_CHANGE = re.compile(r"(\w+)\.(\w*)\.(\S*) (\d{1,18}) (\d{1,18})", re.ASCII)


def _change_as_text(change: ev.Change) -> str:
    return f"{change.kind}.{change.side}.{change.what} {change.before} {change.after}"


def _change_as_table(text: Any) -> Any:
    found = _CHANGE.fullmatch(text.lower()) if type(text) is str else None
    if found is None:
        return text
    kind, side, what, before, after = found.groups()
    return {"kind": kind, "side": side, "what": what, "before": int(before), "after": int(after)}


def _read_setup(document: Document, reading: Reading) -> Scenario:
    own = Reading()
    scenario = read_scenario(document, own)
    reading.take(own, under="setup")
    reading.ids = {
        **own.ids,
        "seats": (*scenario.sides, "world"),
        "severities": scenario.rules.severities,
        "crisis_grades": scenario.rules.crisis_grades,
    }
    return scenario


def _standing(war: War) -> str:
    scenario, board = war.setup, war.state.board
    if board.outcome is None:
        nearest = dict.fromkeys(scenario.sides, 0.0)
        for path in scenario.paths.values():
            done = progress(scenario, path, readings(board, path))
            nearest[path.side] = max(nearest[path.side], done)
        return ", ".join(f"{scenario.name_of(side)} {done:.0%}" for side, done in nearest.items())
    if board.outcome.winner is None:
        return "Ceasefire"
    how = scenario.paths[board.outcome.path].name if board.outcome.path else "resignation"
    return f"{scenario.name_of(board.outcome.winner)} won: {how}"


WAR = Savable(
    state=State,
    decision=Decision,
    event=ev.Event,
    schema=Schema(_NARROWED, {ev.Change: _change_as_table}),
    spellings={ev.Change: _change_as_text},
    read_setup=_read_setup,
    problems=war_problems,
    title=lambda scenario: scenario.name,
    standing=_standing,
    detailed=detailed,
)
