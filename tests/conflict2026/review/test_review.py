import asyncio
import json
from pathlib import Path
from types import SimpleNamespace

import pytest
from attrs import evolve

from conflict_tui.cli import main
from conflict_tui.conflict2026.ai.trials import EvenRoller, play_out
from conflict_tui.conflict2026.review import words
from conflict_tui.conflict2026.review.mistakes import confirmed, suspects
from conflict_tui.conflict2026.review.moves import decisions_in, second_try
from conflict_tui.conflict2026.review.results import Mistake, Review, WeekReview
from conflict_tui.conflict2026.review.run import review_of_weeks, reviewing
from conflict_tui.conflict2026.review.weeks import review_week
from conflict_tui.conflict2026.rules.decisions import Bid, Order, Plan
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.odds import odds
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.core.dice import Dice
from conflict_tui.match import jobs
from conflict_tui.match.match import Match, resume
from conflict_tui.match.transcript import Move, Player
from conflict_tui.storage.profile import Profile
from tests.tools.finished_games import at_week, finished, play_until
from tests.tools.positions import altered, stock
from tests.tools.storage.games import young_war

FORMAT_1 = Path(__file__).parents[2] / "storage/format-1"


def planning(scenario=None):
    return play_until(at_week(1, scenario), lambda match: match.state.phase is Phase.PLAN)


def first_week(israels, irans, scenario=None, dice=None):
    match = planning(scenario)
    match.state = evolve(match.state, dice=dice or match.state.dice)
    match.decide("iran", Plan(irans))
    match.decide("israel", Plan(israels))
    return play_until(match, lambda match: match.period == 2 or not match.awaited).transcript()


def printed(capsys, folder, *arguments):
    assert main(["review", *map(str, arguments), "--json", "--saves", str(folder)]) == 0
    return json.loads(capsys.readouterr().out)


def test_even_dice_give_each_chance_its_share():
    assert sum(EvenRoller(trial, 50).chance(70, "success") for trial in range(50)) == 35


def test_the_json_has_every_week_and_the_costliest_decisions_first(tmp_path, capsys):
    Profile(tmp_path).save_as(finished(4), "war")
    review = printed(capsys, tmp_path)
    assert [week["week"] for week in review["weeks"]] == [1, 2, 3, 4]
    assert review["weeks"][-1]["chance"] == {"israel": 1, "iran": 0}
    chance = review["start"]["iran"]
    for week in review["weeks"]:
        chance += week["choices"]["iran"] + week["dice"]["iran"]
        assert chance == pytest.approx(week["chance"]["iran"], abs=0.002)
    costs = [each["cost"] for each in review["mistakes"]]
    assert len(costs) == 3 and costs == sorted(costs, reverse=True) and costs[-1] > 0
    for each in review["mistakes"]:
        assert each["side"] == "israel" and each["played"] != each["better"] and each["reason"]
        assert each["phase"] in ("bid", "draft", "assign", "plan")
    assert stock().paths[review["doctrines"]["iran"]].side == "iran"


def test_a_decision_is_judged_alike_whatever_the_opponent_had_sealed():
    found = []
    for irans in ([], [Order("narrative_campaign", "israel"), Order("drone_swarm", "haifa")]):
        week = first_week([], irans).chapters[0]
        (passed,) = [each for each in suspects(stock(), week, ["israel"]) if each.phase == "plan"]
        found.append(confirmed(stock(), week, passed))
    assert found[0] == found[1] and found[0].cost > 0.02 and found[0].better.orders


def test_other_dice_change_the_dice_and_not_the_choices():
    israels, irans = [Order("air_strike", "tehran")], [Order("drone_swarm", "haifa")]
    games = [first_week(israels, irans, dice=Dice(seed)) for seed in range(4)]
    weeks = [review_week(stock(), game.chapters[0], game.state) for game in games]
    assert len({week.choices for week in weeks}) == 1 and len({week.dice for week in weeks}) > 1


def test_trials_agree_with_the_odds_on_show():
    scenario = altered(stock(), {"sides.iran.indexes.economy": 1})
    board, order = planning(scenario).state.board, Order("maritime_interdiction", "iran")
    trials = play_out(scenario, board, [{"israel": (order,), "iran": ()}] * 100)
    chance = odds(scenario, board, "israel", order).chance / 100
    wins = sum(state.board.outcome is not None for state, _ in trials)
    assert wins / 100 == pytest.approx(chance, abs=0.1)


