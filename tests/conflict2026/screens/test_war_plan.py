"""The war plan, and asking what a term means: on screens and in plain mode."""

import re

import pytest
from attrs import evolve

from conflict_tui.conflict2026 import missions
from conflict_tui.conflict2026.new_game_options import NewGameOptions
from conflict_tui.conflict2026.rules.decisions import Order, Plan
from conflict_tui.conflict2026.rules.path_needs import buildings_for, movers, nearest_path
from conflict_tui.conflict2026.rules.setup import set_up
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.conflict2026.text.glossary import glossary
from conflict_tui.core.glossary import term_at
from conflict_tui.match.match import resume
from conflict_tui.storage.profile import Profile
from tests.conflict2026.screens.test_slips import heard
from tests.tools.duel import duel
from tests.tools.positions import Position, first_edition, stock
from tests.tools.staged_screens import SOLO, TWO, fresh, header, playing, staged

NEEDS_A_DOCTRINE = {
    "actions.nuclear_removal.needs.buildings": {"precision_strike_doctrine": 1},
    "buildings.precision_strike_doctrine.needs": {"intelligence_network": 2},
}


def unbuilt(**options):
    bare = {"precision_strike_doctrine": 0, "intelligence_network": 1}
    changes = {f"israel.buildings.{key}": level for key, level in bare.items()}
    changes |= {"iran.indexes.nuclear": 50, "israel.stock.budget": 20}
    return staged(changes=changes, tuning=NEEDS_A_DOCTRINE, **options)


@pytest.mark.parametrize("path", stock().paths)
def test_every_stock_path_leads_to_a_package_of_its_own(path):
    scenario = stock()
    board, side = set_up(scenario), scenario.paths[path].side
    firsts = [
        movers(scenario, board, k)[0].action for k, p in scenario.paths.items() if p.side == side
    ]
    own = movers(scenario, board, path)[0].action
    assert own in scenario.lookups.packages[side] and firsts.count(own) == 1


def test_the_package_is_found_by_what_it_does_and_buildings_come_in_order():
    removal = first_edition().actions["nuclear_removal"]
    elsewhere = tuple(evolve(each, what="economy", amount=90) for each in removal.on_success)
    position = Position(
        tuning={"actions.nuclear_removal.on_success": elsewhere, **NEEDS_A_DOCTRINE}
    )
    scenario = position.game.setup
    assert movers(scenario, position.board, "economic_collapse")[0].action == "nuclear_removal"
    assert list(buildings_for(scenario, {"precision_strike_doctrine": 1}).items()) == [
        ("intelligence_network", 2),
        ("precision_strike_doctrine", 1),
    ]


@pytest.mark.parametrize(
    ("economy", "nearest"), [(99, "remove_nuclear_material"), (60, "economic_collapse")]
)
def test_a_stray_hit_does_not_outweigh_what_was_built(economy, nearest):
    changes = {"iran.indexes.economy": economy, "israel.buildings.precision_strike_doctrine": 1}
    position = Position(changes, NEEDS_A_DOCTRINE, prepared=False)
    assert nearest_path(position.game.setup, position.board, "israel") == nearest


@pytest.mark.parametrize("mission", [0, 2, 3, 4, 5])
async def test_both_war_plans_are_on_every_step_and_at_every_stop(tmp_path, mission):
    def begun():
        if not mission:
            return fresh(scenario=stock())
        options = NewGameOptions(tutorial=True, mission=mission, seed=1)
        return missions.begin(options, Profile(tmp_path / "none"), "")[0]

    own = r"(Israel \(\d+%\)|Goal:) .*▸ .* w (War plan|More)"
    async with playing(tmp_path, begun()) as game:
        while "Week 2" not in header(game):
            assert re.search(rf"{own}\n (Israel|Iran)(:| \(\d+%\)) \w+ \w", game.text), game.text
            await game.press("n")
    text = await heard(tmp_path / "plain", begun(), *[""] * 12)
    for step in re.split(r"\nWeek \d: ", text)[1:]:
        if "Enter " in step:
            assert re.search(r"^(Israel|Iran|Goal)[: ].*\n(Israel|Iran)[: ]", step, re.MULTILINE), (
                step
            )


