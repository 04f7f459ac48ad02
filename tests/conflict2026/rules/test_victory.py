import pytest

from conflict_tui.conflict2026.rules.decisions import Bid, Resign
from conflict_tui.conflict2026.rules.state import Outcome, Phase
from conflict_tui.core.errors import IllegalDecision
from tests.tools.positions import HIT, MISS, Position, deltas, stock

GAUGES = {
    "remove_nuclear_material": ("israel", ["iran.indexes.nuclear"]),
    "government_overthrow": ("israel", ["iran.indexes.government"]),
    "hezbollah_de_weaponization": ("israel", ["strengths.hezbollah", "israel.relations.lebanon"]),
    "economic_collapse": ("israel", ["iran.indexes.economy"]),
    "political_isolation": ("iran", ["israel.indexes.international_standing"]),
    "devastating_military_attack": ("iran", ["israel.indexes.military"]),
    "civilian_unrest": ("iran", ["israel.indexes.domestic_support"]),
    "government_collapse": ("iran", ["israel.indexes.government"]),
}
OFFERS = {"israel.counters.ceasefire_offer": 1, "iran.counters.ceasefire_offer": 1}


def goals(path):
    conditions = stock().paths[path].conditions
    return {gauge: c.goal for gauge, c in zip(GAUGES[path][1], conditions, strict=True)}


def outcome_after(position, checks=1):
    for _ in range(checks):
        assert position.board.outcome is None
        position.finish()
    return position.board.outcome


def offers(position):
    return position.israel.offers_ceasefire, position.iran.offers_ceasefire


def test_each_side_has_its_four_paths():
    assert list(stock().paths) == list(GAUGES)


@pytest.mark.parametrize("path", GAUGES)
def test_a_path_wins_after_exactly_its_checks(path):
    outcome = outcome_after(Position(goals(path)), stock().paths[path].checks)
    assert outcome == Outcome(GAUGES[path][0], path, (path,))


@pytest.mark.parametrize(("path", "gauge"), [(p, g) for p, (_, gs) in GAUGES.items() for g in gs])
def test_one_point_short_on_any_condition_never_wins(path, gauge):
    short = goals(path)[gauge] + (-1 if "relations" in gauge else 1)
    assert outcome_after(Position({**goals(path), gauge: short}), 4) is None


@pytest.mark.parametrize(
    ("gauge", "path"),
    [
        ("iran.indexes.economy", "economic_collapse"),
        ("israel.indexes.domestic_support", "civilian_unrest"),
    ],
)
def test_economy_and_support_must_be_0_at_a_single_check(gauge, path):
    assert outcome_after(Position({gauge: 1})) is None
    assert outcome_after(Position({gauge: 0})).path == path


def test_government_collapse_takes_two_checks_in_a_row():
    position = Position({"israel.indexes.government": 0})
    assert outcome_after(position) is None
    assert outcome_after(position.set({"israel.indexes.government": 90})) is None
    assert outcome_after(position.set({"israel.indexes.government": 0}), 2).winner == "iran"


def test_iran_can_lift_its_economy_off_0_before_the_check():
    position = Position({"iran.indexes.economy": 1})
    position.plans([("economic_siege", "iran")], ["emergency_economic_stabilization"])
    assert outcome_after(position) is None


def test_a_crisis_counts_at_the_same_weeks_check():
    position = Position({"israel.indexes.domestic_support": 1})
    position.finish(crisis=HIT, crisis_side=0, crisis_kind=3)
    assert position.board.outcome.path == "civilian_unrest"


@pytest.mark.parametrize(
    ("initiative", "path"), [("israel", "remove_nuclear_material"), ("iran", "civilian_unrest")]
)
def test_initiative_decides_a_double_victory_and_the_first_track_is_recorded(initiative, path):
    done = ("remove_nuclear_material", "economic_collapse", "civilian_unrest")
    changes = {gauge: goal for each in done for gauge, goal in goals(each).items()}
    position = Position(
        {**changes, "initiative": initiative}, {"paths.remove_nuclear_material.checks": 1}
    )
    assert outcome_after(position) == Outcome(initiative, path, done)


def test_tracks_show_the_latest_check_and_not_the_week_since():
    position = Position({"iran.indexes.nuclear": 70})
    position.finish()
    position.act("israel", "nuclear_removal")
    assert position.board.tracks["remove_nuclear_material"].values == (70,)


def test_a_successful_offer_stands_lowers_escalation_and_raises_standing_and_support():
    low = {"iran.indexes.international_standing": 50, "iran.indexes.domestic_support": 50}
    position = Position({"escalation": 100, **low})
    position.act("iran", "offer_ceasefire", success=MISS)
    assert offers(position) == (False, False)
    gains = deltas(position.act("iran", "offer_ceasefire").changes, "indexes", "iran")
    assert gains["international_standing"] > 0 and gains["domestic_support"] > 0
    assert position.board.escalation < 100
    assert outcome_after(position, 2) is None
    with pytest.raises(IllegalDecision, match="an offer already stands"):
        position.act("iran", "offer_ceasefire")


def test_mutual_offers_end_the_game_unless_somebody_has_won():
    assert outcome_after(Position(OFFERS)) == Outcome()
    assert outcome_after(Position({**OFFERS, "iran.indexes.economy": 0})).winner == "israel"


@pytest.mark.parametrize(
    ("action", "target", "roll", "cancels"),
    [
        ("air_strike", "tehran", HIT, True),
        ("cyber_attack", "tehran", HIT, True),
        ("covert_operation", None, HIT, True),
        ("nuclear_removal", None, HIT, True),
        ("air_strike", "tehran", MISS, False),
        ("regime_pressure", None, HIT, True),
        ("diplomatic_pressure", None, HIT, False),
    ],
)
def test_only_a_successful_attack_cancels_the_offers(action, target, roll, cancels):
    position = Position(OFFERS)
    position.act("israel", action, target, success=roll)
    assert offers(position) == (not cancels, not cancels)


def test_a_proxys_attack_leaves_offers_between_the_main_sides_standing():
    position = Position(OFFERS)
    position.finish({"hezbollah": ("missile_salvo", "haifa")})
    assert position.board.outcome == Outcome()


def test_a_side_may_resign_out_of_turn_and_then_nothing_more_is_taken():
    position = Position().at(Phase.DRAFT, ("israel",))
    position.decide("iran", Resign())
    assert position.game.winners(position.state) == ("israel",)
    with pytest.raises(IllegalDecision, match="over"):
        position.decide("israel", Bid(0))
