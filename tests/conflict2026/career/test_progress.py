import shutil
from pathlib import Path

from conflict_tui.conflict2026 import HANDICAPS
from conflict_tui.conflict2026.career.challenges import Challenge, challenges
from conflict_tui.conflict2026.career.offers import career_of
from conflict_tui.conflict2026.career.progress import CAREER_LEVELS, PATHS, Career
from conflict_tui.storage.profile import Profile
from tests.tools.career import game, recorded
from tests.tools.positions import stock


def test_the_checklist_has_the_stock_scenarios_paths():
    assert {key: (path.side, path.name) for key, path in stock().paths.items()} == PATHS


def test_merit_rises_with_a_new_path_or_a_better_score_and_not_with_repetition():
    first = game()
    assert (Career([]).merit, Career([]).rank) == (0, "Aide")
    assert Career([first, game(), game(peak=100)]).merit == 700
    assert Career([first, game(peak=40)]).merit == 720
    career = Career([first, game(path="government_overthrow"), game("ceasefire")])
    assert (career.merit, career.rank) == (700 + 700 + 450, "Attaché")


def test_practice_and_hot_seat_games_do_not_count(tmp_path):
    recorded(tmp_path, game(practice=True), game(mode="hot_seat", seats=("israel", "iran")))
    career = career_of(Profile(tmp_path))
    assert (career.merit, career.checklist, career.handicap_unlocked("easy")) == (0, {}, 0)


def test_a_record_of_the_first_release_counts(tmp_path):
    shutil.copytree(Path(__file__).parents[2] / "storage/format-1/record", tmp_path / "record")
    assert career_of(Profile(tmp_path)).merit > 0


def test_the_checklist_tells_a_win_with_the_advisor_from_one_without():
    helped, key = game(advised=True), ("economic_collapse", "normal")
    assert Career([helped, game("defeat")]).checklist == {key: False}
    assert Career([game(), helped]).checklist == {key: True}


def test_a_win_unlocks_the_next_handicap_against_that_level_and_the_weaker_ones():
    career = Career([game(handicap=3), game("defeat", handicap=4), game(level="easy", handicap=5)])
    unlocked = [career.handicap_unlocked(each) for each in ("random", "easy", "normal", "hard")]
    assert unlocked == [0, 6, 4, 0]
    assert Career([game(handicap=HANDICAPS)]).handicap_unlocked("normal") == HANDICAPS


def test_following_the_challenges_completes_the_career():
    games = []
    assert challenges(Career(games)) == [Challenge("easy")]
    while found := challenges(Career(games)):
        next_one = found[0]
        assert next_one.handicap <= Career(games).handicap_unlocked(next_one.level)
        path, side = next_one.path or "economic_collapse", next_one.side or "israel"
        games.append(game(level=next_one.level, side=side, path=path, handicap=next_one.handicap))
        assert len(games) < 100
    career = Career(games)
    assert len(career.checklist) == len(PATHS) * len(CAREER_LEVELS)
    assert career.handicap_beaten(CAREER_LEVELS[-1]) == HANDICAPS
