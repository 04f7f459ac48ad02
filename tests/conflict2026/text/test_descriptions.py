import re

import pytest

from conflict_tui.conflict2026.rules.events import Change, GameBegan, SidePlanRejected
from conflict_tui.conflict2026.rules.odds import odds
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.text import holdings, orders
from conflict_tui.conflict2026.text.changes import describe_change, favours, notable
from conflict_tui.conflict2026.text.event_log import describe_event, event_details, outcome_of
from tests.tools.news_games import stock_games
from tests.tools.positions import LIGHT, MISS, STRATEGIC, Position, stock


def facts(action, side="israel", target=None):
    return {fact.label: fact.text for fact in orders.action_facts(stock(), action, side, target)}


@pytest.mark.parametrize(
    ("change", "told", "good_for"),
    [
        (Change("indexes", "iran", "military", 70, 64), "Iran's Military −6 (now 64)", "israel"),
        (Change("strengths", "", "hezbollah", 50, 57), "Hezbollah Military +7 (now 57)", "iran"),
        (
            Change("relations", "israel", "uae", 6, 7),
            "Israel's relations with the UAE +1 (now 7)",
            "israel",
        ),
        (
            Change("sites", "", "abadan_refinery", 20, 0),
            "Abadan Refinery is out of action",
            "israel",
        ),
        (
            Change("counters", "iran", "blockade", 0, 2),
            "Iran is blockaded for 2 weeks, at 1 Budget and 1 Munitions a week",
            "israel",
        ),
        (
            Change("counters", "iran", "ceasefire_offer", 1, 0),
            "Iran's ceasefire offer is cancelled",
            None,
        ),
        (
            Change("counters", "israel", "joint_operations", 0, 1),
            "Israel secures Joint Operations",
            "israel",
        ),
        (Change("escalation", "", "", 20, 26), "Escalation +6 (now 26)", None),
    ],
)
def test_a_change_in_words(change, told, good_for):
    assert describe_change(stock(), change) == told
    assert favours(stock(), change) == good_for


def test_changes_to_one_number_merge_and_bookkeeping_is_dropped():
    up, down = Change("escalation", "", "", 20, 26), Change("escalation", "", "", 26, 41)
    used = Change("counters", "iran", "trade_agreement:china", 0, 1)
    assert notable(stock(), [up, used, Change("counters", "iran", "refits", 0, 1), down]) == [
        Change("escalation", "", "", 20, 41)
    ]


def test_the_damage_range_shown_is_the_range_rolled():
    for side in SIDES:
        sheet = PlanBuilder(stock(), Position().board, side)
        for order in sheet.legal_orders()[::5]:
            shown = facts(order.action, side, order.target).get("Damage", "")
            if span := re.match(r"(\d+)(?:–(\d+))? to", shown):
                least, most = (
                    Position().act(side, order.action, order.target, severity=band).damage
                    for band in (LIGHT, STRATEGIC)
                )
                assert (least, most) == (int(span[1]), int(span[2] or span[1]))
            else:
                assert not shown or "no Nuclear index" in shown


def test_the_parts_of_a_chance_add_up_in_words():
    position = Position(
        {"israel.buildings.precision_strike_doctrine": 2, "israel.influence.united_states": 9}
    )
    for order in PlanBuilder(stock(), position.board, "israel").legal_orders():
        told = orders.describe_odds(stock(), odds(stock(), position.board, "israel", order))
        if told != "certain":
            chance, _, total = told.partition("% =")
            terms = re.findall(r"(^|[+−]) (\d+) ", total)
            assert sum(-int(n) if sign == "−" else int(n) for sign, n in terms) == int(chance)


def test_an_action_says_what_it_costs_politically_and_what_it_needs():
    assert "International Standing −" in facts("air_strike", target="tabriz")["Political cost"]
    assert "relations with Lebanon −" in facts("air_strike", target="beirut")["Political cost"]
    assert "Political cost" not in facts("air_strike", target="hamadan_air_base")
    assert facts("secure_joint_operations")["Needs"] == "control of the United States arena"


def test_effects_follow_the_target():
    assert "influence +2" in facts("trade_agreement", target="china")["On success"]
    assert "influence" not in facts("trade_agreement", target="oman")["On success"]
    assert "Damage" in facts("narrative_campaign", target="iran")
    assert "Damage" not in facts("narrative_campaign", target="china")


def test_the_rulebook_s_bonuses_and_goals_in_words():
    assert "+4 success a level in Cyber contests" in holdings.building_gives(
        stock(), "cyber_command"
    )
    assert holdings.building_needs(stock(), "trade_office") == ["Revenue Office 1"]
    assert holdings.describe_path(stock(), "economic_collapse") == "Iran's Economy at 0"
    assert holdings.describe_path(stock(), "government_collapse").endswith("2 checks in a row")
    assert "Air Strike" in holdings.arena_reward(stock(), "united_states")
    assert "Budget" in holdings.arena_reward(stock(), "china")


def test_an_outcome_names_severity_failure_or_the_reason():
    assert (
        outcome_of(stock(), Position().act("iran", "drone_swarm", "eilat", severity=LIGHT))
        == "Light hit"
    )
    assert (
        outcome_of(stock(), Position().act("iran", "drone_swarm", "eilat", success=MISS))
        == "Failed"
    )
    _, second = Position({"sites": {"eilat": 1}}).plans(iran=[("drone_swarm", "eilat")] * 2)
    assert outcome_of(stock(), second) == "Called off: Eilat is already out of action"


def test_a_rejected_side_plan_is_reported_by_actor_even_if_it_is_nonsense():
    position = Position()
    position.plans()
    position.finish({"oman": ("dance", "moon")})
    (rejected,) = position.found(SidePlanRejected)
    assert describe_event(stock(), rejected).startswith("Oman, Dance. Rejected")


def test_every_event_of_a_game_has_a_line_without_ids():
    for event in (event for events in stock_games()[::4] for event in events):
        line = describe_event(stock(), event)
        assert line.endswith(".") or isinstance(event, GameBegan)
        assert not re.search(r"_|None", " ".join([line, *event_details(stock(), event)]))
