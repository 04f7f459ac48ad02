import pytest
from attrs import evolve

from conflict_tui.conflict2026.branch import branch
from conflict_tui.conflict2026.rules.decisions import Bid, Resign
from conflict_tui.conflict2026.rules.events import WeekBegan
from conflict_tui.conflict2026.rules.steps import Step, next_page
from conflict_tui.core.errors import ConflictError
from conflict_tui.match.match import agents_for, resume
from conflict_tui.match.transcript import Player
from conflict_tui.storage.profile import Profile
from tests.tools.finished_games import at_week, finished, play_until
from tests.tools.storage.games import saved, young_war


@pytest.mark.parametrize("week", [1, 2, 7])
def test_a_branch_opens_on_that_weeks_news_with_the_board_as_it_was(week):
    old = finished()
    new = branch(old, week, ["israel"])
    assert new.state.board == old.chapters[week - 1].opening.board
    assert new.events == old.events[: len(new.events)]
    assert isinstance(new.events[-1], WeekBegan) and new.events[-1].week == week
    seen = resume(new).snapshot("israel")
    page = next_page(seen.view, seen.events, seen.cursor, seen.opening.board, seen.opening_at)
    assert (page.step, page.board) == (Step.NEWS, new.state.board)


def test_a_branch_is_a_new_practice_game_with_fresh_dice():
    old = evolve(finished(), tutorial=True)
    one, other = (branch(old, 3, ["israel"]) for _ in range(2))
    assert len({old.id, one.id, other.id}) == 3
    assert len({game.chapters[2].opening.dice.seed for game in (old, one, other)}) == 3
    assert one.players["iran"].seed != old.players["iran"].seed
    assert one.practice and not one.tutorial and not old.practice


def test_a_sealed_bid_does_not_come_along():
    match = at_week(3)
    match.decide("iran", Bid(1))
    new = branch(match.transcript(), 3, ["israel"])
    assert not new.state.sealed and not new.chapters[-1].moves
    assert set(new.state.awaited) == {"israel", "iran"}


def test_people_may_change_seats_and_a_bot_is_not_loaded():
    old = finished()
    swapped = branch(old, 2, ["iran"])
    assert (swapped.humans, swapped.players["israel"].level) == (("iran",), "normal")
    assert branch(old, 2, ["israel"]).players["iran"].level == "easy"
    assert branch(old, 2, ["israel", "iran"]).humans == ("israel", "iran")
    with_bot = evolve(old, players={**old.players, "iran": Player(level="some:Bot")})
    assert branch(with_bot, 2, ["israel"]).players["iran"].level == "normal"


@pytest.mark.parametrize("week", [0, 8])
def test_a_week_that_the_game_does_not_have_is_refused(week):
    with pytest.raises(ConflictError, match=f"no week {week}"):
        branch(finished(), week, ["israel"])


@pytest.mark.parametrize("week", [1, 4])
def test_a_branch_saves_loads_and_plays_on(tmp_path, week):
    profile = Profile(tmp_path)
    saved = profile.save_as(branch(finished(), week, ["israel"], seed=1), "practice")
    match = resume(profile.load(saved).transcript)
    play_until(match, lambda match: match.period == week + 2).decide("iran", Resign())
    ended = profile.load(profile.save_as(match.transcript(), "over")).transcript
    assert ended.practice and len(ended.chapters) == week + 2


def test_the_opponent_keeps_the_doctrine_that_chance_gave_it():
    def doctrine(transcript):
        playing = agents_for(resume(transcript), {})["iran"]
        return playing.doctrine_in(transcript.setup, "iran")

    branches = {doctrine(branch(finished(), 2, ["israel"], seed)) for seed in range(8)}
    assert branches == {doctrine(finished())}


@pytest.mark.parametrize("asked", [True, False])
def test_the_advisor_in_a_branch_of_a_branch_marks_the_unfinished_original(tmp_path, asked):
    profile, original = Profile(tmp_path), young_war()
    path = saved(profile, original).path
    practice = resume(branch(branch(original, 2, ["israel"]), 1, ["israel"]))
    if asked:
        practice.note_advice("israel")
    assert profile.load(saved(profile, practice.transcript()).path).transcript.practice
    assert bool(profile.load(path).transcript.advised) == asked
