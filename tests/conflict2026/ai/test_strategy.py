"""Section 13 of the rulebook, the verbs, and the other things that a sound opponent does."""

import pytest

from conflict_tui.conflict2026.ai.ladder import LADDER
from conflict_tui.conflict2026.ai.levels import agent, doctrines
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.events import PlansRevealed
from conflict_tui.conflict2026.rules.forecast import forecast
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.preemption import foils, launches
from conflict_tui.conflict2026.rules.state import Asked, Phase
from conflict_tui.conflict2026.rules.tables import SIDES, Action, Effect, Request
from conflict_tui.core.dice import Roller
from conflict_tui.match.batch import play_out
from conflict_tui.match.match import Match
from conflict_tui.match.transcript import Player
from tests.tools.positions import Position, stock

NUCLEAR, OVERTHROW, HEZBOLLAH, ECONOMY, ISOLATION, MILITARY, UNREST, COLLAPSE = stock().paths
EVERY = pytest.mark.parametrize("level", LADDER)
STRONG = pytest.mark.parametrize("level", ["hard", "expert"])
FORDOW, NATANZ = "fordow_enrichment_plant", "natanz_enrichment_complex"


def position(changes=None, tuning=None, **stocks):
    """Week 7. The sides that are named have these stocks and their packages' buildings."""
    staged = Position({"week": 7}, tuning)
    for side in SIDES:
        staged.set({f"{side}.stock": dict.fromkeys(stock().resources, 0) | stocks.get(side, {})})
        if side in stocks:
            staged.prepare(side, *stock().lookups.packages[side])
        built = staged.board.nations[side].buildings.items()
        staffing = {key: stock().buildings[key].staff[:1] * level for key, level in built if level}
        staged.set({f"{side}.staffing": staffing})
        staged.set({f"{side}.specialists": dict.fromkeys(stock().specialists, 4)})
    return staged.set(changes or {})


def price(action, **more):
    cost = stock().actions[action].cost
    return {key: cost.get(key, 0) + more.get(key, 0) for key in stock().resources}


def plans(staged, doctrine, level, tries=4):
    side = stock().paths[doctrine].side
    view = staged.at(Phase.PLAN).game.view(staged.state, side)
    return [agent(side, level, doctrine, 0).decide(view, Roller(n)).orders for n in range(tries)]


def test_a_side_has_a_doctrine_for_each_of_its_paths_and_chance_draws_them_all():
    for side in SIDES:
        drawn = {agent(side, "normal", "", seed).doctrine_in(stock(), side) for seed in range(20)}
        assert drawn == set(doctrines(stock(), side))
        assert len(drawn) == 4


@EVERY
@pytest.mark.parametrize(
    ("doctrine", "aimed"),
    [
        (NUCLEAR, lambda site: site.kind == "nuclear"),
        (OVERTHROW, lambda site: (site.kind, site.owner) == ("headquarters", "iran")),
        (HEZBOLLAH, lambda site: site.owner == "lebanon" and site.kind != "city"),
        (ECONOMY, lambda site: site.kind in ("energy", "port")),
    ],
)
def test_strikes_follow_the_doctrine(level, doctrine, aimed):
    stocks = {"munitions": 8, "operations": 8, "intelligence": 2}
    staged = position({"israel.relations.lebanon": 10, "strengths.hezbollah": 30}, israel=stocks)
    orders = [
        order
        for plan in plans(staged, doctrine, level, 10 if level in ("novice", "easy") else 3)
        for order in plan
    ]
    struck = [stock().sites[order.target] for order in orders if order.target in stock().sites]
    assert struck and all(map(aimed, struck))


@EVERY
def test_narrative_campaigns_go_to_lebanon_while_relations_fall_short(level):
    staged = position(israel={"narrative": 8})
    orders = [order for plan in plans(staged, HEZBOLLAH, level, 12) for order in plan]
    assert {order.target for order in orders if order.action == "narrative_campaign"} == {"lebanon"}


@EVERY
@pytest.mark.parametrize("doctrine", [OVERTHROW, HEZBOLLAH])
def test_it_courts_the_united_states_and_secures_joint_operations(level, doctrine):
    def given(staged):
        return [order for plan in plans(staged, doctrine, level, 6) for order in plan]

    assert Order("meet_partner", "united_states") in given(position(israel={"diplomacy": 4}))
    held = position({"israel.influence.united_states": 6}, israel=price("secure_joint_operations"))
    assert Order("secure_joint_operations", "united_states") in given(held)


