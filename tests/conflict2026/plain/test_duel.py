"""Packages, foils, prices and the brisk pace, in sentences."""

import io
import re
from contextlib import suppress
from itertools import cycle, groupby, islice

import pytest

from conflict_tui.conflict2026.deal import deal
from conflict_tui.conflict2026.rules.events import PlansRevealed
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.match.match import resume
from conflict_tui.storage.profile import Profile
from conflict_tui.ui.plain.lines import Leave, Lines
from conflict_tui.ui.plain.session import PlainSession
from tests.tools.councils import council, with_council
from tests.tools.duel import DEPOT, WORKS, duel, foiled
from tests.tools.positions import altered, first_edition, stock
from tests.tools.staged_screens import SOLO, fresh, staged


async def told(folder, match, answers, brisk=False):
    said, typed = io.StringIO(), (f"{answer}\n".encode() for answer in answers)
    lines = Lines(lambda: next(typed, b""), said, ascii=False, live=False)
    with suppress(Leave):
        await PlainSession(lines, Profile(folder), brisk=brisk).play_match(match)
    return said.getvalue()


def saved(folder):
    profile = Profile(folder)
    return resume(profile.load(profile.latest()).transcript)


async def test_the_bid_tells_the_threat_the_stakes_and_the_request(tmp_path):
    text = await told(tmp_path, duel(Phase.BID, players=SOLO), ["f"])
    for words in (
        "can pay for Military Shock now (",
        " off Military). To foil it, take 2 Munitions",
        "Go first, and you could foil Military Shock",
        "If heeded: Budget +2",
        "takes 2 Munitions",
        "Open War begins at 50. The side whose order enters it pays: Economy −3",
    ):
        assert words in text


async def test_the_plan_tells_its_price_and_a_foil_goes_to_its_front(tmp_path):
    match = duel(changes={"iran.counters": {"ceasefire_offer": 1}}, players=SOLO)
    text = await told(tmp_path, match, ["nuclear removal", "foil 9", "foil 1", "n"])
    for words in (
        "Escalation +20",
        "Warning: Enters Open War: Economy −3",
        "Warning: Breaks the offer: Standing −6",
        "Request: Refused: relations −1",
        "Warning: Nuclear Removal could be foiled",
    ):
        assert words in text
    plan = next(e for e in match.events if isinstance(e, PlansRevealed)).plans["israel"]
    assert plan[0].target in (DEPOT, WORKS) and len(plan) == 2


async def test_a_target_tells_what_it_holds_and_foils(tmp_path):
    text = await told(tmp_path, duel(players=SOLO), ["air strike naval base"])
    assert re.search(r"Jask Naval Base: holds 2 Munitions.*Foils: Military Shock", text)


async def test_the_deal_is_told_on_request(tmp_path):
    dealt = deal(stock(), 3)
    text = await told(tmp_path, fresh(scenario=dealt), ["d"])
    cards = (*dealt.deal.circumstances.values(), *dealt.deal.cabinets.values())
    assert all(card.name in text for card in cards)


async def test_the_brisk_report_gives_a_foil_after_its_cause(tmp_path):
    text = await told(tmp_path, foiled(), [], brisk=True)
    assert re.search(
        r"The week's results\.\n\nIsrael, Air Strike: Jask.*\nIran, Military Shock.*Jask", text
    )
    assert text.count("Enter to go on") == 1


async def test_a_brisk_week_has_at_most_five_kinds_of_prompt(tmp_path):
    text = await told(tmp_path, fresh(scenario=stock()), islice(cycle("an"), 900), brisk=True)
    weeks = re.split(r"Week \d+: Weekly news", text)[1:]
    prompts = r"(Enter to go on|Your bid|Whom do you hire|Which move|Which action)[^\n]* n\n"
    stops = [[key for key, _ in groupby(re.findall(prompts, week))] for week in weeks]
    assert "Game over" in text and all(2 <= len(week) <= 5 for week in stops)


