"""Each path of the stock game makes its package strong in its own way, and has its own answer."""

import pytest

from tests.tools.positions import Position, deltas, stock

FORDOW, NATANZ = "fordow_enrichment_plant", "natanz_enrichment_complex"
TEHRAN, GUARD = "tehran_command_headquarters", "revolutionary_guard_headquarters"
BASE = "ramon_air_base"


def blow(side, package, *before, changes=None, enemy=()):
    """The package's damage at the end of a plan."""
    position = Position(changes)
    target = (
        package if isinstance(package, tuple) else (package, {"israel": "iran"}.get(side, "israel"))
    )
    results = position.plans(
        **{side: [*before, target], {"israel": "iran"}.get(side, "israel"): enemy}
    )
    return next(result.damage for result in results if result.action == target[0])


def test_a_raid_takes_more_for_each_lead_that_an_earlier_week_left_at_its_site():
    raid, strike = ("nuclear_removal", FORDOW), ("drone_swarm", FORDOW)

    def after(*last_week):
        position = Position()
        position.plans(last_week)
        position.finish()
        return position.act("israel", *raid).damage

    bare, one, two = (after(*[strike] * n) for n in range(3))
    assert two - one == one - bare > 0
    assert after(("drone_swarm", NATANZ)) == blow("israel", raid, strike) == bare


def test_a_new_lead_takes_nothing_from_the_old_ones_at_a_full_site():
    raid, full = ("nuclear_removal", FORDOW), {"israel.counters": {f"leads:{FORDOW}": 5}}
    struck = blow("israel", raid, ("drone_swarm", FORDOW), changes=full)
    assert struck == blow("israel", raid, changes=full)


@pytest.mark.parametrize("first", ["israel", "iran"])
def test_the_right_guess_saves_what_the_leads_would_take_whoever_acts_first(first):
    def left(leads, emptied):
        changes = {"israel.counters": {f"leads:{FORDOW}": leads}, "iran.indexes.nuclear": 70}
        position = Position(changes | {"initiative": first})
        position.plans([("nuclear_removal", FORDOW)], [("nuclear_material_dispersal", emptied)])
        return position.iran.indexes["nuclear"]

    assert left(0, FORDOW) >= left(3, FORDOW) >= 70 - 15 > left(3, NATANZ)


def test_the_right_guess_wins_back_no_more_than_there_was():
    position = Position({"israel.counters": {f"leads:{FORDOW}": 4}, "iran.indexes.nuclear": 5})
    position.plans([("nuclear_removal", FORDOW)], [("nuclear_material_dispersal", FORDOW)])
    assert position.iran.indexes["nuclear"] <= 5


def test_a_paralysed_headquarters_shuts_its_own_repair_until_it_is_restored():
    position = Position()
    _, order, shield = position.plans(
        [("cyber_attack", TEHRAN)], ["restore_order", "repair_air_defense"]
    )
    assert order.obstacle and shield.success
    position.act("iran", "restore_command", TEHRAN)
    assert position.act("iran", "restore_order").success


def test_regime_pressure_grows_with_each_headquarters_and_not_with_each_hit():
    one, again = [("cyber_attack", TEHRAN)], [("cyber_attack", TEHRAN)] * 2
    blows = [
        blow("israel", "regime_pressure", *p)
        for p in ([], one, again, [*one, ("cyber_attack", GUARD)])
    ]
    assert blows[0] < blows[1] == blows[2] < blows[3]


def test_alignment_goes_as_far_as_lebanon_trusts_israel_and_iran_can_spoil_that():
    def aligned(*before, enemy=()):
        changes = {"israel.relations.lebanon": 9, "initiative": "iran"}
        return blow(
            "israel", ("lebanon_alignment", "lebanon"), *before, changes=changes, enemy=enemy
        )

    assert aligned() > aligned(("air_strike", "hezbollah_base_in_hermel"))
    assert aligned() > aligned(enemy=[("narrative_campaign", "lebanon")])


