"""The paper and the log on foiled orders, losses, bands, breached offers and requests."""

import re

import pytest

from conflict_tui.conflict2026.newspaper.chronicle import chronicle
from conflict_tui.conflict2026.newspaper.paper import edition
from conflict_tui.conflict2026.rules.events import ActionResolved, Change, GameBegan
from conflict_tui.conflict2026.rules.state import Asked
from conflict_tui.conflict2026.rules.tables import SIDES, Band, Effect
from conflict_tui.conflict2026.text.event_log import event_in_full
from conflict_tui.core.document import as_text
from tests.tools.news_games import editions, play, report_of, text, week_of
from tests.tools.positions import MISS, Position, altered, stock

DEPOT, WORKS = "jask_naval_base", "shahrud_missile_base"
SHOCK = ("military_shock", "israel")
TABLES = {
    f"sites.{DEPOT}.holds": {"munitions": 2},
    f"sites.{WORKS}.holds": {"missile_drone_complex": 1},
    "actions.military_shock.cost": {"munitions": 6},
    "actions.military_shock.needs.buildings": {"missile_drone_complex": 1},
}
# An old save holds phrases of its own, which have none of these stories.
WITH_AND_WITHOUT_PHRASES = pytest.mark.parametrize("phrases", [{}, {"phrases": {}}])


def told(stories):
    return " ".join(map(text, stories))


def log_of(scenario, events):
    return " ".join(event_in_full(scenario, event) for event in events)


@WITH_AND_WITHOUT_PHRASES
@pytest.mark.parametrize(("site", "lack"), [(DEPOT, "munitions"), (WORKS, "Missile")])
def test_a_foiled_package_leads_and_names_both_orders(phrases, site, lack):
    for flavor in range(8):
        position = Position({"iran.stock.munitions": 6}, TABLES | phrases)
        scenario, events = week_of(position, [("air_strike", site)], [SHOCK], flavor=flavor)
        lead, *rest = edition(scenario, events, 2).stories
        assert lead.side == "israel" and "military shock" in lead.body.lower()
        assert scenario.name_of(site) in lead.body and (phrases or lack in lead.body)
        assert scenario.name_of(site) not in told(rest)
    assert "Foiled by Air Strike" in log_of(scenario, events)


@WITH_AND_WITHOUT_PHRASES
def test_lost_stock_and_an_idled_building_are_reported(phrases):
    strikes = [("air_strike", DEPOT), ("air_strike", WORKS)]
    position = Position({"iran.buildings.missile_drone_complex": 1}, TABLES | phrases)
    scenario, events = week_of(position, strikes)
    body = edition(scenario, events, 2).stories[0].body
    building = scenario.name_of("missile_drone_complex")
    assert "munitions" in body.lower() and building in body
    assert re.search(f"{building} is idled for a week.*is back at work", log_of(scenario, events))


@WITH_AND_WITHOUT_PHRASES
def test_entering_a_band_names_it_and_the_order_that_did_it(phrases):
    bands = {"hot": Band("Hot War", 50, on_entry=(Effect("index", "economy", -4),))}
    position = Position({"escalation": 49}, {"bands": bands, **phrases})
    scenario, events = week_of(position, iran=[("drone_swarm", "ramon_air_base")])
    lead = edition(scenario, events, 2).stories[0]
    assert "Hot War" in lead.headline and "iran's drone swarm" in lead.body.lower()
    assert phrases or "trade" in lead.body
    assert "Enters Hot War" in log_of(scenario, events)


@pytest.mark.parametrize(("script", "stands"), [({}, False), ({"success": MISS}, True)])
def test_an_attack_through_an_offer_says_what_became_of_the_offer(script, stands):
    position = Position({"iran.counters.ceasefire_offer": 1})
    scenario, events = week_of(position, [("drone_swarm", DEPOT)], **script)
    offered = ActionResolved(1, "iran", "iran", "offer_ceasefire", "israel", success=True, changes=(
        Change("counters", "iran", "ceasefire_offer", 0, 1),
    ))  # fmt: skip
    stories = edition(scenario, (events[0], offered, *events[1:]), 2).stories
    (breach,) = [story for story in stories if "Israel's drone swarm" in story.body]
    assert bool(re.search("still stands|not been withdrawn", breach.body)) == stands
    assert "Breaks the ceasefire offer" in log_of(scenario, events)


@WITH_AND_WITHOUT_PHRASES
def test_every_request_is_announced_in_its_week_and_judged_in_the_chronicle(phrases):
    scenario = altered(stock(), {"rules.request_chance": 100, **phrases})
    events = play(scenario, 2, weeks=6)
    asked = {e.week: e.request for e in events if getattr(e, "request", None)}
    assert len(asked) >= 5
    for week, each in asked.items():
        notice = edition(scenario, events, week).stories[1]
        assert scenario.requests[each.request].summary in notice.body and notice.side == each.side
    story = as_text(chronicle(scenario, events, dict.fromkeys(SIDES, "AI")))
    assert story.count("request to I") >= 5
    assert len(re.findall("(Israel|Iran) (heeds|refuses) [^.]*: ", story)) >= 5


@pytest.mark.parametrize(
    ("orders", "outcome"), [([], "money and goodwill"), ([("drone_swarm", "port")], "trade")]
)
def test_a_heeded_request_has_its_reward_and_a_refused_one_its_price(orders, outcome):
    request = altered(stock().requests["beijing_shipping"], {
        "reward": (Effect("resource", "budget", 1), Effect("influence", amount=1)),
        "price": (Effect("index", "economy", -1),),
    })  # fmt: skip
    position = Position({"request": Asked("ships", "israel")}, {"requests": {"ships": request}})
    orders = [(action, position.site("iran", kind)) for action, kind in orders]
    (story,) = [each for each in report_of(position, orders) if "China" in text(each)]
    assert outcome in story.body


def test_side_actors_small_actions_share_one_minor_item():
    others = {"china": ("economic_aid", "iran"), "oman": ("humanitarian_initiative", "iran")}
    _, brief = report_of(israel=[("air_strike", DEPOT)], others=others)
    assert brief.minor and "China" in brief.body and "Oman" in brief.body


def test_a_sentence_recurs_only_when_its_pool_is_spent():
    pool = tuple(f"Wording {letter} about {{side}}." for letter in "abcd")
    scenario = altered(stock(), {"phrases.action_public_address.body": pool})
    events = [GameBegan(1, 0)] + [
        ActionResolved(week, side, side, "public_address", success=True)
        for week in range(1, 10)
        for side in SIDES[: 1 + week % 2]
    ]
    for side in SIDES:
        bodies = [
            s.body for p in editions(scenario, events)[1:] for s in p.stories if s.side == side
        ]
        assert len(set(bodies[:4])) == 4


def test_an_arenas_prize_is_told_once_however_often_it_changes_hands():
    def swing(week, before, after):
        moved = (Change("influence", "israel", "china", before, after),)
        return ActionResolved(
            week, "israel", "israel", "meet_partner", "china", 50, True, changes=moved
        )

    events = [GameBegan(1, 0), *(swing(n, *((0, 20) if n % 2 else (20, 0))) for n in range(1, 12))]
    papers = " ".join(told(paper.stories) for paper in editions(stock(), events))
    assert papers.count("Chinese money will follow") == 1
