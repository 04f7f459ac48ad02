"""The missions: what wins and loses each, and how a newcomer is led through them."""

import re
from functools import cache

import pytest

from conflict_tui.conflict2026 import missions
from conflict_tui.conflict2026.career.solved import SolvedList
from conflict_tui.conflict2026.new_game_options import NewGameOptions
from conflict_tui.conflict2026.rules.decisions import Assign, Bid, Order, Pick, Plan
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.match.match import Match, agents_for
from conflict_tui.match.transcript import Player
from conflict_tui.storage.files.problems import BadFile
from conflict_tui.storage.profile import Profile
from tests.conflict2026.plain.test_plain import SOLO, sit
from tests.tools.headless import running

STRIKE, SALVO, SHOCK = "air_strike", "missile_salvo", "military_shock"
NATANZ = "natanz_enrichment_complex"
RAID = [[STRIKE, STRIKE], [STRIKE, "resupply"], ["nuclear_removal"]]
TYPED_RAID = ["air", "air", "n", "n", "air", "resupply", "n", "n", "nuclear", "n", "n"]
TYPED = [
    TYPED_RAID,
    ["", "put", "put", "", "invest missile", *[""] * 5, "salvo", "salvo", "shock", "", ""],
    [
        *("2", "foil 1", "", ""),
        *("0", "air khorr", "air khorr", "", ""),
        *("0", "restore", "", ""),
        *("2", "foil 1", "", ""),
    ],
    [
        *["meet united", "request euro", "", ""] * 2,
        "request united",
        "meet euro",
        "",
        "",
        "offer",
        "",
        "",
    ],
    [
        *("", "", "", "", "", *["air strike natanz"] * 5, "", ""),
        *("nuclear removal natanz", *["air strike natanz"] * 4, "") * 50,
    ],
]
TALKS = ["meet_partner", "request_mediation"]


@cache
def mission(number):
    return load_scenario(missions.missions()[number - 1].path)


def play(number, seed, weeks, bids=(), staffing=lambda week: {}):
    """Gives the outcome. `weeks` has each week's actions, or makes them from the board."""
    match = Match.start(
        Conflict2026(mission(number)), {mission(number).script.side: Player()}, seed
    )
    agents = agents_for(match, {})
    while match.awaited:
        assert match.period <= 40
        view = match.view(seat := match.awaited[0])
        week = view.board.week
        if seat in agents:
            decision = agents[seat].decide(view, match.dice_for(seat))
        elif view.phase is Phase.BID:
            decision = Bid(bids[week - 1] if bids else 0)
        elif view.phase is Phase.DRAFT:
            decision = Pick(view.board.market[0])
        elif view.phase is Phase.ASSIGN:
            decision = Assign(staffing(week))
        else:
            plan = PlanBuilder(view.scenario, view.board, seat)
            for action in weeks(view.board) if callable(weeks) else [*weeks, *[[]] * 6][week - 1]:
                for target in sorted(plan.targets(action), key=lambda t: t != NATANZ)[:1]:
                    plan.add(Order(action, target))
            decision = Plan(plan.orders)
        match.decide(seat, decision)
    return match.state.board.outcome


def working(week):
    """Only those whom Iran starts with. The Planner leaves the War Room to lead in week 3."""
    return {"munitions_industry": ["engineer"], "war_room": ["planner"] * (week < 3)}


def talks(board):
    ready = board.escalation < 40 and board.nations["iran"].influence["united_nations"] >= 5
    return ["offer_ceasefire"] if ready else TALKS


@pytest.mark.parametrize("seed", range(12))
def test_a_sound_plan_wins_the_first_two_whatever_the_dice(seed):
    assert play(1, seed, RAID).winner == "israel"
    barrage = [["invest"], [], [SALVO, SALVO, SHOCK]]
    assert play(2, seed, barrage, staffing=working).winner == "iran"


def test_a_package_that_is_not_set_up_loses():
    assert play(1, 0, [[], [], ["nuclear_removal"]]).winner == "iran"
    assert play(1, 0, [[STRIKE, "resupply"]] + [[STRIKE, STRIKE]] * 3).winner == "iran"
    assert play(2, 0, [["invest"], [], [SHOCK]], staffing=working).winner == "israel"


def test_holding_out_takes_both_the_bid_and_the_foil():
    foils = [[STRIKE], [STRIKE, STRIKE], ["restore_readiness"], [STRIKE]]

    def wins(weeks, bids):
        return sum(play(3, seed, weeks, bids).winner == "israel" for seed in range(30))

    assert wins(foils, (2, 0, 0, 2)) >= 27
    assert wins([[STRIKE, STRIKE, "restore_readiness"]] * 4, ()) == wins([], (2, 0, 0, 2)) == 0


