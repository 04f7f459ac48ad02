"""Section 13 of the rulebook, and the other things that a sound opponent does."""

from collections import Counter

import pytest
from attrs import evolve

from conflict_tui.conflict2026.ai.levels import agent, doctrines
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.events import PlansRevealed
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.conflict2026.rules.tables import SIDES, Effect
from conflict_tui.core.dice import Roller
from conflict_tui.match.batch import play_out
from conflict_tui.match.match import Match
from conflict_tui.match.transcript import Player
from tests.tools.positions import Position, stock

NUCLEAR, OVERTHROW, HEZBOLLAH, ECONOMY, ISOLATION, MILITARY, UNREST, COLLAPSE = stock().paths
PACKAGES = {
    NUCLEAR: "nuclear_removal",
    OVERTHROW: "regime_pressure",
    HEZBOLLAH: "lebanon_alignment",
    ECONOMY: "economic_siege",
    ISOLATION: "isolation_campaign",
    MILITARY: "military_shock",
    UNREST: "civilian_unrest",
    COLLAPSE: "government_crisis",
}
SOUND = pytest.mark.parametrize("level", ["normal", "hard"])


def position(changes=None, tuning=None, **stocks):
    """Both sides with a thin stock, and then `stocks` and package buildings for those named."""
    staged = Position(tuning=tuning)
    for side in SIDES:
        held = dict.fromkeys(staged.scenario.resources, 0) | stocks.get(side, {})
        staged.set({f"{side}.stock": held})
        if side in stocks:
            staged.prepare(side, *stock().lookups.packages[side])
    return staged.set(changes or {})


def developed(side):
    """Changes that give a side a war economy in full swing, and so nothing left to build."""
    buildings = {key: stock().buildings[key] for key in stock().lookups.buildings[side]}
    return {
        f"{side}.buildings": {key: building.max_level for key, building in buildings.items()},
        f"{side}.staffing": {key: building.staff[:1] for key, building in buildings.items()},
        f"{side}.specialists": dict.fromkeys(stock().specialists, 5),
    }


def plenty(amount=8):
    return dict.fromkeys(stock().resources, amount)


def decide(staged, side, doctrine, level="normal", phase=Phase.PLAN, seed=0):
    view = staged.at(phase).game.view(staged.state, side)
    return agent(side, level, doctrine, 0).decide(view, Roller(seed))


def actions(plan):
    return [order.action for order in plan.orders]


def struck(plan):
    return [stock().sites[o.target] for o in plan.orders if o.target in stock().sites]


def orders_in_games(doctrine, seeds, weeks):
    side, orders = stock().paths[doctrine].side, []
    for seed in seeds:
        players = {side: Player(level="normal", doctrine=doctrine)}
        match = play_out(Match.start(Conflict2026(stock()), players, seed), last_period=weeks)
        plans = [event.plans[side] for event in match.events if isinstance(event, PlansRevealed)]
        orders += [order for plan in plans for order in plan]
    return orders


def test_a_side_has_a_doctrine_for_each_of_its_paths_and_chance_draws_them_all():
    for side in SIDES:
        drawn = {agent(side, "normal", "", seed).doctrine_in(stock(), side) for seed in range(20)}
        assert drawn == set(doctrines(stock(), side))
        assert len(drawn) == 4


@SOUND
@pytest.mark.parametrize(
    ("doctrine", "index", "kinds"),
    [
        (NUCLEAR, "nuclear", {"nuclear"}),
        (OVERTHROW, "government", {"headquarters"}),
        (ECONOMY, "economy", {"energy", "port"}),
    ],
)
def test_strikes_match_the_path(level, doctrine, index, kinds):
    changes = developed("israel") | {f"iran.indexes.{index}": 60}
    staged = position(changes, israel={"munitions": 6, "operations": 6})
    plans = [decide(staged, "israel", doctrine, level, seed=seed) for seed in range(3)]
    assert {site.kind for plan in plans for site in struck(plan)} <= kinds
    assert any(map(struck, plans))


def test_iran_layers_salvos_and_drones_on_military_targets():
    staged = position(
        developed("iran") | {"israel.indexes.military": 60}, iran={"munitions": 9, "operations": 1}
    )
    plan = decide(staged, "iran", MILITARY)
    assert {"missile_salvo", "drone_swarm"} & set(actions(plan))
    assert {stock().site_kinds[site.kind].index for site in struck(plan)} <= {
        "military",
        "air_defense",
    }


