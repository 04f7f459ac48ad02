"""Counters, amounts that read the board, triggers and veterans, each on figures of its own."""

import pytest

from conflict_tui.conflict2026.deal import deal
from conflict_tui.conflict2026.rules.consequences import foresee
from conflict_tui.conflict2026.rules.decisions import Assign, Bid, Order, Pick
from conflict_tui.conflict2026.rules.playback import board_after
from conflict_tui.conflict2026.rules.staffing import veterans_of
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.conflict2026.rules.tables import (
    Action,
    CounterRule,
    Effect,
    Measure,
    Needs,
    Trait,
    Trigger,
)
from conflict_tui.core.errors import IllegalDecision
from tests.tools.positions import MISS, Position, deltas, stock

SITE, CITY = "fordow_enrichment_plant", "tehran"
TALLY = Effect("counter", "tally", 1)


def with_trigger(*effects, changes=None, fade=0, **trigger):
    trait = Trait("Trial", "", (Trigger(effects=effects or (TALLY,), **trigger),), ("israel",))
    tables = {"counters.tally": CounterRule("Tally", cap=3, fade=fade), "traits.trial": trait}
    return Position(changes, tables)


def tally(position):
    return position.israel.counters.get("tally", 0)


def test_a_counter_stops_at_its_cap_and_fades_when_a_week_begins():
    position = with_trigger(when="launch", fade=2)
    position.plans([("drone_swarm", SITE)] * 5, success=MISS)
    assert tally(position) == 3
    position.finish()
    assert tally(position) == 1


@pytest.mark.parametrize(
    ("measure", "count"),
    [
        (Measure("legal", each=5), 2),
        (Measure("legal", each=5, most=1), 1),
        (Measure("legal", over=9), 3),
        (Measure("military", "enemy", under=75), 5),
        (Measure("war_room"), 1),
        (Measure("oman"), 5),
        (Measure("arenas"), 1),
        (Measure("meet_partner"), 2),
        (Measure("orders"), 2),
        (Measure("attacks"), 0),
    ],
)
def test_an_amount_grows_by_what_its_measure_counts(measure, count):
    gain = Effect("resource", "munitions", 1, plus=2, per=measure)
    board = {"israel.stock.legal": 12, "iran.indexes.military": 70, "israel.influence.china": 9}
    position = Position(
        board, {"actions.trial": Action("Trial", "", "political", on_success=(gain,))}
    )
    *_, last = position.plans([("meet_partner", "iraq"), ("meet_partner", "kuwait"), "trial"])
    assert deltas(last.changes, "stock") == {"munitions": 1 + 2 * count}


def test_an_amount_stops_at_nothing_rather_than_change_its_sign():
    mend = Effect("index", "military", 4, plus=-1, per=Measure("legal"))
    trial = Action("Trial", "", "recovery", on_success=(mend,))
    position = Position({"israel.indexes.military": 50}, {"actions.trial": trial})
    assert not position.act("israel", "trial").changes


@pytest.mark.parametrize(
    ("when", "by", "hits", "misses"),
    [
        ("launch", "self", 1, 1),
        ("hit", "self", 1, 0),
        ("miss", "self", 0, 1),
        ("hit", "enemy", 0, 0),
    ],
)
def test_a_trigger_runs_at_its_moment_of_the_order_that_it_watches(when, by, hits, misses):
    for roll, expected in ((0, hits), (MISS, misses)):
        position = with_trigger(when=when, by=by, sort="strike")
        result, _ = position.plans([("air_strike", SITE), "public_address"], success=roll)
        assert tally(position) == expected
        assert [c.trait for c in result.changes if c.what == "tally"] == ["trial"] * expected


def test_a_foiled_order_sets_off_its_trigger():
    position = with_trigger(when="foiled", by="enemy", changes={"iran.stock.munitions": 2})
    position.plans([("air_strike", "jask_naval_base")], [("missile_salvo", "ramon_air_base")])
    assert tally(position) == 1


@pytest.mark.parametrize("when", ["launch", "hit"])
@pytest.mark.parametrize("by", ["self", "enemy"])
def test_an_order_against_a_city_feeds_nothing(when, by):
    position = with_trigger(when=when, by=by)
    position.plans([("air_strike", CITY)], [("missile_salvo", "haifa")])
    fed = {key for nation in position.board.nations.values() for key in nation.counters}
    assert fed <= {"this_week:attacks", "this_week:orders"}


