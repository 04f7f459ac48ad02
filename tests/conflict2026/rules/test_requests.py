from itertools import pairwise

import pytest

from conflict_tui.conflict2026.rules.events import RequestJudged, WeekBegan
from conflict_tui.conflict2026.rules.playback import board_after
from conflict_tui.conflict2026.rules.state import Asked
from conflict_tui.conflict2026.rules.tables import Effect, Request
from tests.tools.positions import MISS, Position, deltas

TERMS = {"reward": (Effect("resource", "legal", 2),), "price": (Effect("relations", amount=-1),)}
REQUESTS = {
    "energy": Request("Energy", "", "oman", "none", site_kinds=("energy",), **TERMS),
    "meet": Request(
        "Meet", "", "oman", "some", actions=("meet_partner",), targets=("oman",), **TERMS
    ),
    "calm": Request("Calm", "", "oman", "none", escalation=4, **TERMS),
    "lebanon": Request("Lebanon", "", "oman", "none", targets=("lebanon",), **TERMS),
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


def test_a_game_that_was_not_dealt_has_none():
    assert not any(requests_over(20, Position().scenario.rules.request_chance))
