import pytest

from conflict_tui.conflict2026.rules.arenas import controller
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.income import income
from conflict_tui.conflict2026.rules.odds import odds
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.core.errors import IllegalDecision
from tests.tools.positions import MISS, Position, deltas

BOTH_TRADE_WITH = {"china", "qatar", "saudi_arabia", "jordan", "turkey", "oman", "iraq", "kuwait"}


def targets(position, side, action):
    return set(PlanBuilder(position.scenario, position.board, side).targets(action))


@pytest.mark.parametrize(
    ("israel", "iran", "holder"),
    [(5, 3, "israel"), (4, 0, None), (5, 4, None), (9, 9, None), (8, 10, "iran")],
)
def test_control_takes_5_influence_and_a_lead_of_2(israel, iran, holder):
    position = Position({"israel.influence.turkey": israel, "iran.influence.turkey": iran})
    assert controller(position.scenario, position.board, "turkey") == holder


@pytest.mark.parametrize(
    ("arena", "action", "target"),
    [
        ("united_states", "air_strike", "tehran"),
        ("european_union", "meet_partner", "oman"),
        ("hague_court", "meet_partner", "oman"),
        ("russia", "missile_salvo", "tehran"),
        ("qatar", "narrative_campaign", "iran"),
    ],
)
def test_an_arena_gives_its_bonus_only_while_controlled(arena, action, target):
    def chance(influence):
        position = Position({f"israel.influence.{arena}": influence, f"iran.influence.{arena}": 0})
        return odds(position.scenario, position.board, "israel", Order(action, target)).chance

    assert chance(0) == chance(4) < chance(5)


@pytest.mark.parametrize(
    ("arena", "resource"),
    [
        ("china", "budget"),
        ("united_nations", "diplomacy"),
        ("turkey", "narrative"),
        ("saudi_arabia", "operations"),
    ],
)
def test_an_arena_pays_its_income_only_while_controlled(arena, resource):
    def paid(influence):
        position = Position({f"iran.influence.{arena}": influence, f"israel.influence.{arena}": 0})
        return income(position.scenario, position.board, "iran")[resource]

    assert paid(0) == paid(4) < paid(5)


def test_a_trade_agreement_has_the_rulebooks_cost_and_rewards():
    result = Position({"iran.indexes.economy": 50}).act("iran", "trade_agreement", "china")
    assert deltas(result.paid, "stock") == {"budget": -1, "diplomacy": -1}
    assert deltas(result.changes, "indexes") == {"economy": 5}
    assert deltas(result.changes, "stock") == {"budget": 3}
    assert deltas(result.changes, "influence") == {"china": 2}


def test_a_partner_without_an_arena_gives_no_influence():
    assert deltas(Position().act("iran", "trade_agreement", "oman").changes, "influence") == {}


@pytest.mark.parametrize(("staff", "budget"), [(0, 3), (1, 4), (3, 4)])
def test_a_staffed_trade_office_adds_1_budget_however_many_work_there(staff, budget):
    staffing = {"trade_office": ("economist",) * staff} if staff else {}
    position = Position({"iran.buildings.trade_office": 3, "iran.staffing": staffing})
    result = position.act("iran", "trade_agreement", "oman")
    assert deltas(result.changes, "stock") == {"budget": budget}


def test_trade_partners_are_friendly_and_neutral_countries_and_the_four_exceptions():
    position = Position()
    assert targets(position, "israel", "trade_agreement") == BOTH_TRADE_WITH | {
        "united_states", "uae", "bahrain", "azerbaijan",
    }  # fmt: skip
    assert targets(position, "iran", "trade_agreement") == BOTH_TRADE_WITH | {
        "russia", "lebanon", "syria",
    }  # fmt: skip


def test_each_side_signs_once_with_a_partner_and_a_failure_does_not_count():
    position = Position()
    position.act("iran", "trade_agreement", "china", success=MISS)
    position.act("iran", "trade_agreement", "china")
    position.finish()
    assert "china" in targets(position, "israel", "trade_agreement")
    with pytest.raises(IllegalDecision, match="already done with China"):
        position.act("iran", "trade_agreement", "china")


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("action", ["meet_partner", "request_mediation"])
def test_a_failed_meeting_or_mediation_costs_1_relation(side, action):
    result = Position().act(side, action, "united_nations", success=MISS)
    assert deltas(result.changes, "relations", side) == {"united_nations": -1}


def test_relations_stay_between_0_and_10():
    position = Position({"iran.relations.china": 10, "israel.relations.china": 0})
    position.act("iran", "narrative_campaign", "china")
    assert (position.iran.relations["china"], position.israel.relations["china"]) == (10, 0)


def test_a_narrative_campaign_courts_an_actor_or_wears_down_the_enemy_never_both():
    courting = Position().act("israel", "narrative_campaign", "lebanon").changes
    wearing = Position().act("israel", "narrative_campaign", "iran").changes
    assert deltas(courting, "relations", "israel")["lebanon"] > 0
    assert deltas(courting, "relations", "iran")["lebanon"] < 0
    assert deltas(courting, "indexes") == {}
    assert list(deltas(wearing, "indexes", "iran")) == ["domestic_support"]
    assert deltas(wearing, "relations") == deltas(wearing, "influence") == {}


def test_mediation_needs_a_mediator_and_funding_a_close_friend():
    position = Position(tuning={"actions.request_funding.partners.relations": 7})
    assert "china" not in targets(position, "iran", "request_mediation")
    assert "oman" in targets(position, "iran", "request_mediation")
    position.set({"iran.relations.china": 7, "iran.relations.russia": 6})
    assert targets(position, "iran", "request_funding") & {"china", "russia"} == {"china"}


def test_nobody_meets_the_enemys_armed_groups():
    position = Position()
    assert "hezbollah" in targets(position, "iran", "meet_partner")
    assert "hezbollah" not in targets(position, "israel", "meet_partner")