async def test_the_finishing_blow_and_the_card_name_the_same_site(tmp_path):
    """The hardened site has the greater blow, but the other is likelier and does enough."""
    leads = {"leads:fordow_enrichment_plant": 4, "leads:natanz_enrichment_complex": 3}
    changes = {"israel.counters": leads, "iran.indexes.nuclear": 15}
    changes |= {"israel.buildings.precision_strike_doctrine": 1}
    tuning = {"site_profiles.hardened.defense": 70, "site_profiles.hardened.damage_share": 100}
    tuning |= {"sites.natanz_enrichment_complex.profile": "normal"}
    match = staged(changes=changes, players=SOLO, scenario=stock(), tuning=tuning)
    text = await heard(tmp_path, match)
    assert "Nuclear Removal: Natanz could finish it" in text and "Best at: Natanz" in text


async def test_an_open_step_goes_into_the_plan_and_the_line_moves_on(tmp_path):
    build = (Order("invest", "intelligence_network"),)
    async with playing(tmp_path, unbuilt(players=SOLO)) as game:
        assert "Remove Nuclear Material ▸ Build Intelligence Network 2" in game.text
        await game.press("w")
        assert "Launch Nuclear Removal" in game.text and "Iran's war plan" in game.text
        await game.press("plus")
        assert game.app.screen.decision == Plan(build)
        assert "▸ Build Precision Strike Doctrine" in game.text
        assert not game.app.screen.context.snapshot.advised
    text = await heard(tmp_path, unbuilt(players=SOLO), "step", "step")
    assert "Next: Build Intelligence Network 2" in text
    assert text.count("Added Invest: Intelligence Network") == 1 and "No step of the war" in text


async def test_a_marked_path_is_kept_across_a_resume(tmp_path):
    async with playing(tmp_path, fresh(scenario=stock())) as game:
        await game.press("n", "n", "w", "right", "right", "w")
        assert "Government Overthrow ▸" in game.text
    profile = Profile(tmp_path)
    saved = resume(profile.load(profile.latest()).transcript)
    text = await heard(tmp_path / "plain", saved, "path nearest")
    marked, _, unmarked = text.partition("path nearest")
    assert "Government Overthrow. Next:" in marked
    assert "Remove Nuclear Material (the nearest)" in unmarked


async def test_in_hot_seat_a_mark_is_shown_to_its_player_alone(tmp_path):
    async with playing(tmp_path, fresh(TWO)) as game:
        await game.press("n", "n", "n", "w", "left", "w")
        seen = []
        while "Week 2" not in header(game):
            context = game.app.screen.context
            if "Economic Collapse ▸" in game.text:
                seen.append((context.side, "Pass the keyboard" in game.text, context.page.step))
            await game.press("n")
    assert seen and {each[:2] for each in seen} == {("israel", False)}
    assert {step.name for *_, step in seen} == {"BID", "ASSIGN", "PLAN"}


@pytest.mark.parametrize(
    ("clicked", "told"),
    [
        ("Std", "International Standing, an index"),
        ("7  2", "Munitions, a resource"),
        ("Contained", "The band of escalation from 0"),
        ("Crisis risk", "something may go wrong"),
        ("◉", "The present step of the week"),
    ],
)
async def test_a_click_asks_what_a_word_a_number_or_a_sign_means(tmp_path, clicked, told):
    async with playing(tmp_path, duel(players=SOLO)) as game:
        await game.click(clicked)
        assert told in game.text and "Action planning" in header(game)


async def test_a_key_explains_what_is_on_show_and_plain_mode_any_term(tmp_path):
    async with playing(tmp_path, duel(players=SOLO)) as game:
        await game.press("i")
        assert "69% = 105 Air attack" in game.text and "Arena" not in game.text
    assert "Package: A costly action" in await heard(tmp_path, duel(players=SOLO), "? packages")


@pytest.mark.parametrize(
    ("row", "at", "term"),
    [
        ("Air Strike    1 M 2 Op 61–91%", "2", "Op"),
        ("Air Strike    1 M 2 Op 61–91%", "61", "%"),
        ("Iran's Military −4 · Munitions −2", "4", "Military"),
        ("Escalation ▰▱▱ 40 │ Budget", "40", "Escalation"),
        ("the m of a word", "m", None),
    ],
)
def test_a_figure_is_explained_by_the_term_that_it_belongs_to(row, at, term):
    assert term_at(glossary(stock()), [row], row.index(at), 0) == term