def test_the_turning_points_are_the_largest_swings_in_their_order():
    chances = [0.5, 0.52, 0.2, 0.22, 0.3, 0.9, 0.8, 0.86, 1]
    weeks = [WeekReview(n, chances[n - 1], chances[n - 1], chances[n], None) for n in range(1, 9)]
    assert [week.week for week in words.turning_points(Review(tuple(weeks)))] == [2, 5, 6, 8]
    assert (
        words.turning_words(stock(), weeks[1]) == "Iran went from 48% to 80%: choices +0, dice +32."
    )


@pytest.mark.parametrize(("side", "figure"), [("israel", -32), ("iran", 32)])
def test_a_turning_point_has_one_figure_in_the_chart_and_in_the_list(side, figure):
    week = WeekReview(1, before=0.5, expected=0.57, after=0.25, key_event=None)
    assert (
        words.turning_cause(week, side) == ("dice", figure) == ("dice", words.split(week, side)[1])
    )


def test_a_second_try_awaits_that_decision_with_nothing_sealed():
    game = finished(4)
    for move, view, played, _ in decisions_in(game.setup, game.chapters[2]):
        mistake = Mistake(3, move, view.side, view.phase, played, played, 0.5, 0.1)
        again = second_try(game, mistake)
        seen = resume(again).view(view.side)
        assert (seen.board, seen.phase, again.humans) == (view.board, view.phase, (view.side,))
        assert view.side in seen.awaited and again.practice and not again.state.sealed


def test_a_move_that_the_rules_refuse_ends_that_weeks_judging():
    week = finished(3).chapters[0]
    edited = evolve(week, moves=(week.moves[0], Move("iran", Bid(9)), *week.moves[2:]))
    assert len(list(decisions_in(stock(), edited))) == 1


def test_a_game_in_progress_keeps_its_week_and_its_doctrine_secret():
    game = at_week(3).transcript()
    assert len(review_of_weeks(game).weeks) == 2 and not words.doctrines(game)


def test_a_save_of_the_first_release_is_reviewed(tmp_path, capsys):
    review = printed(capsys, tmp_path, FORMAT_1 / "conflict-2026.toml")
    assert review["mistakes"] and all(each["reason"].strip(".") for each in review["mistakes"])


def test_a_scenario_far_from_training_is_reviewed_with_a_warning():
    scenario = altered(stock(), {"rules.base_income": 30, "rules.max_actions": 1})
    assert review_of_weeks(at_week(2, scenario).transcript()).is_rough


def test_what_cannot_be_reviewed_is_refused_with_the_cause(tmp_path, capsys):
    people = {"israel": Player("ada"), "iran": Player("bo")}
    shared = play_until(Match.start(Conflict2026(stock()), people, 1), lambda m: m.period == 2)
    assert main(["review", "--json", "--saves", str(tmp_path)]) == 2
    assert "no game to review" in capsys.readouterr().err
    for path, cause in (
        (Profile(tmp_path).save_as(shared.transcript(), "shared"), "shared match is unfinished"),
        (Profile(tmp_path).save_as(at_week(1).transcript(), "new"), "until the first week"),
        (FORMAT_1 / "classic.toml", "this is the board game"),
    ):
        assert main(["review", str(path), "--json", "--saves", str(tmp_path)]) == 2
        assert cause in capsys.readouterr().err


async def test_a_review_that_is_held_up_says_so_and_then_goes_on(monkeypatch):
    turn, queue = asyncio.Event(), jobs.queue(slow=True)

    async def when_it_has_a_turn(job):
        await turn.wait()
        return await queue.run(job)

    monkeypatch.setattr(jobs, "queue", lambda slow: SimpleNamespace(run=when_it_has_a_turn))
    monkeypatch.setattr("conflict_tui.conflict2026.review.run._PATIENCE", 0.01)
    steps = reviewing(young_war(1), ())
    assert (await anext(steps)).waiting
    turn.set()
    *_, last = [review async for review in steps]
    assert (last.done, last.waiting) == (1, False)
