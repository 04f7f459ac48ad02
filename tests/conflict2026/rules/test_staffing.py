import pytest

from conflict_tui.conflict2026.rules.decisions import Assign
from conflict_tui.conflict2026.rules.staffing import proposed_moves
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.core.errors import IllegalDecision
from tests.tools.positions import Position, stock

NOBODY = dict.fromkeys(stock().specialists, 0)


@pytest.mark.parametrize(
    ("staffing", "cause"),
    [
        ({"war_room": ("planner", "planner")}, "room for 1"),
        ({"cyber_command": ("intel_cell",)}, "room for 0"),
        ({"war_room": ("jurist",)}, "no work for 'jurist'"),
        ({"legal_bureau": ("jurist",)}, "no further Jurist"),
        ({"proxy_channel": ("diplomat",)}, "no building 'proxy_channel'"),
    ],
)
def test_an_impossible_staffing_is_refused_with_its_cause(staffing, cause):
    position = Position({"israel.specialists.jurist": 0}).at(Phase.ASSIGN)
    with pytest.raises(IllegalDecision, match=cause):
        position.decide("israel", Assign(staffing))


def test_assignments_become_public_together_and_carry_over():
    position = Position().at(Phase.ASSIGN)
    position.decide("israel", Assign({"war_room": ["planner"]}))
    assert not position.game.view(position.state, "iran").board.nations["israel"].staffing
    position.decide("iran", Assign({}))
    assert position.state.phase is Phase.PLAN
    position.plans()
    position.finish()
    assert position.board.week == 2
    assert dict(position.israel.staffing) == {"war_room": ("planner",)}


def test_a_specialist_can_be_taken_back_into_reserve():
    position = Position({"israel.staffing.war_room": ("planner",)}).at(Phase.ASSIGN)
    position.decide("israel", Assign({}))
    position.decide("iran", Assign({}))
    assert not position.israel.staffing


@pytest.mark.parametrize(("level", "moves"), [(0, []), (1, [("planner", "war_room")]), (2, [])])
def test_a_move_is_proposed_only_for_exactly_one_compatible_vacancy(level, moves):
    position = Position(
        {"israel.specialists": {**NOBODY, "planner": 2}, "israel.buildings.war_room": level}
    )
    assert proposed_moves(position.scenario, position.israel) == moves


def test_staff_at_work_cannot_be_committed_to_an_action():
    position = Position(
        {"iran.specialists.planner": 1, "iran.staffing.war_room": ("planner",)},
        {"actions.military_shock.needs.specialist": "planner"},
    )
    with pytest.raises(IllegalDecision, match="needs a Planner in reserve"):
        position.act("iran", "military_shock")


def test_a_commitment_holds_one_specialist_for_one_week():
    needs = {
        f"actions.{action}.needs.specialist": "intel_cell"
        for action in ("nuclear_removal", "covert_operation")
    }
    position = Position({"israel.specialists.intel_cell": 1}, needs)
    with pytest.raises(IllegalDecision, match="needs an Intel Cell in reserve"):
        position.plans(
            israel=[("nuclear_removal", "fordow_enrichment_plant"), ("covert_operation", "iran")]
        )
    position.act("israel", "nuclear_removal")
    position.finish()
    assert position.israel.specialists["intel_cell"] == 1
    assert position.act("israel", "covert_operation").success


def test_a_specialist_with_two_vacancies_stays_in_reserve_though_another_takes_one():
    position = Position(
        {
            "israel.specialists": {**NOBODY, "diplomat": 2, "economist": 1},
            "israel.staffing": {"foreign_ministry": ("diplomat",)},
            "israel.buildings.revenue_office": 1,
            "israel.buildings.trade_office": 1,
        }
    )
    assert proposed_moves(position.scenario, position.israel) == [("diplomat", "trade_office")]
