from itertools import pairwise

import pytest

from conflict_tui.conflict2026.rules.events import RequestJudged, WeekBegan
from conflict_tui.conflict2026.rules.playback import board_after
from conflict_tui.conflict2026.rules.state import Asked
from conflict_tui.conflict2026.rules.tables import Effect, Request
from tests.tools.positions import MISS, Position, deltas

TERMS = {
    "summary": "",
    "actor": "oman",
    "reward": (Effect("resource", "legal", 2),),
    "price": (Effect("relations", amount=-1),),
}
REQUESTS = {
    "energy": Request(name="Energy", wants="none", site_kinds=("energy",), **TERMS),
    "meet": Request(
        name="Meet", wants="some", actions=("meet_partner",), targets=("oman",), **TERMS
    ),
    "calm": Request(name="Calm", wants="none", escalation=4, **TERMS),
    "lebanon": Request(name="Lebanon", wants="none", targets=("lebanon",), **TERMS),
}
TABLES = {
    "requests": REQUESTS,
    "actions.air_strike.escalation": 3,
    "actions.missile_salvo.escalation": 4,
}


@pytest.mark.parametrize(
    ("asked", "orders", "heeded"),
    [
        ("energy", [], True),
        ("energy", [("air_strike", "chabahar_port")], True),
        ("energy", [("air_strike", "abadan_refinery")], False),
        ("meet", [], False),
        ("meet", [("meet_partner", "qatar")], False),
        ("meet", [("meet_partner", "oman")], True),
        ("calm", [("air_strike", "chabahar_port")], True),
        ("calm", [("missile_salvo", "chabahar_port")], False),
        ("lebanon", [("air_strike", "hezbollah_base_in_hermel")], False),
    ],
)
def test_a_request_is_judged_on_the_plan_whatever_the_dice_do(asked, orders, heeded):
    position = Position({"request": Asked(asked, "israel")}, TABLES)
    position.plans(orders, [("meet_partner", "oman")], success=MISS)
    (judged,) = position.found(RequestJudged)
    assert judged.heeded == heeded
    assert deltas(judged.changes, "stock", "israel") == ({"legal": 2} if heeded else {})
    assert deltas(judged.changes, "relations", "israel") == ({} if heeded else {"oman": -1})


def requests_over(weeks, chance):
    position, made = Position(tuning={**TABLES, "rules.request_chance": chance}), []
    for seed in range(weeks):
        position.seed, before = seed, position.board
        position.finish()
        assert board_after(position.scenario, before, position.events) == position.board
        made.append(position.found(WeekBegan)[0].request)
    return made


def test_requests_come_at_their_chance_to_both_sides_and_never_twice_running():
    made = requests_over(200, 50)
    assert 80 <= sum(map(bool, made)) <= 120
    assert {asked.side for asked in made if asked} == {"israel", "iran"}
    assert not any(a and b and a.request == b.request for a, b in pairwise(made))


def test_the_stock_game_has_none():
    assert not any(requests_over(20, Position().scenario.rules.request_chance))


def test_a_raid_or_a_barrage_is_a_military_action_to_whoever_asks_for_none():
    calm = Request(name="Calm", wants="none", categories=("military",), **TERMS)
    position = Position({"request": Asked("calm", "iran")}, {"requests": {"calm": calm}})
    position.act("iran", "military_shock")
    assert not position.found(RequestJudged)[0].heeded