@STRONG
def test_it_fires_its_barrage_before_the_shock(level):
    stocks = price("military_shock", munitions=5, operations=2)
    staged = position({"israel.indexes.military": 36, "iran.indexes.nuclear": 10}, iran=stocks)
    for plan in plans(staged, MILITARY, level, 2):
        actions = [order.action for order in plan]
        assert {"missile_salvo", "drone_swarm"} & set(actions[: actions.index("military_shock")])


def test_against_a_dispersal_it_mixes_its_raids_and_the_dispersal_mixes_too():
    leads = {"israel.counters": {f"leads:{FORDOW}": 3, f"leads:{NATANZ}": 3}}
    staged = position(
        leads | {"iran.indexes.nuclear": 20, "israel.indexes.domestic_support": 25},
        israel=price("nuclear_removal"),
        iran=price("nuclear_material_dispersal", budget=2),
    )
    for doctrine in (NUCLEAR, UNREST):
        targets = {order.target for plan in plans(staged, doctrine, "expert", 12) for order in plan}
        assert targets >= {FORDOW, NATANZ}


@pytest.mark.parametrize("level", ["normal", "hard", "expert"])
def test_with_the_initiative_it_foils_the_blow_that_would_end_the_war(level):
    stocks = {"munitions": 2, "operations": 1, "intelligence": 2}
    last_stand = {
        "israel.indexes.military": 37,
        "iran.counters.barrage": 7,
        "iran.indexes.nuclear": 30,
    }
    staged = position(last_stand, israel=stocks, iran=price("military_shock"))
    launch = launches(staged.scenario, staged.board, "iran", staffed=True)[0]
    stoppers = {foil.order for foil in foils(staged.scenario, staged.board, launch) if foil.enough}
    assert sum(bool(plan) and plan[0] in stoppers for plan in plans(staged, NUCLEAR, level)) >= 3


def test_it_stays_short_of_a_band_that_is_not_worth_its_price():
    ruinous = {"bands.open_war.on_entry": (Effect("index", "military", -60),)}
    edge = {"escalation": stock().bands["open_war"].starts_at - 1}
    staged = position(edge, ruinous, israel={"munitions": 4, "operations": 4})
    for plan in plans(staged, NUCLEAR, "hard"):
        assert not forecast(staged.scenario, staged.board, "israel", plan).entered


def test_it_heeds_a_request_that_is_worth_it():
    terms = {"name": "", "summary": "", "actor": "oman", "actions": ("public_address",)}
    request = Request(wants="some", price=(Effect("index", "military", -40),), **terms)
    asked = {"request": Asked("speak", "israel")}
    staged = position(asked, {"requests.speak": request}, israel={"narrative": 1})
    assert plans(staged, NUCLEAR, "expert", 1) == [(Order("public_address"),)]


def test_an_action_added_to_the_scenario_is_used_on_its_merits():
    def is_used(amount):
        effects = (Effect("index", "nuclear", amount, "enemy"),)
        added = Action("Trial", "", "political", cost={"legal": 1}, on_success=effects)
        staged = position(
            {"iran.indexes.nuclear": 60}, {"actions.trial": added}, israel={"legal": 1}
        )
        return Order("trial") in plans(staged, NUCLEAR, "expert", 1)[0]

    assert is_used(-20) and not is_used(20)


@pytest.mark.parametrize(("military", "offers"), [(25, True), (100, False)])
def test_it_takes_a_ceasefire_only_when_it_is_losing(military, offers):
    nuclear = 100 if offers else 15
    changes = {"israel.indexes.military": military, "iran.indexes.nuclear": nuclear}
    staged = position(
        changes | {"iran.counters.ceasefire_offer": 1}, israel=price("offer_ceasefire")
    )
    assert (Order("offer_ceasefire", "iran") in plans(staged, NUCLEAR, "expert", 1)[0]) == offers


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_pressed_hard_it_still_launches_its_package_and_never_strikes_a_city(level):
    players = {"israel": Player(level="hard"), "iran": Player(level=level)}
    match = play_out(Match.start(Conflict2026(stock()), players, 4102), last_period=12)
    weeks = [event.plans for event in match.events if isinstance(event, PlansRevealed)]
    assert any(o.action in stock().lookups.packages["iran"] for w in weeks for o in w["iran"])
    sites = [stock().sites.get(o.target) for w in weeks for plan in w.values() for o in plan]
    assert not any(site.kind == "city" for site in sites if site)
