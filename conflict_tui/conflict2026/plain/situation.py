"""The board in sentences: what the player cards show."""

from collections import Counter
from collections.abc import Iterator, Mapping

from conflict_tui.conflict2026.plain.sentences import sentence
from conflict_tui.conflict2026.play.pages import conditions, gauges
from conflict_tui.conflict2026.rules.decisions import Staffing
from conflict_tui.conflict2026.rules.income import income
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.staffing import reserve, veterans_of
from conflict_tui.conflict2026.rules.state import Board
from conflict_tui.conflict2026.rules.tables import ENEMY, MAX_RELATIONS
from conflict_tui.conflict2026.text import outlook
from conflict_tui.conflict2026.text.wording import amounts, counted, listed, people, possessive


def stock(scenario: Scenario, held: Mapping[str, int]) -> str:
    return amounts(scenario, held) if any(held.values()) else "nothing"


def posts(scenario: Scenario, staffing: Staffing) -> str:
    filled = (
        f"{people(scenario, Counter(staff))} in the {scenario.name_of(building)}"
        for building, staff in staffing.items()
        if staff
    )
    return "; ".join(filled) or "nobody"


def indexes(scenario: Scenario, board: Board, side: str) -> str:
    return ", ".join(f"{scenario.name_of(k)} {n}" for k, n in gauges(scenario, board, side).items())


def council(scenario: Scenario, board: Board, side: str) -> str:
    names = listed(map(scenario.name_of, veterans_of(scenario, board.nations[side])))
    seats = counted(scenario.rules.council_seats, "seat")
    told = f"{names}. Type c for their traits" if names else "empty"
    return f"{possessive(scenario.name_of(side))} council of {seats}: {told}."


def status(scenario: Scenario, board: Board, first: str) -> Iterator[str]:
    holder = (
        f" {scenario.name_of(board.initiative)} has the initiative." if board.initiative else ""
    )
    escalation = " ".join(outlook.describe_escalation(scenario, board.escalation, first))
    yield f"Week {board.week}.{holder} {escalation}"
    for side in (first, ENEMY[first]):
        nation, name = board.nations[side], scenario.name_of(side)
        yield f"\n{name}: {indexes(scenario, board, side)}."
        yield f"Stock: {stock(scenario, nation.stock)}."
        yield f"Next week's income: {stock(scenario, income(scenario, board, side))}."
        yield f"At work: {posts(scenario, nation.staffing)}."
        idle = {kind: n for kind, n in reserve(nation).items() if kind in scenario.specialists}
        yield f"In reserve: {people(scenario, idle)}."
        yield from ([council(scenario, board, side)] if scenario.veterans else [])
        yield from map(sentence, conditions(scenario, board, side))
    if damaged := [f"{scenario.name_of(site)} {left}" for site, left in board.sites.items()]:
        yield f"\nDamaged sites, out of 100: {', '.join(damaged)}."


def relations(scenario: Scenario, board: Board) -> Iterator[str]:
    for side, nation in board.nations.items():
        each = ", ".join(f"{scenario.name_of(key)} {n}" for key, n in nation.relations.items())
        yield f"{possessive(scenario.name_of(side))} relations, out of {MAX_RELATIONS}: {each}."
