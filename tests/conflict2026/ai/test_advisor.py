import subprocess
import sys

import pytest

from conflict_tui.conflict2026.ai.advisor import LONG_SHOT, advise
from conflict_tui.conflict2026.ai.analysis import Analysis
from conflict_tui.conflict2026.rules.decisions import Assign, Bid, Order, Pick, Plan
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.odds import odds
from conflict_tui.conflict2026.rules.preemption import foils, launches
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.conflict2026.rules.tables import SIDES, Effect, Trait, Trigger
from conflict_tui.match.batch import play_out
from conflict_tui.match.match import Match
from tests.tools.positions import Position, stock

NOTHING = dict.fromkeys(stock().resources, 0)
SHOCK = stock().actions["military_shock"]


class Follower:
    def __init__(self, path=""):
        self.path, self.heard = path, []

    def decide(self, view, dice):
        self.heard.append((view, advice := advise(view, path=self.path)))
        return advice.decision


def followed(side, weeks, path=""):
    play_out(
        Match.start(Conflict2026(stock()), {}, 11), {side: (follower := Follower(path))}, weeks
    )
    return follower.heard


def view_of(position, side, phase=Phase.PLAN):
    return position.game.view(position.at(phase).state, side)


def shock_due(**changes):
    """Iran can just pay for Military Shock, which would end the war."""
    board = {"iran.stock": {**NOTHING, **SHOCK.cost}, "israel.indexes.military": 44}
    tuning = {"actions.military_shock.on_success": (Effect("damage", "military", 0, fixed=30),)}
    position = Position({**board, "israel.indexes.air_defense": 10, **changes}, tuning)
    return position.prepare("iran", "military_shock")


@pytest.mark.parametrize("side", SIDES)
def test_advice_is_legal_repeatable_and_explained_in_one_sentence(side):
    heard = followed(side, 8)
    assert {view.phase for view, _ in heard} == set(Phase) - {Phase.SIDE_PLANS, Phase.OVER}
    assert all(advise(view) == advice for view, advice in heard[-4:])
    for view, advice in heard:
        assert (
            advice.reason[0].isupper() and advice.reason.endswith(".") and "_" not in advice.reason
        )
        assert advice.reason.startswith("Compared with") or view.phase is not Phase.PLAN


@pytest.mark.parametrize("path", ["devastating_military_attack", "civilian_unrest"])
def test_it_plays_for_the_marked_path(path):
    position = Position({"week": 9, "israel.stock": NOTHING, "israel.indexes.air_defense": 10})
    position.set({"israel.indexes.military": 18, "israel.indexes.domestic_support": 3})
    orders = advise(view_of(position, "iran"), path=path).decision.orders
    position.plans(iran=[(order.action, order.target) for order in orders])
    assert path in position.finish()[-1].completed


def test_it_fills_no_plan_with_hopeless_orders():
    position = Position({"iran.indexes.military": 20, "israel.indexes.air_defense": 100})
    view = view_of(
        position.set({"iran.stock": {**NOTHING, "munitions": 9, "operations": 9}}), "iran"
    )
    chances = [odds(stock(), view.board, "iran", o).chance for o in advise(view).decision.orders]
    assert min(filter(None, chances), default=100) >= LONG_SHOT


def test_the_reason_is_set_against_the_draft_and_a_good_draft_is_kept():
    view = view_of(shock_due(initiative="iran"), "iran")
    advice = advise(view, draft=Plan([Order("drone_swarm", "haifa")]))
    assert advice.reason.startswith("Compared with your plan, Iran wins that week")
    best = Analysis(view).candidates[0].decision
    assert advise(view, "expert", draft=best).decision == best


def test_a_foil_is_the_reason_where_the_plans_differ_in_it():
    view = view_of(shock_due(**{"iran.indexes.air_defense": 0}), "israel")
    foil = foils(view.scenario, view.board, launches(view.scenario, view.board, "iran")[0])[0]
    assert "Military Shock is foiled" in Analysis(view).reason(Plan([foil.order]), Plan())


def test_a_reason_tells_nothing_that_both_plans_do():
    view, shared = (
        view_of(Position({"israel.stock.budget": 6}), "israel"),
        Order("invest", "war_room"),
    )
    analysis = Analysis(view)
    reason = analysis.reason(Plan([shared, Order("maritime_interdiction", "iran")]), Plan([shared]))
    assert "Sanctions in force" in reason and "War Room" not in reason
    assert not analysis.reason(Plan([shared]), Plan([shared]))


def test_a_bid_is_explained_by_the_initiative_or_by_the_budget():
    due = view_of(
        shock_due(initiative=None, **{"iran.stock.budget": 3, "israel.stock.budget": 0}),
        "iran",
        Phase.BID,
    )
    assert Analysis(due).reason(Bid(1), Bid(0)) == "Iran hires and acts first"
    assert Analysis(due).reason(Bid(1), Bid(3)) in ("Iran has 2 more Budget to spend", "")


def test_a_pick_is_explained_by_the_veteran_s_rule():
    pay = Trigger(when="week", effects=(Effect("resource", "budget", 2),))
    tuning = {"veterans": {"patron": Trait("Patron", "Gain 2 Budget a week.", (pay,))}}
    position = Position({"market": ("patron", "jurist")}, tuning)
    position.set({f"{side}.specialists.patron": 0 for side in SIDES})
    reason = Analysis(view_of(position, "israel", Phase.DRAFT)).reason(
        Pick("patron"), Pick("jurist")
    )
    assert reason in (
        "Israel has the Patron (“Gain 2 Budget a week”)",
        "Iran goes without the Patron",
    )


def test_a_staffing_is_explained_by_the_package_that_it_frees():
    position = shock_due(initiative="iran", **{"iran.specialists.planner": 1})
    analysis = Analysis(view_of(position, "iran", Phase.ASSIGN))
    reason = analysis.reason(Assign({}), Assign({"war_room": ("planner",)}))
    assert reason == "Iran has somebody free to command Military Shock now"


def test_the_process_from_which_connections_are_forked_loads_no_numpy():
    script = "import sys, conflict_tui.server.processes.preload; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
