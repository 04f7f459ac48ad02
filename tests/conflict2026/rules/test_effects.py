"""Every kind of effect, through the rules, the forecast and the reference."""

from typing import get_args, get_type_hints

import pytest
from attrs import evolve

from conflict_tui.conflict2026.rules.consequences import own_consequences
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.tables import Action, Effect
from conflict_tui.conflict2026.text.orders import action_facts
from tests.tools.positions import Position

# The effect, the number that it moves at full severity, by how much, and words that tell of it.
CASES = {
    "damage": (Effect("damage", "economy", 8), ("indexes", "iran", "economy"), -8, "2–8 to Iran's"),
    "strike": (Effect("strike", amount=8), ("indexes", "iran", "nuclear"), -8, "2–8 to Iran's"),
    "index": (
        Effect("index", "military", -3),
        ("indexes", "israel", "military"),
        -3,
        "Military −3",
    ),
    "resource": (
        Effect("resource", "legal", -2, on="enemy"),
        ("stock", "iran", "legal"),
        -2,
        "Iran's Legal −2",
    ),
    "relations": (Effect("relations", "oman", 2), ("relations", "israel", "oman"), 2, "Oman +2"),
    "influence": (Effect("influence", "china", 2), ("influence", "israel", "china"), 2, "China +2"),
    "strength": (Effect("strength", "syria", 4), ("strengths", "", "syria"), 4, "Military +4"),
    "escalation": (Effect("escalation", amount=7), ("escalation", "", ""), 7, "escalation +7"),
    "blockade": (Effect("blockade", amount=3), ("counters", "iran", "blockade"), 3, "for 3 weeks"),
    "idle": (
        Effect("idle", "war_room", 1),
        ("counters", "iran", "idle:war_room"),
        1,
        "idles 1 level",
    ),
    "build": (Effect("build", "war_room"), ("buildings", "israel", "war_room"), 1, "gains a level"),
    "offer_ceasefire": (
        Effect("offer_ceasefire"),
        ("counters", "israel", "ceasefire_offer"),
        1,
        "offer stands",
    ),
    "counter": (Effect("counter", "dissent", 2), ("counters", "israel", "dissent"), 2, "Dissent"),
    "unlock": (
        Effect("unlock", "airlift"),
        ("counters", "israel", "airlift"),
        1,
        "unlocks Airlift",
    ),
}


@pytest.mark.parametrize("kind", sorted({*get_args(get_type_hints(Effect)["do"])} - {"boost"}))
def test_every_reader_agrees_on_each_kind_of_effect(kind):
    effect, key, amount, words = CASES[kind]
    action, target = Action("Trial", "", "political", on_success=(effect,)), None
    if kind == "strike":
        action, target = evolve(action, target="site"), "fordow_enrichment_plant"
    position = Position(tuning={"actions.trial": action})
    scenario, order = position.scenario, Order("trial", target)

    changes = position.act("israel", "trial", target).changes
    assert [c.delta for c in changes if (c.kind, c.side, c.what) == key] == [amount]

    forecast = own_consequences(scenario, "israel", order).success
    assert [each.amounts[-1] for each in forecast if each.key == key] == [amount]

    assert any(words in fact.text for fact in action_facts(scenario, "trial", "israel", target))
