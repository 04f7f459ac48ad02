"""Every level, and the advisor, against an opponent whose package can be seen coming."""

import pytest
from attrs import evolve

from conflict_tui.conflict2026.ai.advisor import advise, explain
from conflict_tui.conflict2026.ai.levels import agent
from conflict_tui.conflict2026.rules.decisions import Order, Plan
from conflict_tui.conflict2026.rules.events import PlansRevealed
from conflict_tui.conflict2026.rules.forecast import forecast
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.preemption import foils, launches
from conflict_tui.conflict2026.rules.state import Asked, Phase
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES, Effect, Request
from conflict_tui.core.dice import Roller
from conflict_tui.match.batch import play_out
from conflict_tui.match.match import Match
from tests.tools.positions import Position, stock

LEVELS = pytest.mark.parametrize("level", ["easy", "normal", "hard"])
SOUND = pytest.mark.parametrize("level", ["normal", "hard"])
NOTHING = dict.fromkeys(stock().resources, 0)
SHOCK = stock().actions["military_shock"].cost


def duel(changes=None, tuning=None):
    """Iran can just afford Military Shock, and Israel one strike."""
    start = {
        "week": 8,
        "israel.indexes.military": 28,
        "israel.stock": NOTHING | {"budget": 3, "munitions": 2, "operations": 1, "intelligence": 2},
        "iran.stock": NOTHING | {"budget": 3} | dict(SHOCK),
    }
    return Position(start | (changes or {}), tuning).prepare("iran", "military_shock")


def view_of(position, side, phase=Phase.PLAN):
    return position.at(phase).game.view(position.state, side)


def decisions(position, side, level, phase=Phase.PLAN, tries=6):
    doctrine = {"israel": "remove_nuclear_material", "iran": "devastating_military_attack"}[side]
    view = view_of(position, side, phase)
    return [agent(side, level, doctrine, 0).decide(view, Roller(seed)) for seed in range(tries)]


def stoppers(position):
    (launch, *_) = launches(position.scenario, position.board, "iran", staffed=True)
    return {foil.order for foil in foils(position.scenario, position.board, launch) if foil.enough}


@LEVELS
def test_with_the_initiative_it_opens_with_a_foil(level):
    position = duel()
    opened = [plan.orders[0] in stoppers(position) for plan in decisions(position, "israel", level)]
    assert sum(opened) >= (4 if level == "easy" else 6)


@LEVELS
def test_an_exposed_package_goes_first(level):
    stock_in_hand = NOTHING | dict(SHOCK) | {"narrative": 3, "diplomacy": 2}
    plans = decisions(duel({"initiative": "iran", "iran.stock": stock_in_hand}), "iran", level)
    launched = [plan for plan in plans if Order("military_shock", "israel") in plan.orders]
    assert launched and all(plan.orders[0].action == "military_shock" for plan in launched)


@SOUND
@pytest.mark.parametrize("side", SIDES)
def test_both_sides_bid_more_when_a_package_can_be_foiled(level, side):
    def bids(spare):
        held = NOTHING | {"budget": 3} | {key: amount + spare for key, amount in SHOCK.items()}
        changes = {"iran.stock": held, "initiative": None, "market": ("economist",) * 2}
        position = duel(changes | {"iran.buildings.missile_drone_complex": 1 + bool(spare)})
        return sum(bid.amount for bid in decisions(position, side, level, Phase.BID, 12))

    assert bids(spare=0) > bids(spare=4)


@SOUND
def test_it_stays_short_of_a_band_that_is_not_worth_its_price(level):
    ruinous = {"bands.open_war.on_entry": (Effect("index", "military", -30),)}
    changes = {
        "israel.indexes.military": 70,
        "escalation": stock().bands["open_war"].starts_at - 1,
        "iran.stock": NOTHING,
    }
    position = duel(
        changes | {"israel.stock": NOTHING | {"munitions": 9, "operations": 9}}, ruinous
    )
    for plan in decisions(position, "israel", level):
        assert not forecast(position.scenario, position.board, "israel", plan.orders).entered


@SOUND
@pytest.mark.parametrize(
    ("wants", "action"), [("none", "invest"), ("some", "humanitarian_initiative")]
)
def test_it_heeds_a_request_exactly_when_that_is_worth_it(level, wants, action):
    def heeds(reward):
        request = Request(
            "Asked",
            "",
            "oman",
            wants,
            actions=(action,),
            reward=(Effect("resource", "budget", reward),),
        )
        held = NOTHING | {"munitions": 9, "operations": 9, "budget": 9, "narrative": 1}
        changes = {"request": Asked("asked", "israel"), "israel.stock": held, "iran.stock": NOTHING}
        position = duel(
            changes | {"israel.indexes.military": 100},
            {"requests.asked": request},
        )
        (plan,) = decisions(position, "israel", level, tries=1)
        return forecast(position.scenario, position.board, "israel", plan.orders).heeds_request

    assert heeds(reward=1000) and not heeds(reward=0)


@pytest.mark.parametrize("habit", [1, 2, 3])
@pytest.mark.parametrize(("side", "week"), [("israel", 8), ("israel", 9), ("iran", 8)])
def test_normal_does_not_pay_for_a_bid_that_the_opponents_habit_would_beat(side, week, habit):
    funds = {f"{each}.stock.budget": 9 for each in SIDES}
    position = duel(funds | {"week": week, "initiative": None, "market": ("planner",)})
    view = evolve(view_of(position, side, Phase.BID), past_bids={ENEMY[side]: (habit,) * 3})
    holds_tie = (side == "israel") == (week % 2 == 1)
    for seed in range(12):
        amount = agent(side, "normal", "", 0).decide(view, Roller(seed)).amount
        assert amount == 0 or amount + holds_tie > habit


def test_the_advisor_says_why_it_strikes_first_and_why_it_bids():
    assert "foil Military Shock" in advise(view_of(duel(), "israel")).reason
    bidding = duel({"initiative": None, "market": ("economist",) * 2})
    assert "foil Military Shock" in advise(view_of(bidding, "israel", Phase.BID)).reason


@pytest.mark.parametrize(
    ("initiative", "why"), [("iran", "before they can foil it"), ("israel", "which can be foiled")]
)
def test_the_advisor_calls_an_opening_package_exposed_only_if_it_goes_second(initiative, why):
    view = view_of(duel({"initiative": initiative}), "iran")
    assert why in explain(view, Plan([Order("military_shock", "israel")]))


def test_any_legal_plan_can_be_explained():
    plan = Plan([Order("drone_swarm", "tehran"), Order("drone_swarm", "abadan_refinery")])
    assert explain(view_of(duel(), "israel"), plan).endswith(".")


@pytest.mark.parametrize("seed", range(4))
def test_the_advisor_launches_the_package_that_it_kept_a_specialist_for(seed):
    kept = {}

    class Follower:
        def decide(self, view, dice):
            advice = advise(view)
            if view.phase is Phase.ASSIGN and "in reserve for" in advice.reason:
                kept[view.board.week] = advice.reason
            return advice.decision

    match = play_out(Match.start(Conflict2026(stock()), {}, seed), {"israel": Follower()}, 12)
    plans = {e.week: e.plans["israel"] for e in match.events if isinstance(e, PlansRevealed)}
    assert kept
    for week, reason in kept.items():
        assert any(stock().name_of(order.action) in reason for order in plans[week]), week
