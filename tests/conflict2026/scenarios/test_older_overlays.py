"""Overlays of format 2, written before the base had counters and traits."""

import json

import pytest

from conflict_tui.conflict2026.deal import deal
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