async def test_the_pace_is_offered_once_and_can_be_typed(tmp_path):
    assert "brisk pace" in await told(tmp_path, fresh(), ["resign", "yes"])
    assert "brisk pace" not in await told(tmp_path, fresh(), ["resign", "yes"])
    await told(tmp_path, fresh(), ["brisk"])
    assert Profile(tmp_path).settings().brisk


async def test_a_half_made_plan_comes_back(tmp_path):
    match = fresh()
    await told(tmp_path, match, until(match, Phase.PLAN, "public address"))
    assert "as you left it" in (text := await told(tmp_path, saved(tmp_path), []))
    assert "Order 1 is Public Address" in text


async def test_resigning_a_game_that_has_just_ended_shows_the_ending(tmp_path):
    match = fresh(scenario=altered(first_edition(), {"sides.iran.indexes.economy": 0}))
    text = await told(tmp_path, match, until(match, Phase.PLAN, "a", "n", "resign", "yes", "", ""))
    assert "Game over. Israel wins" in text


def until(match, phase, *then):
    """Enter at each prompt up to the player's decision in a phase, and then these answers."""
    while match.state.phase is not phase:
        yield ""
    yield from then


def game_at(phase, changes):
    return staged(phase, changes, players=SOLO, scenario=with_council())


async def test_the_player_is_asked_who_goes_home(tmp_path):
    match = game_at(Phase.ASSIGN, council("israel", "treasurer", "banker", "closer", "dove"))
    text = await told(tmp_path, match, ["3", "n", "c"])
    before, after = text.split("Israel sends the Banker home.")
    assert "Goes home:" in before and "you send the Banker home" in before
    assert "Dove. " in after and "Banker. " not in after


@pytest.mark.parametrize("market", [("dove", "jurist"), ("dove",)])
async def test_nobody_loses_a_seat_by_default(tmp_path, market):
    changes = {**council("israel", "treasurer", "banker", "closer"), "market": market}
    answers = ["dove"] * bool(market[1:]) + ["", ""]
    assert "Israel sends the Dove home." in await told(
        tmp_path, game_at(Phase.DRAFT, changes), answers
    )


async def test_an_order_that_cannot_be_given_names_its_own_targets_obstacle(tmp_path):
    match = game_at(Phase.PLAN, {**council("israel"), "israel.stock.budget": 0})
    assert re.search(
        r"Legal Bureau: needs \d more Budget\.",
        await told(tmp_path, match, ["invest legal bureau"]),
    )


async def test_a_package_is_offered_at_its_best_site_and_the_plan_totals_it(tmp_path):
    changes = {
        **council("israel"),
        "israel.counters.leads:natanz_enrichment_complex": 2,
        "israel.buildings.precision_strike_doctrine": 1,
    }
    match = game_at(Phase.PLAN, changes)
    text = await told(tmp_path, match, ["nuclear removal natanz", "plan", "n"])
    assert "Set up: Leads at Natanz 2" in text and "Best at: Natanz" in text
    best = text.split("Iran's Nuclear average ")[1].split("best ")[1].split(".")[0]
    assert f"Iran's Nuclear −{best}" in text


async def test_no_veteran_goes_home_and_no_plan_goes_off_on_one_stray_answer(tmp_path):
    match = game_at(Phase.ASSIGN, council("israel", "treasurer", "banker", "closer", "dove"))
    text = await told(tmp_path, match, [""])
    assert "confirm again to send the Dove home" in text and "Action planning" not in text
    text = await told(tmp_path, game_at(Phase.PLAN, council("israel")), ["public address", "1"])
    assert "1 again submits" in text and "Action results" not in text


async def test_a_warning_says_what_can_still_grow_and_what_is_set_up(tmp_path):
    changes = {**council("iran"), "israel.indexes.military": 30, "israel.counters.defectors": 5}
    changes["iran.buildings"] = dict.fromkeys(stock().lookups.buildings["iran"], 2)
    text = await told(tmp_path, game_at(Phase.PLAN, changes), [])
    assert re.search(r"can pay for .*Set up: Defectors 5", text) and "more with Barrage" in text
