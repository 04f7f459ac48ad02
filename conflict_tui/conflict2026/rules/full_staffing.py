"""A staffing that leaves as few in reserve as the empty slots allow."""

from collections.abc import Mapping

from conflict_tui.conflict2026.rules.decisions import Staffing
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.staffing import placed, reserve
from conflict_tui.conflict2026.rules.state import Nation


def fullest_moves(
    scenario: Scenario, nation: Nation, staffing: Staffing, held: Mapping[str, int]
) -> list[tuple[str, str]]:
    """(specialist, building) for as many of the reserve as can work, but for those `held` back.

    It is a maximum matching: a newcomer may take a slot from one who has somewhere else to go.
    The slots that yield most are filled first.
    """
    slots = [
        (building, place)
        for building, level in nation.buildings.items()
        for place in range(len(staffing.get(building, ())), level)
    ]
    slots.sort(key=lambda slot: -sum(scenario.buildings[slot[0]].produces.values()))
    filled: dict[tuple[str, int], str] = {}

    def seat(kind: str, tried: set[tuple[str, int]]) -> bool:
        for slot in sorted(slots, key=filled.__contains__):
            if slot not in tried and kind in scenario.buildings[slot[0]].staff:
                tried.add(slot)
                if slot not in filled or seat(filled[slot], tried):
                    filled[slot] = kind
                    return True
        return False

    for kind, idle in reserve(nation, staffing).items():
        for _ in range(min(idle - held.get(kind, 0), len(slots))):
            seat(kind, set())
    return [(filled[slot], slot[0]) for slot in slots if slot in filled]


def after_moves(staffing: Staffing, moves: list[tuple[str, str]]) -> Staffing:
    for kind, building in moves:
        staffing = placed(staffing, building, kind)
    return staffing
