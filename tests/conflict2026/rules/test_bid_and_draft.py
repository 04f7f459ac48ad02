from collections import Counter

import pytest

from conflict_tui.conflict2026.rules.decisions import Bid, Pick, Plan
from conflict_tui.conflict2026.rules.market import draw_market, uncovered_slots
from conflict_tui.conflict2026.rules.setup import set_up
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.core.dice import Roller
from conflict_tui.core.errors import IllegalDecision
from tests.tools.positions import Position, altered, stock

MARKET = ("diplomat", "jurist", "planner")


def bidding(week=1, **changes):
    return Position({"week": week, "initiative": None, "market": MARKET, **changes}).at(Phase.BID)


def after_bids(israel, iran, week=1):
    position = bidding(week)
    position.decide("israel", Bid(israel))
    position.decide("iran", Bid(iran))
    return position


@pytest.mark.parametrize("amount", [-1, 4, 1.0, True, "2", None])
def test_a_bid_is_a_whole_number_from_0_to_3(amount):
    with pytest.raises(IllegalDecision, match="0 to 3"):
        bidding().decide("israel", Bid(amount))


def test_nobody_bids_more_than_they_have():
    with pytest.raises(IllegalDecision, match="0 to 2"):
        bidding(**{"iran.stock.budget": 2}).decide("iran", Bid(3))


def test_a_sealed_bid_shows_nowhere_until_both_are_in():
    position = bidding()
    before = position.board
    assert position.decide("israel", Bid(3)) == ()
    assert position.board == before
    assert position.game.view(position.state, "iran").sealed is None
    assert position.game.view(position.state, None).sealed is None
    assert position.game.view(position.state, "israel").sealed == Bid(3)


def test_a_sealed_bid_cannot_be_changed():
    position = bidding()
    position.decide("israel", Bid(3))
    with pytest.raises(IllegalDecision, match="No decision is due from Israel"):
        position.decide("israel", Bid(0))


def test_a_decision_for_another_step_is_refused():
    with pytest.raises(IllegalDecision, match="due is Bid"):
        bidding().decide("israel", Plan())


def test_the_higher_bid_wins_and_both_bids_are_spent():
    position = after_bids(1, 3)
    assert position.board.initiative == "iran"
    assert (position.israel.stock["budget"], position.iran.stock["budget"]) == (49, 47)


def test_ties_rotate_from_week_to_week():
    winners = [after_bids(2, 2, week).board.initiative for week in (1, 2, 3, 4)]
    assert winners[0] == stock().rules.first_player
    assert winners[0] == winners[2] != winners[1] == winners[3]


def test_the_draft_alternates_in_initiative_order_until_the_market_is_empty():
    position, pickers = after_bids(0, 1), []
    while position.state.phase is Phase.DRAFT:
        (picker,) = position.state.awaited
        pickers.append(picker)
        position.decide(picker, Pick(position.board.market[0]))
    assert pickers == ["iran", "israel", "iran"]
    assert position.state.phase is Phase.ASSIGN
    assert [position.iran.specialists[kind] for kind in MARKET] == [4, 3, 4]
    assert [position.israel.specialists[kind] for kind in MARKET] == [3, 4, 3]


def test_only_what_is_in_the_market_can_be_drafted_and_only_in_turn():
    position = after_bids(0, 1)
    with pytest.raises(IllegalDecision, match="no 'engineer' in the market"):
        position.decide("iran", Pick("engineer"))
    with pytest.raises(IllegalDecision, match="No decision is due"):
        position.decide("israel", Pick("jurist"))


@pytest.mark.parametrize(("for_packages", "size"), [(0, 4), (2, 6), (4, 7), (14, 14)])
def test_the_market_supplies_35_percent_of_demand(for_packages, size):
    scenario = altered(stock(), {"rules.package_demand": for_packages})
    board = set_up(scenario)  # twelve empty slots
    for side in board.nations:
        nobody = dict.fromkeys(scenario.specialists, 0)
        board = altered(board, {f"nations.{side}.specialists": nobody})
    assert len(draw_market(scenario, board, Roller(1))) == size


def test_slots_that_own_specialists_cover_make_no_demand_but_the_market_is_never_empty():
    position = Position(tuning={"rules.package_demand": 0})
    assert uncovered_slots(position.scenario, position.israel) == []
    assert len(draw_market(position.scenario, position.board, Roller(1))) == 1


def test_demand_counts_the_best_arrangement_of_specialists():
    position = Position(
        {
            "israel.buildings": {"air_defense_command": 1, "munitions_industry": 1},
            "israel.specialists": {"engineer": 1, "planner": 1},
        },
        {"buildings.air_defense_command.staff": ("engineer", "planner")},
    )
    assert uncovered_slots(position.scenario, position.israel) == []


def test_a_building_makes_its_specialist_likelier_but_not_certain():
    position = Position({"israel.buildings.war_room": 3, "israel.specialists.planner": 0})
    markets = [draw_market(position.scenario, position.board, Roller(n)) for n in range(300)]
    drawn = Counter(kind for market in markets for kind in market)
    assert drawn.most_common(1)[0][0] == "planner"
    assert set(drawn) == set(position.scenario.specialists)
    assert any("planner" not in market for market in markets)