async def test_a_finishing_blow_is_pointed_out_and_else_what_is_short(tmp_path):
    def told(nuclear):
        changes = {"iran.indexes.nuclear": nuclear, "israel.stock.intelligence": 0}
        changes |= {"israel.buildings": dict.fromkeys(stock().lookups.buildings["israel"], 2)}
        changes |= {"israel.staffing": {"intelligence_network": ("intel_cell",)}}
        changes |= {
            "israel.stock.budget": 2,
            "israel.counters": {"leads:natanz_enrichment_complex": 1},
        }
        return heard(tmp_path, staged(changes=changes, players=SOLO, scenario=stock()), "w")

    assert re.search(
        r"Next: (Air Strike|Missile Salvo): .* could finish it \(\d+% if unanswered\)",
        await told(1),
    )
    assert re.search(r"Next: Short of \d Intelligence", await told(45))


async def test_a_raid_lists_the_site_with_the_leads_first(tmp_path):
    changes = {"israel.counters": {"leads:natanz_enrichment_complex": 3}}
    changes |= {"israel.buildings.precision_strike_doctrine": 1}
    match = staged(changes=changes, players=SOLO, scenario=stock())
    assert "1. Natanz" in await heard(tmp_path, match, "nuclear removal")


async def test_a_plain_target_keeps_its_number_once_the_plan_has_used_it(tmp_path):
    answers = ("legal campaign", "1", "legal campaign")
    text = await heard(tmp_path, staged(players=SOLO), *answers)
    *_, before, after = re.findall(r"^1\. (?!Submit)(.*?):.*\n2\. (.*?):", text, re.MULTILINE)
    assert before == after and f"1. {before[0]}: already in this week" in text


async def test_a_package_is_warned_of_only_once_its_side_pursues_it(tmp_path):
    def told(support):
        changes = {"israel.indexes.domestic_support": support, "iran.buildings.media_center": 2}
        changes |= {"iran.buildings.proxy_channel": 0, "iran.counters": {"dissent": 1}}
        start = {"sides.iran.buildings.media_center": 2}
        return heard(
            tmp_path, staged(changes=changes, players=SOLO, scenario=stock(), tuning=start)
        )

    assert "can pay for Civilian Unrest" not in await told(94)
    assert re.search(r"Civilian Unrest now \(.* off Domestic Support\)", await told(70))


async def test_a_card_tells_the_stockpile_and_a_repair_that_is_wasted(tmp_path):
    changes = {"israel.counters": {"stockpile": 3}, "israel.buildings.precision_strike_doctrine": 1}
    match = staged(changes=changes, players=SOLO, scenario=stock())
    text = await heard(tmp_path, match, "nuclear removal natanz", "repair air defense")
    assert "Surplus (now +3)" in text and "it mends nothing" in text


@pytest.mark.parametrize(("intelligence", "proposed"), [(0, True), (9, False)])
async def test_the_leader_of_a_ready_package_is_not_put_to_work(tmp_path, intelligence, proposed):
    changes = {"israel.buildings.precision_strike_doctrine": 1, "iran.indexes.nuclear": 50}
    changes |= {"israel.specialists.intel_cell": 1, "israel.stock.intelligence": intelligence}
    changes |= {"israel.buildings.intelligence_network": 0}  # So that there is one slot to go to.
    match = staged(Phase.ASSIGN, changes, players=SOLO, scenario=stock())
    assert ("your Intel Cell moves" in await heard(tmp_path, match)) == proposed


async def test_leads_found_in_this_plan_do_not_send_the_raid_off(tmp_path):
    changes = {"israel.buildings.precision_strike_doctrine": 1, "iran.indexes.nuclear": 90}
    match = staged(changes=changes, players=SOLO, scenario=stock())
    text = await heard(tmp_path, match, *["air strike natanz"] * 3, "w", "step")
    assert "Keep Nuclear Removal for next week" in text and "Added Nuclear Removal" not in text


async def test_the_war_opens_with_the_goal_and_a_ready_package_comes_first(tmp_path):
    assert "Goal: Iran's Nuclear at" in await heard(tmp_path, fresh(scenario=stock()))
    changes = {"israel.counters": {"leads:natanz_enrichment_complex": 4}}
    changes |= {"israel.buildings": dict.fromkeys(stock().lookups.buildings["israel"], 2)}
    async with playing(tmp_path, staged(changes=changes, players=SOLO, scenario=stock())) as game:
        assert re.search(r"Toward Nuclear Removal.*\n│. Nuclear Removal", game.text)
