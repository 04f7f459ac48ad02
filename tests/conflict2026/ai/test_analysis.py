from functools import cache

import pytest
from attrs import evolve

from conflict_tui import bots
from conflict_tui.conflict2026.ai.analysis import Analysis
from conflict_tui.conflict2026.rules.decisions import Order, Plan, Resign
from conflict_tui.conflict2026.rules.preemption import foils, launches
from conflict_tui.conflict2026.rules.state import BIDS_KEPT, Phase
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.core.errors import ConflictError
from tests.tools.positions import Position, stock

NOTHING = dict.fromkeys(stock().resources, 0)
SHOCK = Order("military_shock", "israel")


@cache
def views():
    """Israel's, for each of its decisions in the first weeks of a dealt game."""
    game, seen = bots.Game(iran="normal", seed=4, deal=True), []
    while (view := game.view("israel")).board.week < 5:
        seen.append(view)
        game.apply("israel", bots.suggestion(view))
    return seen


def last_stand(side, changes=None, phase=Phase.PLAN):
    """One more Military Shock ends the war, and Iran can only just afford it."""
    goal = stock().paths["devastating_military_attack"].conditions[0].goal
    start = {
        "week": 14,
        "israel.indexes.military": goal + 15,
        "iran.counters.barrage": 7,
        "israel.indexes.government": 90,
        "iran.indexes.nuclear": 15,
        "israel.stock": NOTHING | {"intelligence": 2, "munitions": 1},
        "iran.stock": NOTHING | dict(stock().actions[SHOCK.action].cost),
    }
    position = Position(start | (changes or {})).prepare("iran", SHOCK.action).at(phase)
    return position.game.view(position.state, side)


def test_every_candidate_is_valued_as_it_would_be_on_its_own():
    latest = {view.phase: view for view in views()}
    assert len(latest) == 4
    for view in latest.values():
        analysis = Analysis(view)
        assert sum(each.share for each in analysis.candidates) == pytest.approx(1)
        assert analysis.choice() in [each.decision for each in analysis.candidates if each.share]
        for each in analysis.candidates:
            assert analysis.value_of(each.decision) == pytest.approx(each.value)


def test_it_launches_the_blow_that_wins_and_knows_what_passing_would_cost():
    analysis = Analysis(last_stand("iran", {"initiative": "iran"}))
    assert analysis.choice().orders[0] == SHOCK
    assert analysis.candidates[0].value > max(0.75, analysis.value_of(Plan()))


def test_with_the_initiative_it_opens_with_a_foil():
    view = last_stand("israel")
    launch = launches(view.scenario, view.board, "iran", staffed=True)[0]
    stoppers = {foil.order for foil in foils(view.scenario, view.board, launch) if foil.enough}
    assert Analysis(view).choice().orders[0] in stoppers


def test_it_keeps_the_specialist_for_that_blow_in_reserve():
    kind = stock().actions[SHOCK.action].needs.specialist
    view = last_stand("iran", {f"iran.specialists.{kind}": 1}, Phase.ASSIGN)
    staffing = Analysis(view).choice().staffing
    assert staffing and all(kind not in staff for staff in staffing.values())


def test_it_bids_for_a_decisive_week_and_by_what_this_opponent_usually_bids():
    funds = {f"{side}.stock.budget": 3 for side in SIDES} | {"initiative": None}
    view = last_stand("iran", funds, Phase.BID)

    def mean_bid(habit):
        known = evolve(view, past_bids={"israel": (habit,) * 10})
        return sum(each.decision.amount * each.share for each in Analysis(known).candidates)

    assert mean_bid(0) <= 1 < mean_bid(2)


def last_word(phase):
    """Israel's Support is all but gone, and a Public Address after the last blow would save it."""
    changes = {
        "week": 17,
        "initiative": None if phase is Phase.BID else "israel",
        "israel.indexes.domestic_support": 2,
        "iran.indexes.nuclear": 40,
        "israel.stock": dict.fromkeys(NOTHING, 4) | {"munitions": 0, "intelligence": 0},
        "iran.stock": dict.fromkeys(NOTHING, 9) | {"munitions": 0},
    }
    position = Position(changes).prepare("iran", "civilian_unrest").at(phase)
    return position.game.view(position.state, "iran")


def test_it_weighs_ending_on_an_attack_and_values_that_above_one_that_a_repair_can_follow():
    unrest, analysis = Order("civilian_unrest", "israel"), Analysis(last_word(Phase.PLAN))
    last = [c for c in analysis.candidates if c.decision.orders[1:][-1:] == (unrest,)]
    assert last and last[0].value > analysis.value_of(Plan([unrest]))


def test_bids_are_remembered_once_both_are_revealed_and_only_the_latest():
    game = bots.Game(seed=1)
    for week in range(BIDS_KEPT + 2):
        game.apply("israel", bots.Bid(week % 2))
        assert len(game.view("iran").past_bids.get("israel", ())) == min(week, BIDS_KEPT)
        game.apply("iran", bots.Bid(0))
        while (view := game.view(game.awaited[0])).phase is not Phase.BID:
            game.apply(view.side, Plan() if view.phase is Phase.PLAN else bots.suggestion(view))
    assert game.view(None).past_bids == {"israel": (0, 1) * 6, "iran": (0,) * 12}


def test_the_two_seats_chances_add_up_to_one_in_every_phase():
    for view in views():
        chance = bots.win_chance(view)
        assert 0 < chance < 1
        assert bots.win_chance(evolve(view, seat="iran")) == pytest.approx(1 - chance)


def test_the_chance_follows_the_board_and_ends_at_the_result():
    assert bots.win_chance(last_stand("iran", {"iran.indexes.nuclear": 100})) > 0.85
    position = Position().at(Phase.PLAN)
    position.decide("iran", Resign())
    assert [bots.win_chance(position.game.view(position.state, s)) for s in SIDES] == [1, 0]
    with pytest.raises(ConflictError, match="spectator"):
        bots.win_chance(position.game.view(position.state, None))