def test_sanctions_drain_every_week_and_only_those_not_locked_can_be_lifted():
    def drained(*plan):
        position = Position({"israel.influence.china": 9})
        position.plans([("sanctions", "iran"), ("maritime_interdiction", "iran"), *plan])
        position.act("iran", "emergency_economic_stabilization")
        before = position.iran.indexes["economy"] - 30
        position.set({"iran.indexes.economy": before}).finish()
        return before - position.iran.indexes["economy"]

    assert (drained(), drained(("economic_siege", "iran"))) == (1, 4)


def test_the_isolation_campaign_spends_the_arenas_that_iran_controls():
    held = {"iran.influence.china": 5, "iran.influence.russia": 5, "iran.influence.qatar": 4}
    assert blow("iran", "isolation_campaign", changes=held) > blow("iran", "isolation_campaign")
    contested = held | {"israel.influence.china": 4}
    assert blow("iran", "isolation_campaign", changes=contested) < blow(
        "iran", "isolation_campaign", changes=held
    )
    spent = Position(held).act("iran", "isolation_campaign").changes
    assert set(deltas(spent, "influence")) == {"china", "russia"}


def test_shock_grows_with_the_salvos_before_it_in_the_plan_and_a_strike_in_between_cuts_it():
    salvos, first = [("missile_salvo", BASE)] * 2, {"initiative": "iran"}
    full, cut = (
        blow("iran", "military_shock", *salvos, changes=first, enemy=enemy)
        for enemy in ((), [("air_strike", "dezful_drone_base")])
    )
    assert full > cut > blow("iran", "military_shock")
    position = Position()
    position.plans(iran=salvos)
    position.finish()
    assert "barrage" not in position.iran.counters


def test_dissent_feeds_on_israels_attacks_and_stands_still_with_restraint():
    position = Position()
    position.plans([("air_strike", FORDOW), ("drone_swarm", NATANZ)])
    position.finish()
    position.plans(["public_address"])
    position.finish()
    assert position.israel.counters["dissent"] == 2
    assert position.act("iran", "civilian_unrest").damage > blow("iran", "civilian_unrest")
    assert "dissent" not in position.israel.counters


def test_the_vote_falls_two_weeks_after_the_crisis_and_votes_can_be_won_back():
    def losses(*israel):
        position, lost = Position(), []
        position.plans(iran=[("government_crisis", "israel"), ("diplomatic_pressure", "israel")])
        position.plans(israel)
        for _ in range(4):
            before = position.israel.indexes["government"]
            position.finish()
            lost.append(before - position.israel.indexes["government"])
        return lost

    assert [bool(each) for each in losses()] == [False, False, True, False]
    assert losses("bargain_for_votes")[2] < losses()[2]


@pytest.mark.parametrize("key", [key for key, action in stock().actions.items() if action.repairs])
def test_every_repair_is_weaker_the_second_time(key):
    position, mended = Position(), []
    target = "hezbollah" if key == "reinforce_hezbollah" else None
    for _ in range(2):
        position.set({"iran.indexes": dict.fromkeys(stock().indexes, 50)})
        changes = position.act("iran", key, target).changes
        mended.append(next(c.delta for c in changes if c.kind in ("indexes", "strengths")))
    assert mended[0] > mended[1] > 0


def test_a_surplus_strengthens_the_next_package_and_a_margin_is_left_alone():
    stocks = dict.fromkeys(stock().resources, 5) | {"legal": 14, "munitions": 10}
    position = Position({"israel.stock": stocks}, scenario=stock())
    position.finish()
    assert [position.israel.stock[key] for key in ("legal", "munitions")] == [10, 10]
    boosts = [position.act("israel", "regime_pressure").boosts for _ in range(2)]
    assert [each.get("surplus") for each in boosts] == [2, None]


def test_a_package_does_less_in_the_week_after_one_has_landed_and_no_later():
    position, blows = Position({"israel.relations.lebanon": 10}), []
    for launches in (True, True, False, True):
        if launches:
            position.set({"israel.relations.lebanon": 10, "strengths.hezbollah": 70})
            blows.append(position.act("israel", "lebanon_alignment", "lebanon").damage)
        position.finish()
    assert blows[0] == blows[2] == blows[1] + 6


def test_an_emergency_purchase_brings_only_what_has_run_out():
    position = Position({"iran.stock.legal": 0, "iran.stock.munitions": 1})
    assert deltas(position.act("iran", "emergency_purchase").changes, "stock") == {"legal": 1}