@pytest.mark.parametrize("doctrine", PACKAGES)
def test_an_affordable_package_is_launched(doctrine):
    side, package = stock().paths[doctrine].side, stock().actions[PACKAGES[doctrine]]
    staged = position(developed(side), **{side: dict(package.cost)})
    gauge = stock().paths[doctrine].conditions[0].what
    enemy = "iran" if side == "israel" else "israel"
    staged.set({"strengths.hezbollah" if gauge == "hezbollah" else f"{enemy}.indexes.{gauge}": 55})
    assert PACKAGES[doctrine] in actions(decide(staged, side, doctrine))


def test_it_saves_for_a_package_that_is_a_week_away():
    cost = dict(stock().actions["nuclear_removal"].cost)
    staged = position(
        {"iran.indexes.nuclear": 80, "israel.staffing": {"intelligence_network": ("intel_cell",)}},
        israel=cost | {"intelligence": cost["intelligence"] - 1},
    )
    assert not struck(decide(staged, "israel", NUCLEAR))


@SOUND
def test_the_specialist_for_a_package_is_taken_off_duty_when_it_is_affordable(level):
    lone = dict.fromkeys(stock().specialists, 0) | {"intel_cell": 1}
    changes = {"israel.specialists": lone, "iran.indexes.nuclear": 25}
    cost = dict(stock().actions["nuclear_removal"].cost)
    ready, poor = position(changes, israel=cost), position(changes)
    assert not decide(ready, "israel", NUCLEAR, level, Phase.ASSIGN).staffing
    assert decide(poor, "israel", NUCLEAR, level, Phase.ASSIGN).staffing


@pytest.mark.parametrize(
    ("doctrine", "wanted"),
    [
        (NUCLEAR, {"precision_strike_doctrine", "munitions_industry"}),
        (ECONOMY, {"legal_bureau", "foreign_ministry"}),
        (HEZBOLLAH, {"foreign_ministry"}),
        (ISOLATION, {"media_center", "legal_bureau", "legal_warfare_network"}),
        (MILITARY, {"munitions_industry", "war_room", "missile_drone_complex"}),
        (UNREST, {"media_center", "intelligence_network"}),
        (COLLAPSE, {"intelligence_network", "media_center"}),
    ],
)
def test_it_builds_for_its_path(doctrine, wanted):
    assert wanted <= {order.target for order in orders_in_games(doctrine, range(4), 9)}


def test_the_hezbollah_path_works_on_both_fronts():
    held = {"munitions": 1, "operations": 1, "narrative": 6, "intelligence": 2}
    staged = position(developed("israel") | {"strengths.hezbollah": 45}, israel=held)
    plan = decide(staged, "israel", HEZBOLLAH)
    assert Order("narrative_campaign", "lebanon") in plan.orders
    assert {"air_strike", "cyber_attack"} <= set(actions(plan))
    assert {site.owner for site in struck(plan)} == {"lebanon"}


@SOUND
def test_the_hezbollah_path_stops_striking_once_its_military_requirement_is_met(level):
    staged = position(developed("israel") | {"strengths.hezbollah": 5}, israel=plenty())
    plan = decide(staged, "israel", HEZBOLLAH, level)
    assert "lebanon" not in {site.owner for site in struck(plan)}
    assert "lebanon" in {order.target for order in plan.orders}


def test_the_hezbollah_path_stops_courting_lebanon_once_relations_are_at_their_best():
    changes = {"israel.relations.lebanon": 10, "israel.influence.lebanon": 12}
    staged = position(changes, israel={"munitions": 2, "operations": 2, "narrative": 1})
    plan = decide(staged, "israel", HEZBOLLAH)
    assert Order("narrative_campaign", "lebanon") not in plan.orders
    assert "lebanon" in {site.owner for site in struck(plan)}


@pytest.mark.parametrize("doctrine", [OVERTHROW, HEZBOLLAH])
def test_it_values_the_united_states_arena_and_joint_operations(doctrine):
    def orders(influence):
        changes = developed("israel") | {"israel.influence.united_states": influence}
        held = {"budget": 2, "diplomacy": 2, "operations": 2, "narrative": 2}
        return decide(position(changes, israel=held), "israel", doctrine).orders

    assert "united_states" in {order.target for order in orders(influence=4)}
    assert Order("secure_joint_operations", "united_states") in orders(influence=5)


def test_iran_contests_the_united_states_arena_against_an_air_campaign():
    changes = {
        "israel.influence.united_states": 5,
        "iran.influence.united_states": 3,
        "iran.indexes.nuclear": 70,
        "iran.influence.china": 9,
        "iran.influence.russia": 9,
        **developed("israel"),
        **developed("iran"),
    }
    staged = position(changes, israel=plenty(2), iran={"diplomacy": 2})
    assert "united_states" in {order.target for order in decide(staged, "iran", MILITARY).orders}


