import pytest
from attrs import evolve

from conflict_tui.classic.rules.decisions import Resign as ResignAtTheBoard
from conflict_tui.conflict2026.record.totals import PathResults, totals_of
from conflict_tui.conflict2026.rules.decisions import Resign
from conflict_tui.core.errors import ConflictError
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.records.service_record import Results
from tests.tools.storage.endings import ended
from tests.tools.storage.games import after, classic, saved, seated, young_war


@pytest.fixture
def profile(tmp_path):
    return Profile(tmp_path)


def test_ceasefires_resignations_practice_and_hot_seat_are_counted_apart(profile):
    for game in (
        ended("a", "israel", "israel"),
        ended("b", "iran", "israel"),
        ended("c", "iran", "iran"),
        ended("d", None, "iran"),
        ended("e", "israel", "israel", practice=True),
        ended("f", "iran", "israel", "iran"),
        ended("g", "iran"),
        after(young_war(), "israel", Resign()),
        young_war(),
    ):
        profile.record(game)
    record = profile.service_records()["conflict-2026"]
    service = record.summary
    assert service.games == 7
    assert service.results == Results(5, 2, 1, 1, 0, 1, 0)
    assert service.by_side == {
        "israel": Results(3, 1, 1, 0, 0, 1, 0),
        "iran": Results(2, 1, 0, 1, 0, 0, 0),
    }
    assert (service.practice, service.hot_seat.wins) == (1, {"iran": 1})
    assert totals_of(record.counted).by_path == {
        "economic_collapse": PathResults(1, 0),
        "civilian_unrest": PathResults(1, 1),
    }
    assert [outcome.result for outcome in service.recent[:2]] == ["resigned", "hot_seat"]


def test_a_game_resumed_and_finished_twice_is_recorded_once(profile):
    named = profile.load(profile.save_as(young_war(), "Near the end"))
    for loser in ("iran", "israel"):
        saved(profile, after(named.transcript, loser, Resign()), resumed=named)
    assert profile.service_records()["conflict-2026"].summary.results == Results(
        1, 0, 0, 0, 0, 0, 1
    )


def test_an_online_match_is_recorded_for_one_seat_and_holds_no_seed(profile):
    match = ended("a", "israel", "israel", "iran")
    profile.record(match, "iran")
    service = profile.service_records()["conflict-2026"].summary
    assert service.by_side == {"iran": Results(1, 0, 1, 0, 0, 0, 0)}
    assert list(service.by_opponent) == ["human"]
    assert str(match.state.dice.seed) not in (profile.folder / "record" / "a.toml").read_text()


def test_the_board_game_has_a_section_of_its_own(profile):
    saved(profile, after(seated(classic().transcript(), "red"), "blue", ResignAtTheBoard()))
    record = profile.service_records()["conflict-2026"]
    assert record.summary.games == 0
    assert profile.service_records()["classic"].summary.by_side == {
        "red": Results(1, 0, 0, 0, 0, 0, 1)
    }


def test_a_record_cut_short_is_named_and_hides_no_other(profile):
    profile.record(ended("a", "israel", "israel"))
    profile.record(ended("b", "israel", "israel"))
    file = profile.folder / "record" / "a.toml"
    content = file.read_bytes()
    for cut in range(0, len(content), 23):
        file.write_bytes(content[:cut])
        record = profile.service_records()["conflict-2026"]
        assert record.summary.games == 1
        assert record.unreadable[0].startswith("record/a.toml: ")


def test_a_record_that_cannot_be_written_gives_a_warning_and_the_game_is_still_saved(profile):
    (profile.folder / "record").touch()
    finished = after(evolve(young_war(), id="a"), "iran", Resign())
    with pytest.raises(ConflictError, match="could not be saved"):
        profile.record(finished)
    store = saved(profile, finished)
    assert "Service Record" in store.warning
    assert profile.load(store.path).header.finished


def test_a_record_from_a_newer_version_is_left_alone(profile):
    path = profile.folder / "record" / "a.toml"
    path.parent.mkdir()
    path.write_text("format = 99\n")
    profile.record(ended("a", "israel", "israel"))
    assert path.read_text() == "format = 99\n"