def test_a_ceasefire_takes_both_an_arena_and_calm():
    def truces(weeks):
        return sum(play(4, seed, weeks).winner is None for seed in range(30))

    assert truces(talks) >= 27
    assert truces([["offer_ceasefire"]] * 6) == 0
    assert truces([["request_mediation"]] * 5 + [["offer_ceasefire"]]) == 0


def test_the_first_missions_plan_wins_the_whole_war_in_a_few_weeks():
    def raids(board):
        leads = max(
            (n for k, n in board.nations["israel"].counters.items() if "leads:" in k), default=0
        )
        return ["nuclear_removal"] * (leads >= 3) + [STRIKE] * 3

    def staff(week):
        sources = {"intelligence_network": ["intel_cell"]}
        return {"munitions_industry": ["engineer"] * 2, "war_room": ["planner"] * 2} | sources

    assert sum(play(5, seed, raids, staffing=staff).winner == "israel" for seed in range(8)) >= 7


async def test_enter_on_a_first_launch_opens_a_plan_and_a_win_leads_on(tmp_path):
    async with running(tmp_path) as game:
        await game.press("enter")
        await game.sees("Mission 1")
        assert not re.search(
            "Escalation|Economy|Cards|Victory|Resupply|War plan|action point", game.text
        )
        await game.press("enter", "enter", "n", "n", "enter", "down", "enter", "n", "n")
        await game.press("end", "enter", "n", "n")
        await game.sees("Mission complete")
        await game.press("enter")
        await game.sees("Specialist draft")
    assert missions.won(Profile(tmp_path)) == [True, False, False, False, False]
    assert Profile(tmp_path).is_learning()


async def test_all_five_are_won_in_plain_mode_without_the_advisor(tmp_path):
    for number, answers in enumerate(TYPED, 1):
        options = NewGameOptions(tutorial=True, mission=number, seed=3)
        assert "Mission complete" in (await sit(tmp_path, answers, options)).text
    assert all(missions.won(Profile(tmp_path)))


async def test_the_fifth_adds_its_kinds_of_action_week_by_week(tmp_path):
    options = NewGameOptions(tutorial=True, mission=5, seed=3)
    text = (await sit(tmp_path, [""] * 40, options)).text
    menus = re.findall(r"(?s)1\. Submit the plan\.(.*?)\n\n", text)[:4]
    sizes = [len(re.findall(r"(?m)^\d+\. ", menu)) for menu in menus]
    assert sizes[0] <= 4 and sizes[0] < sizes[1] < sizes[2] < sizes[3]
    assert "Recovery:" in menus[1] and "Political:" not in menus[2] and "Political:" in menus[3]


async def test_a_defeat_says_why_and_the_week_played_again_can_win(tmp_path):
    no_raid = [*TYPED_RAID[:8], *["n"] * 6]
    game = await sit(tmp_path, ["", *no_raid, "", *TYPED_RAID[8:], "0"], None)
    lost, _, again = game.text.partition("1. Play again from week 3")
    assert "the raid never went" in " ".join(lost.split()) and "Mission complete" in again
    assert missions.next_mission(game.profile) == 1


async def test_the_tutorial_goes_on_with_a_mission_that_was_left(tmp_path):
    await sit(tmp_path, TYPED_RAID[:4], NewGameOptions(tutorial=True))
    game = await sit(tmp_path, [], NewGameOptions(tutorial=True))
    assert "Week 2" in game.text and len(game.profile.saves()) == 1


async def test_after_the_fifth_a_gentle_war_is_proposed_but_only_to_a_newcomer(tmp_path):
    SolvedList(profile := Profile(tmp_path), "missions").add("5-the-whole-war")
    game = await sit(tmp_path, ["", "", "", ""], None)
    assert (game.saved.setup.name, game.saved.players["iran"].level, profile.settings().brisk) == (
        "The Eight-Week War",
        "novice",
        True,
    )
    assert missions.proposed(None, profile) == NewGameOptions()


async def test_who_has_played_before_is_not_led_to_the_tutorial(tmp_path):
    assert Profile(tmp_path).is_learning()
    assert not (await sit(tmp_path, [], SOLO)).profile.is_learning()


def test_a_script_that_names_nothing_is_refused(tmp_path):
    text = (missions.missions()[2].path / "scenario.toml").read_text()
    text = text.replace('"military_shock" }', '"military_shock", target = "nowhere" }')
    (tmp_path / "scenario.toml").write_text(text.replace('"initiative"', '"initiatve"'))
    with pytest.raises(BadFile) as refused:
        load_scenario(tmp_path)
    causes = " ".join(problem.cause for problem in refused.value.problems)
    assert "nothing to aim at" in causes and "nothing to count" in causes
