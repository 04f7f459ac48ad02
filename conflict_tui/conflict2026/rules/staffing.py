"""Step 5: specialists in buildings and in reserve, and veterans in the council."""

from collections.abc import Mapping

from attrs import evolve

from conflict_tui.conflict2026.rules.decisions import Staffing
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Board, Nation
from conflict_tui.core.errors import IllegalDecision
from conflict_tui.core.frozen import freeze, thaw


def reserve(nation: Nation, staffing: Staffing | None = None) -> dict[str, int]:
    """The specialists who staff no building, now or under another staffing."""
    idle = thaw(nation.specialists)
    for staff in (nation.staffing if staffing is None else staffing).values():
        for kind in staff:
            idle[kind] -= 1
    return idle


def vacancies(scenario: Scenario, nation: Nation, staffing: Staffing, kind: str) -> list[str]:
    """A building for each empty slot that this kind of specialist could fill."""
    return [
        building
        for building, level in nation.buildings.items()
        if level and kind in scenario.buildings[building].staff
        for _ in range(level - len(staffing.get(building, ())))
    ]


def placed(staffing: Staffing, building: str, kind: str) -> Staffing:
    return {**staffing, building: (*staffing.get(building, ()), kind)}


def proposed_moves(scenario: Scenario, nation: Nation) -> list[tuple[str, str]]:
    """(specialist, building) for each one in reserve who has exactly one compatible vacancy."""
    staffing, moves = nation.staffing, []
    for kind, idle in reserve(nation).items():
        # Vacancies are counted as the phase opens, so that one move does not lead to another.
        slots = vacancies(scenario, nation, nation.staffing, kind)
        if idle and len(slots) == 1 and slots[0] in vacancies(scenario, nation, staffing, kind):
            staffing = placed(staffing, slots[0], kind)
            moves.append((kind, slots[0]))
    return moves


def checked_staffing(scenario: Scenario, nation: Nation, staffing: Staffing) -> Staffing:
    """A frozen copy without empty buildings. Raises IllegalDecision."""
    idle = thaw(nation.specialists)
    for key, staff in staffing.items():
        if key not in nation.buildings:
            raise IllegalDecision(f"You have no building {key!r}.")
        building, level = scenario.buildings[key], nation.buildings[key]
        if len(staff) > level:
            raise IllegalDecision(f"{building.name} has room for {level}, not {len(staff)}.")
        for kind in staff:
            if kind not in building.staff:
                raise IllegalDecision(f"{building.name} has no work for {kind!r}.")
            idle[kind] -= 1
            if idle[kind] < 0:
                name = scenario.specialists[kind].name
                raise IllegalDecision(f"You have no further {name} for {building.name}.")
    return freeze({key: staffing[key] for key in nation.buildings if staffing.get(key)})


def restaffed(board: Board, staffing: Mapping[str, Staffing]) -> Board:
    """The board with new staffing for one side or both."""
    nations = {
        side: evolve(nation, staffing=staffing[side]) if side in staffing else nation
        for side, nation in board.nations.items()
    }
    return evolve(board, nations=freeze(nations))


def veterans_of(scenario: Scenario, nation: Nation) -> tuple[str, ...]:
    """Its council. Between the draft and the assignment there may be more of them than seats."""
    return tuple([key for key in scenario.veterans if nation.specialists[key]])


def checked_council(
    scenario: Scenario, nation: Nation, council: tuple[str, ...] | None
) -> tuple[str, ...]:
    """Raises IllegalDecision."""
    held, seats = veterans_of(scenario, nation), scenario.rules.council_seats
    if council is None:
        return held[:seats]
    for place, veteran in enumerate(council):
        if veteran not in held or veteran in council[:place]:
            raise IllegalDecision(f"You have no further veteran {veteran!r} for the council.")
    if len(council) > seats:
        raise IllegalDecision(f"The council has {seats} seats, not {len(council)}.")
    return council
