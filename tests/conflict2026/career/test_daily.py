import shutil

import pytest

from conflict_tui.cli import main
from conflict_tui.conflict2026.career.daily import Daily, options_for, share_line
from conflict_tui.conflict2026.new_game_options import start
from conflict_tui.conflict2026.rules.decisions import Bid, Resign
from conflict_tui.core.errors import ConflictError
from conflict_tui.match.live_match import LiveMatch
from conflict_tui.match.match import resume
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.records.daily import today
from tests.tools.career import game
from tests.tools.storage.failing_disk import failing
from tests.tools.storage.games import after, edited, saved

DAY = "2026-03-01"


@pytest.fixture
def profile(tmp_path):
    return Profile(tmp_path / "saves")


def begun(profile, day=DAY):
    return profile.load(saved(profile, Daily.of(profile, day).start().transcript()).path)


def played(profile, save, decision):
    moved = after(save.transcript, save.transcript.humans[0], decision)
    return profile.load(saved(profile, moved, resumed=save).path)


def finished(profile):
    return profile.service_records()["conflict-2026"].finished


def test_a_day_has_one_deal_for_everybody_and_the_next_day_another(tmp_path):
    ann, bob, later = (
        Daily.of(Profile(tmp_path / name), day).start(name).transcript()
        for name, day in (("ann", DAY), ("bob", DAY), ("ann", "2026-03-02"))
    )
    assert ann.setup.deal and ann.setup == bob.setup
    assert later.setup.deal != ann.setup.deal and later.humans != ann.humans


def test_the_scored_try_is_resumed_and_then_every_game_is_practice(profile):
    save = played(profile, begun(profile), Bid(1))
    assert Daily.of(profile, DAY).save == save.path and not save.transcript.practice
    played(profile, save, Resign())
    assert not Daily.of(profile, DAY).record.practice
    played(profile, begun(profile), Resign())
    assert [record.practice for record in finished(profile)] == [False, True]


def test_deleting_the_save_gives_no_second_try(profile):
    profile.delete(played(profile, begun(profile), Bid(1)).path)
    assert "save is gone" in Daily.of(profile, DAY).about
    played(profile, begun(profile), Resign())
    assert profile.daily_record(DAY) is None


def test_a_copy_that_has_fallen_behind_is_practice_and_the_try_goes_on(profile, tmp_path):
    save = begun(profile)
    copy = shutil.copy(save.path, tmp_path / "copy.toml")
    save = played(profile, save, Bid(1))
    assert profile.load(copy).transcript.practice
    played(profile, profile.load(copy), Resign())
    assert profile.daily_record(DAY) is None
    played(profile, save, Resign())
    assert not profile.daily_record(DAY).practice


def test_of_two_copies_open_at_once_the_first_to_move_is_scored(profile, tmp_path):
    save = begun(profile)
    twin = profile.load(shutil.copy(save.path, tmp_path / "copy.toml"))
    played(profile, save, Bid(1))
    played(profile, twin, Resign())
    assert [record.practice for record in finished(profile)] == [True]


def luck_of(transcript):
    return {transcript.state.dice.seed, *(p.seed for p in transcript.players.values() if p.level)}


def test_no_other_game_has_the_dice_of_the_scored_try(profile, tmp_path):
    save = begun(profile)
    named = profile.save_as(save.transcript, "Ahead")
    assert Daily.of(profile, DAY).save == save.path
    scored = played(profile, save, Bid(1)).transcript
    others = (
        profile.load(named).transcript,
        Profile(tmp_path / "elsewhere").load(save.path).transcript,
        Daily.of(Profile(tmp_path / "elsewhere"), DAY).start().transcript(),
        Daily.of(profile, DAY).start().transcript(),
        start(options_for(DAY)).transcript(),
    )
    assert luck_of(scored) == luck_of(save.transcript)
    for other in others:
        assert other.setup == scored.setup and not luck_of(other) & luck_of(scored)
    assert sorted(entry.name for entry in profile.saves()) == [f"Daily {DAY}", "Practice: Ahead"]


async def test_a_second_window_is_told_and_gets_new_dice_before_it_moves(profile):
    save, told = begun(profile), []
    store = profile.store_for(save.transcript, save)
    store.tell = told.append
    live = LiveMatch(resume(save.transcript), store, check=store.checked)
    played(profile, save, Bid(1))
    await live.client(save.transcript.humans[0]).decide(Bid(1))
    store.close()
    assert "is practice" in told[0]
    assert not luck_of(live.match.transcript()) & luck_of(save.transcript)
    assert Daily.of(profile, DAY).save == save.path


def test_a_try_with_no_decision_and_no_save_is_kept(profile):
    transcript = Daily.of(profile, DAY).start().transcript()
    store = profile.store_for(transcript)
    with failing():
        store.save(transcript)
        store.close()
    again = Profile(profile.folder)
    assert Daily.of(again, DAY).status == "one scored try"
    played(again, begun(again), Resign())
    assert Daily.of(again, DAY).status == "0 points"


@pytest.mark.parametrize("length", [0, 20, -3])
def test_a_try_outlives_damage_to_its_file(profile, length):
    save, file = played(profile, begun(profile), Bid(1)), profile.folder / "daily" / f"{DAY}.toml"
    file.write_bytes(file.read_bytes()[:length])
    assert Daily.of(profile, DAY).save == save.path
    played(profile, profile.load(save.path), Resign())
    assert profile.daily_tries.scored(DAY).decisions == 2
    file.write_bytes(file.read_bytes()[:length])
    assert Daily.of(profile, DAY).status == "0 points"


def test_the_next_day_tells_of_a_try_that_ran_past_midnight(profile):
    save = played(profile, begun(profile), Bid(1))
    assert f"try for {DAY} is unfinished" in Daily.of(profile, "2026-03-02").about
    played(profile, save, Resign())
    assert f"Conflict daily {DAY}: 0 points" in Daily.of(profile, "2026-03-02").about


def test_a_try_from_another_profile_is_practice(profile, tmp_path):
    assert Profile(tmp_path / "other").load(begun(profile).path).transcript.practice


def test_a_date_in_a_save_is_never_a_path(profile):
    path = begun(profile).path
    edited(path, {"daily": "../../x"})
    with pytest.raises(ConflictError, match="must be a date"):
        profile.load(path)


def test_a_try_that_cannot_be_noted_does_not_begin(profile):
    profile.folder.mkdir()
    (profile.folder / "daily").touch()
    with pytest.raises(ConflictError, match="could not be saved"):
        begun(profile)


def test_the_line_to_share():
    assert share_line(game(level="hard", daily=DAY, advised=True)) == (
        "Conflict daily 2026-03-01: 1050 points as Israel (victory, 16 weeks, restrained, advisor)"
    )


def test_the_command_prints_the_line_once_the_try_is_over(profile, capsys):
    assert main(["daily", "--practice", "--saves", str(profile.folder)]) == 2
    played(profile, begun(profile, today()), Resign())
    assert main(["daily", "--saves", str(profile.folder)]) == 0
    assert capsys.readouterr().out.startswith(f"Conflict daily {today()}: 0 points as ")
