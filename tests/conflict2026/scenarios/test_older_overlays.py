"""Overlays of format 2, written before the base had counters and traits."""

import json
from pathlib import Path

import pytest

from conflict_tui.conflict2026.deal import deal
from conflict_tui.conflict2026.rules.tables import Action
from conflict_tui.conflict2026.scenarios.cards import with_cards
from conflict_tui.conflict2026.scenarios.loading import inspect_scenario, load_scenario
from conflict_tui.match.batch import play_out
from conflict_tui.storage.files.problems import BadFile
from tests.tools.positions import stock
from tests.tools.storage.games import overlay, war


def without(*keys):
    return f"remove = {json.dumps(keys)}"


def sites(kind):
    return [f"sites.{key}" for key, site in stock().sites.items() if site.kind == kind]


def plays(scenario):
    return len(play_out(war(scenario=deal(scenario, 1)), last_period=4).events) > 10


@pytest.mark.parametrize(
    "text",
    [
        without("actions.sanctions", "actions.narrative_campaign", "requests"),
        without("actions.offer_ceasefire", "actions.diplomatic_pressure", "requests"),
        without("sites.tehran_command_headquarters", "phrases.names"),
        without(*sites("nuclear"), "phrases.names"),
        without(*sites("headquarters"), "site_kinds.headquarters", "requests", "phrases.names"),
        without("paths.government_collapse", "paths.remove_nuclear_material"),
        without("actions.legal_campaign.cost.budget", "rules.running_order"),
        'resources.barrage = { name = "B", short = "Ba" }',
        'indexes.surplus = { name = "S", short = "S" }',
        'actions.nuclear_removal.target = "enemy"',
        'actions.restore_command = { name = "Mine", summary = "Own.", category = "media" }',
    ],
    ids=lambda text: text[:50],
)
def test_what_only_the_new_base_names_can_still_be_removed_or_reused(tmp_path, text):
    scenario = load_scenario(overlay(tmp_path, text))
    assert "war_weariness" in scenario.traits or "paths" in text
    assert plays(scenario)


def test_no_more_is_left_out_than_cannot_work_and_check_says_what(tmp_path):
    folder = overlay(tmp_path, 'name = "Old"\n' + without("actions.sanctions", "requests"))
    scenario, (note,) = inspect_scenario(folder)
    assert scenario.traits["tightening"].triggers[0].actions == ("maritime_interdiction",)
    assert "traits.tightening.triggers[1].actions[1]: is left out" in str(note)
    assert scenario.counters == stock().counters


def test_an_own_action_owes_nothing_to_a_new_one_of_its_id(tmp_path):
    text = 'actions.restore_command = { name = "Mine", summary = "Own.", category = "media" }'
    action = load_scenario(overlay(tmp_path, text)).actions["restore_command"]
    assert (action.target, action.cost, action.needs.only_if) == ("none", {}, ())


def test_an_overlay_of_today_is_told_of_all_that_it_breaks(tmp_path):
    head = 'format = 3\nbase = "conflict-2026"\n'
    (tmp_path / "scenario.toml").write_text(head + without("actions.sanctions", "requests"))
    with pytest.raises(BadFile, match=r"traits\.tightening"):
        load_scenario(tmp_path)


RELEASED = Path(__file__).parents[2] / "storage" / "format-2" / "full-scenario"


def card(key, text):
    return f'[circumstances.{key}]\nname = "C"\nsummary = "S"\ngroup = "mine"\n{text}\n'


@pytest.mark.parametrize("label", ["place", "what", "do"])
def test_a_card_still_reaches_each_effect_of_each_released_action(tmp_path, label):
    reached = {}
    for key, action in load_scenario(RELEASED).actions.items():
        for name in ("on_launch", "on_success", "on_failure"):
            for place, effect in enumerate(getattr(action, name), 1):
                if effect.amount and (item := getattr(effect, label, place)):
                    reached.setdefault((key, name, item), (effect.do, effect.what))
    adds = "\n".join(f"add.actions.{key}.{name}.{item}.amount = 1" for key, name, item in reached)
    scenario = load_scenario(overlay(tmp_path, card("mine", adds)))
    dealt = with_cards(scenario, [scenario.circumstances["mine"]])
    changed = [
        (key, name, new.do, new.what)
        for key, name in dict.fromkeys(each[:2] for each in reached)
        for old, new in zip(
            *(getattr(s.actions[key], name) for s in (scenario, dealt)), strict=True
        )
        if old != new
    ]
    assert sorted(changed) == sorted((*where[:2], *effect) for where, effect in reached.items())


def test_an_effect_comes_back_only_for_a_card_that_names_it(tmp_path):
    text = card("mine", "add.actions.economic_siege.on_success.blockade.amount = 1")
    scenario = load_scenario(overlay(tmp_path, "shipped_cards = false\n" + text))
    siege = deal(scenario, 1).actions["economic_siege"].on_success
    assert (siege[1].do, siege[1].amount) == ("blockade", 3)
    assert (siege[0], *siege[2:]) == stock().actions["economic_siege"].on_success
    assert scenario.actions["sanctions"] == stock().actions["sanctions"]
    assert plays(scenario)


@pytest.mark.parametrize(
    "change",
    [
        "add.actions.economic_siege.on_success.economy.amount = -12",
        'set.actions.nuclear_removal.target = "enemy"',
        'set.sites.tehran_command_headquarters.kind = "port"',
        'set.actions.emergency_purchase = { name = "M", summary = "O", category = "media" }',
    ],
)
def test_a_card_that_was_sound_in_the_release_is_still_dealt(tmp_path, change):
    assert plays(load_scenario(overlay(tmp_path, "shipped_cards = false\n" + card("a", change))))


def test_every_released_cost_can_still_be_removed(tmp_path):
    actions = load_scenario(RELEASED).actions
    keys = [f"actions.{key}.cost.{each}" for key in actions for each in actions[key].cost]
    scenario = load_scenario(overlay(tmp_path, without(*keys)))
    assert not scenario.actions["government_crisis"].cost


def test_every_action_that_is_new_since_the_release_leaves_its_id_free(tmp_path):
    new = stock().actions.keys() - load_scenario(RELEASED).actions.keys()
    own = (f'actions.{key} = {{ name = "M", summary = "O", category = "media" }}' for key in new)
    actions = load_scenario(overlay(tmp_path, "\n".join(own))).actions
    assert new and all(actions[key] == Action("M", "O", "media") for key in new)