def test_a_trigger_for_one_week_runs_in_that_week_alone_and_plays_back():
    position, seen = with_trigger(when="week", week=3), []
    for _ in range(3):
        before = position.board
        position.finish()
        assert board_after(position.scenario, before, position.events) == position.board
        seen.append(tally(position))
    assert seen == [0, 1, 1]


def test_triggers_that_feed_each_other_each_run_once():
    def feeding(reads, raises):
        effect = Effect("resource", raises, 1)
        return Trigger(when="week_end", only_if=(Measure(reads),), effects=(effect,))

    ring = Trait("Ring", "", (feeding("legal", "narrative"), feeding("narrative", "legal")))
    position = Position(
        {"israel.stock.legal": 1, "israel.stock.narrative": 0}, {"traits.ring": ring}
    )
    position.finish()
    assert (position.israel.stock["legal"], position.israel.stock["narrative"]) == (2, 1)


def test_a_boost_is_part_of_the_blow_so_a_shield_gives_nothing_back_at_zero():
    position = with_trigger(
        Effect("boost", amount=-2), when="hit", by="enemy", changes={"israel.indexes.military": 1}
    )
    result = position.act("iran", "missile_salvo", "nevatim_air_base")
    assert (result.damage, result.boosts) == (6 - 2, {"trial": -2})
    assert position.israel.indexes["military"] == 0


def test_an_order_is_foreseen_as_it_then_turns_out():
    position = with_trigger(
        Effect("boost", plus=3, per=Measure("orders")), when="hit", sort="strike"
    )
    plan = [Order("public_address"), Order("air_strike", SITE)]
    (seen,) = foresee(position.scenario, position.board, "israel", plan[1], plan[:1]).damages
    assert (
        seen.amounts[-1] == 5 + 3 == position.plans([(o.action, o.target) for o in plan])[1].damage
    )


def test_an_order_that_is_shut_during_the_week_is_foiled():
    needs = Needs(unless=(Measure("tally", "enemy"),))
    position = with_trigger(when="hit")
    position = Position(tuning={"actions.public_address.needs": needs}, scenario=position.scenario)
    first, second = position.plans([("air_strike", SITE)], ["public_address"])
    assert (second.obstacle.code, second.foiled_by) == ("shut", first.order)


def test_only_an_offer_that_stood_at_the_sealing_is_breached_and_once_a_week():
    strikes = [("air_strike", SITE)] * 2
    late = Position({"initiative": "iran"}).plans(strikes, [("offer_ceasefire", "israel")])
    assert late[0].success and not any(result.breached for result in late)
    stood = Position({"iran.counters.ceasefire_offer": 1}).plans(strikes, success=MISS)
    assert [result.breached for result in stood] == [True, False]
    assert [bool(deltas(r.changes, "indexes", "israel")) for r in stood] == [True, False]


def dealt(changes=None):
    return Position(changes, scenario=deal(stock(), 1))


def test_two_veterans_whom_nobody_holds_come_every_other_week():
    held = list(dealt().scenario.veterans)[:-2]
    position, markets = dealt({f"iran.specialists.{key}": 1 for key in held}), []
    for _ in range(2):
        position.finish()
        markets.append(set(position.board.market) & set(position.scenario.veterans))
    assert markets == [set(position.scenario.veterans) - set(held), set()]


def test_a_trait_works_only_for_the_side_that_holds_the_veteran():
    position = dealt({"iran.specialists.treasurer": 1})
    for bids, gains in (((3, 1), (-3, 2)), ((1, 3), (-1, -3))):
        position.at(Phase.BID).decide("israel", Bid(bids[0]))
        (revealed,) = position.decide("iran", Bid(bids[1]))
        assert (
            tuple(deltas(revealed.changes, "stock", s)["budget"] for s in ("israel", "iran"))
            == gains
        )


def test_a_fourth_veteran_sends_one_home():
    *seated, new = list(dealt().scenario.veterans)[:4]
    position = dealt({f"israel.specialists.{key}": 1 for key in seated} | {"market": (new,)})
    position.at(Phase.DRAFT, ("israel",)).decide("israel", Pick(new))
    for council in ([*seated, new], [new, new], ["fixer"]):
        with pytest.raises(IllegalDecision, match="council"):
            position.decide("israel", Assign({}, council))
    position.decide("israel", Assign({}, [*seated[1:], new]))
    assert len(veterans_of(position.scenario, position.israel)) == 4, "the choice is sealed"
    position.decide("iran", Assign({}))
    assert veterans_of(position.scenario, position.israel) == (*seated[1:], new)