@SOUND
@pytest.mark.parametrize(
    ("side", "gauge", "remedy"),
    [
        ("iran", "iran.indexes.nuclear", "nuclear_material_dispersal"),
        ("iran", "iran.indexes.government", "restore_order"),
        ("iran", "iran.indexes.economy", "emergency_economic_stabilization"),
        ("iran", "strengths.hezbollah", "reinforce_hezbollah"),
        ("israel", "israel.indexes.international_standing", "humanitarian_initiative"),
        ("israel", "israel.indexes.military", "restore_readiness"),
        ("israel", "israel.indexes.domestic_support", "public_address"),
        ("israel", "israel.indexes.government", "restore_order"),
    ],
)
def test_it_defends_against_the_real_threat(side, gauge, remedy, level):
    signed = {f"trade_agreement:{actor}": 1 for actor in stock().actors}
    changes = {gauge: 30, "israel.relations.lebanon": 6, "iran.counters": signed}
    # The attacker's margins are wide, so that its package cannot be foiled instead.
    stocks = {each: plenty(4 if each == side else 7) for each in SIDES}
    staged = position(developed("israel") | developed("iran") | changes, **stocks)
    assert remedy in actions(decide(staged, side, "", level))


@SOUND
def test_it_changes_path_when_another_is_far_nearer(level):
    staged = position(
        developed("israel") | {"week": 12, "iran.indexes.government": 30}, israel=plenty()
    )
    assert "regime_pressure" in actions(decide(staged, "israel", NUCLEAR, level))


@SOUND
def test_it_drafts_the_specialist_that_its_package_lacks(level):
    nobody = dict.fromkeys(stock().specialists, 0)
    changes = {"market": ("jurist", "spokesperson", "planner"), "iran.specialists": nobody}
    staged = position(changes, iran=plenty(3))
    assert decide(staged, "iran", MILITARY, level, Phase.DRAFT).specialist == "planner"
    assert decide(staged, "iran", UNREST, level, Phase.DRAFT).specialist == "spokesperson"


@SOUND
def test_it_bids_for_a_specialist_that_it_needs_and_not_for_a_market_that_suits_both(level):
    nobody = dict.fromkeys(stock().specialists, 0)
    changes = {"iran.specialists": nobody, "israel.specialists": nobody}

    def bids(market):
        staged = position(changes | {"market": market}, israel=plenty(4), iran=plenty(4))
        return sum(decide(staged, "iran", MILITARY, level, Phase.BID, n).amount for n in range(8))

    assert bids(("planner",)) > 4 + bids(("economist", "economist"))


@SOUND
def test_it_takes_a_ceasefire_when_it_is_lost(level):
    changes = {"iran.indexes.nuclear": 20, "israel.counters": {"ceasefire_offer": 1}}
    staged = position(changes, israel=plenty(), iran=plenty(2))
    plan = decide(staged, "iran", MILITARY, level)
    assert "offer_ceasefire" in actions(plan)
    assert not struck(plan)


@SOUND
@pytest.mark.parametrize("nuclear", [20, 100])
def test_it_cannot_be_talked_out_of_a_win_or_an_open_game(level, nuclear):
    changes = {"iran.indexes.nuclear": nuclear, "iran.counters": {"ceasefire_offer": 1}}
    staged = position(changes, israel=plenty(), iran=plenty(4))
    assert "offer_ceasefire" not in actions(decide(staged, "israel", NUCLEAR, level))


@SOUND
def test_it_offers_a_ceasefire_in_a_deadlock(level):
    staged = position({"week": 60}, israel={"budget": 3, "diplomacy": 3})
    assert "offer_ceasefire" in actions(decide(staged, "israel", NUCLEAR, level))


@SOUND
def test_with_the_last_word_it_keeps_the_winning_blow_for_the_end(level):
    last_word = {"rules.running_order": "initiative_first_and_last"}
    staged = position({"iran.indexes.nuclear": 6}, last_word, israel=plenty(), iran=plenty(4))
    staged.set({"israel.buildings.precision_strike_doctrine": 2})
    assert actions(decide(staged, "israel", NUCLEAR, level))[-1] == "nuclear_removal"


def test_an_action_added_to_the_scenario_is_used_on_its_merits():
    def uses(damage):
        effect = Effect("damage", "nuclear", damage)
        added = evolve(stock().actions["diplomatic_pressure"], on_success=(effect,))
        staged = position(tuning={"actions.inspections": added}, israel=plenty())
        return Counter(actions(decide(staged, "israel", NUCLEAR)))["inspections"]

    assert (uses(30), uses(1)) == (1, 0)
