import asyncio
import codecs
import errno
import io
import json
import os
import re
import sys
import threading
from pathlib import Path

import pytest
from attrs import evolve

from conflict_tui.classic.rules.game import Classic
from conflict_tui.classic.rules.state import Setup
from conflict_tui.classic.saving.boards import stock_board
from conflict_tui.conflict2026.rules.decisions import Bid, Resign
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.core.errors import ConflictError, IllegalDecision
from conflict_tui.match.batch import play_out
from conflict_tui.match.live_match import LiveMatch
from conflict_tui.match.match import agents_for, resume
from conflict_tui.storage.files.problems import BadFile
from conflict_tui.storage.files.versions import NewerFormat
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.saves import autosave
from conflict_tui.storage.saves import text as save_text
from conflict_tui.storage.saves.header import SAVE_FORMAT
from conflict_tui.storage.saves.loading import DamagedSave, read_save
from conflict_tui.storage.saves.savable import decision_from_data, decision_to_data
from tests.tools.storage.games import (
    after,
    classic,
    edited,
    overlay,
    saved,
    seated,
    start,
    war,
    young_war,
)


@pytest.fixture
def profile(tmp_path):
    return Profile(tmp_path / "my saves")


@pytest.fixture
def path(profile):
    return saved(profile, young_war()).path


def problems_of(path):
    with pytest.raises(BadFile) as refusal:
        read_save(path)
    return [str(problem) for problem in refusal.value.problems]


@pytest.mark.parametrize(
    ("begin", "periods"), [(war, 2), (classic, 5), (lambda: classic(players=4), 2)]
)
def test_save_then_load_at_any_step_continues_identically(profile, begin, periods):
    match = begin()
    whole = play_out(resume(match.transcript()), last_period=periods).transcript()
    store, agents = profile.store_for(whole), agents_for(match, {})
    while match.awaited and match.period <= periods:
        store.save(match.transcript())
        store.close()
        loaded = profile.load(store.path).transcript
        assert loaded == match.transcript()
        assert play_out(resume(loaded), last_period=periods).transcript() == whole
        seat = match.awaited[0]
        match.decide(seat, agents[seat].decide(match.view(seat), match.dice_for(seat)))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("begin", [war, classic])
def test_whole_games_come_back_as_they_were(profile, begin, seed):
    transcript = play_out(begin(seed), last_period=40).transcript()
    assert profile.load(saved(profile, transcript).path).transcript == transcript


def test_a_resignation_at_any_step_of_a_week_comes_back(profile):
    match = war()
    agents, store = agents_for(match, {}), profile.store_for(match.transcript())
    while match.period < 2:
        resigned = after(match.transcript(), "iran", Resign())
        store.save(resigned)
        store.close()
        assert profile.load(store.path).transcript == resigned
        seat = match.awaited[0]
        match.decide(seat, agents[seat].decide(match.view(seat), match.dice_for(seat)))


def test_a_spent_action_without_a_target_stays_spent(profile, tmp_path):
    text = '''[actions.rally]
        name = "Rally"
        summary = "Once a war."
        category = "media"
        limit = "once_per_target"'''
    match = war(scenario=load_scenario(overlay(tmp_path / "mine", text)))
    play_out(match, last_period=20)
    assert any("rally" in status for status in match.state.board.nations["iran"].counters)
    assert profile.load(saved(profile, match.transcript()).path).transcript == match.transcript()


def test_the_order_of_the_scenarios_tables_survives(profile, path):
    before, loaded = young_war().setup, profile.load(path).transcript.setup
    assert repr([loaded.rules, loaded.paths, loaded.actors, loaded.actions, loaded.sites]) == repr(
        [before.rules, before.paths, before.actors, before.actions, before.sites]
    )


def test_a_save_cut_short_anywhere_is_noticed(profile):
    path = saved(profile, play_out(classic(), last_period=1).transcript()).path
    content = path.read_bytes()
    between_tables = [found.start() + 1 for found in re.finditer(rb"\n\[", content)]
    for cut in {*range(30), *range(len(content) - 40, len(content)), *between_tables, 333, 777}:
        path.write_bytes(content[:cut])
        (problem,) = problems_of(path)
        assert ("cut short" if cut else "is empty") in problem, cut
        assert profile.saves()[0].header is None


def test_a_week_that_is_lost_from_the_middle_is_noticed(path):
    assert "numbered from 1 to 3" in problems_of(edited(path, {"chapters.2": None}))[0]


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: codecs.BOM_UTF8 + text.encode() + b"\n",
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: f"# mine\n{text}\n# the end\n".encode(),
        lambda text: text.replace("week = 3\n", "week = 3.0\n").encode(),
        lambda text: re.sub(
            r'(?m)(side|action|phase) = "\w+"', lambda m: m[0].title(), text
        ).encode(),
    ],
)
def test_a_save_opens_after_an_editor_has_had_it(profile, path, resave):
    path.write_bytes(resave(path.read_text("utf-8")))
    assert profile.load(path).transcript == young_war()
    assert profile.saves()[0].header.period == 3


def test_the_previous_copy_is_offered_and_the_damaged_file_is_left_alone(profile):
    path = saved(profile, young_war(), after(young_war(), "israel", Bid(0))).path
    path.write_bytes(damaged := path.read_bytes()[:5000])
    assert profile.latest() == path
    with pytest.raises(DamagedSave) as refusal:
        profile.load(path)
    assert str(profile.folder) not in str(refusal.value)
    previous = profile.load(refusal.value.previous)
    assert previous.transcript == young_war()
    going_on = saved(profile, after(young_war(), "israel", Bid(1)), resumed=previous)
    assert path.read_bytes() == damaged
    assert profile.latest() == going_on.path != path


def test_a_damaged_previous_copy_is_not_offered(profile):
    path = saved(profile, young_war(), after(young_war(), "israel", Bid(0))).path
    for file in profile.folder.iterdir():
        file.write_bytes(b"\0" * 100)
    with pytest.raises(DamagedSave) as refusal:
        profile.load(path)
    assert refusal.value.previous is None


@pytest.mark.parametrize("rest", ["", "\nnot = TOML = at all", '\ngame = "other"'])
def test_a_save_from_a_newer_version_says_so(profile, path, rest):
    path.write_text(f"format = {SAVE_FORMAT.number + 1}\n{rest}")
    with pytest.raises(NewerFormat, match="newer version"):
        profile.load(path)


def test_one_bad_file_never_hides_the_others(profile, path):
    (profile.folder / "noise.toml").write_bytes(bytes(range(256)))
    (profile.folder / "other.toml").write_text("title = 'a list'")
    (profile.folder / "folder.toml").mkdir()
    entries = profile.saves()
    assert [entry.path for entry in entries if entry.header] == [path]
    assert sum(bool(entry.problem) for entry in entries) == 3


def test_every_problem_in_a_save_is_reported_at_once(path):
    changes = {
        "state.board.nations.iran.indexes.economy": 101,
        "state.board.escalaton": 3,
        "state.board.nations.israel.stock.legal": None,
        "cursors.israel": 10**6,
        "players.iran.level": "hardd",
    }
    report = "\n".join(problems_of(edited(path, changes)))
    assert "state.board.nations.iran.indexes.economy: must be from 0 to 100, not 101" in report
    assert 'escalaton: is not a known key; did you mean "escalation"?' in report
    assert "state.board.nations.israel.stock.legal: is missing" in report
    assert "cursors.israel: must be from 0 to" in report
    assert 'did you mean "hard"?' in report


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"id": "../../evil"}, "id: must be 1 to 40 letters"),
        ({"state.phase": "draft", "state.board.market": []}, "must not be empty"),
        ({"state.phase": "over"}, "outcome"),
        ({"state.awaited": []}, "awaited: does not fit"),
        ({"state.awaited": ["iran"]}, "awaited: does not fit"),
        ({"state.sealed": {"iran": {"type": "plan"}}}, "is not a decision that the phase"),
        ({"state.board.nations.iran.staffing": {"war_room": ["jurist"]}}, "no work for"),
        ({"state.board.nations.iran.buildings.war_room": 9}, "must be at most 3"),
        ({"state.board.market": ["diplomatt"]}, 'did you mean "diplomat"'),
        ({"state.dice.seed": 2**64}, "state.dice.seed: must be from"),
        ({"chapters.1.events.#2": None}, "do not follow the steps"),
        ({"chapters.1.events.#1.changes": ["stock.mars.budget 0 1"]}, "not a number on the board"),
        ({"setup.rules.coordination": [0]}, "setup.rules.coordination: needs 11 values"),
        ({"players.world.level": ""}, "no person plays this seat"),
    ],
)
def test_a_save_that_the_rules_could_not_have_made_is_refused(path, changes, complaint):
    assert any(complaint in problem for problem in problems_of(edited(path, changes)))


def test_a_partnership_is_saved_and_needs_a_board_for_four(profile):
    four = start(Classic(Setup(stock_board(4), partnership=True))).transcript()
    assert profile.load(saved(profile, four).path).transcript == four
    two = edited(saved(profile, classic().transcript()).path, {"setup.partnership": True})
    assert "needs a board for four" in problems_of(two)[0]


def test_loading_a_save_imports_nothing_that_it_names(profile, path, tmp_path, monkeypatch):
    (tmp_path / "trap.py").write_text("raise SystemExit")
    monkeypatch.syspath_prepend(tmp_path)
    save = profile.load(edited(path, {"players.iran.level": "trap:Bot"}))
    assert save.transcript.players["iran"].level == "trap:Bot"
    assert "trap" not in sys.modules


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
async def test_a_disk_that_refuses_gives_a_warning_and_play_goes_on(profile, monkeypatch, code):
    def refuse(_):
        raise OSError(code, os.strerror(code))

    store = saved(profile, young_war())
    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", refuse)
        async with LiveMatch(resume(young_war()), store) as table:
            client = table.client("israel")
            await client.decide(Bid(0))
            await table.saved()
            assert os.strerror(code)[1:] in client.snapshot.notice
    assert list(profile.folder.iterdir()) == [store.path]
    assert read_save(store.path).transcript == young_war()
    store.close()
    assert store.warning == ""
    assert profile.load(store.path).transcript == table.match.transcript()


def test_a_folder_that_cannot_be_made_gives_a_warning(tmp_path):
    (tmp_path / "file").touch()
    profile = Profile(tmp_path / "file" / "saves")
    assert "could not be saved" in saved(profile, young_war()).warning


def test_the_previous_copy_is_kept_where_there_are_no_hard_links(profile, monkeypatch):
    def refuse(*_):
        raise PermissionError

    first = saved(profile, young_war())
    monkeypatch.setattr(os, "link", refuse)
    saved(profile, after(young_war(), "israel", Bid(0)), resumed=profile.load(first.path))
    assert read_save(first.path.with_suffix(".toml.bak")).transcript == young_war()


def test_saving_returns_before_the_disk_does_and_writes_only_the_latest(profile, monkeypatch):
    busy, free, writes = threading.Event(), threading.Event(), []

    def stall(*arguments):
        busy.set()
        assert free.wait(60)
        writes.append(write(*arguments))

    write = autosave.write_file
    monkeypatch.setattr(autosave, "write_file", stall)
    store = profile.store_for(young_war())
    store.save(young_war())
    assert busy.wait(60)
    for amount in (0, 1, 2):
        store.save(last := after(young_war(), "israel", Bid(amount)))
    free.set()
    store.close()
    assert len(writes) == 2
    assert profile.load(store.path).transcript == last


@pytest.mark.parametrize("resumed", [False, True])
def test_finished_weeks_and_the_scenario_are_laid_out_once(profile, monkeypatch, resumed):
    store, laid_out = saved(profile, young_war()), []
    if resumed:
        store = profile.store_for(young_war(), profile.load(store.path))
    for name in ("_toml", "_quick_toml"):
        lay_out = getattr(save_text, name)
        monkeypatch.setattr(save_text, name, lambda d, f=lay_out: laid_out.append(d) or f(d))
    store.save(after(young_war(), "israel", Bid(0)))
    store.close()
    assert not any("setup" in document for document in laid_out)
    assert {week for document in laid_out for week in document.get("chapters", ())} == {"3"}
    assert profile.load(store.path).transcript == after(young_war(), "israel", Bid(0))


async def test_a_disk_that_stalls_is_not_waited_for_and_the_player_is_told(profile, monkeypatch):
    store, free, write = saved(profile, young_war()), threading.Event(), autosave.write_file
    monkeypatch.setattr(autosave, "_STALL_SECONDS", 0.01)
    monkeypatch.setattr(autosave, "write_file", lambda *given: free.wait(60) and write(*given))
    store.save(after(young_war(), "israel", Bid(0)))
    await store.settled()
    warning = store.warning
    free.set()
    store.close()
    assert "stalled" in warning and store.warning == ""


def test_a_later_save_writes_little_however_long_the_game(profile, monkeypatch):
    match, written = play_out(war(), last_period=8), []
    store, agents = saved(profile, *(young_war(n) for n in (1, 2))), agents_for(match, {})
    counting = type("Counting", (io.BufferedRandom,), {})
    counting.write = lambda f, data: written.append(len(data)) or io.BufferedRandom.write(f, data)
    opened = Path.open
    monkeypatch.setattr(
        Path, "open", lambda p, m="r": counting(io.FileIO(p, m)) if "+" in m else opened(p, m)
    )
    for step in range(12):
        written.clear()
        seat = match.awaited[0]
        match.decide(seat, agents[seat].decide(match.view(seat), match.dice_for(seat)))
        store.save(match.transcript())
        store.close()
        assert step < 2 or 0 < sum(written) < 50_000 < store.path.stat().st_size / 4
        assert read_save(store.path).transcript == match.transcript()


@pytest.mark.skipif(os.name != "posix", reason="links")
@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_a_backup_that_shares_the_previous_copy_is_never_written_to(profile, tmp_path, link):
    store = saved(profile, young_war(1), young_war(2))
    previous = store.path.with_suffix(".toml.bak")
    link(backup := previous.rename(tmp_path / "backup"), previous)
    store.save(young_war(3))
    store.close()
    weeks = [len(read_save(path).transcript.chapters) for path in (backup, previous, store.path)]
    assert weeks == [2, 3, 4]


def test_a_hand_edit_is_played_on_and_kept(profile, path):
    save = profile.load(edited(path, {"state.board.nations.israel.stock.budget": 99}))
    saved(profile, later := after(save.transcript, "israel", Bid(0)), resumed=save)
    assert profile.load(path).transcript == later
    assert later.state.board.nations["israel"].stock["budget"] == 99


def test_a_board_that_its_events_do_not_lead_to_is_refused(profile):
    path = saved(profile, classic().transcript()).path
    moved = {"state.scene.armies.#0.home.land": 6, "state.scene.armies.#0.reserve.land": 4}
    assert "do not lead to the [state]" in problems_of(edited(path, moved))[0]


def test_two_copies_that_resume_one_game_each_keep_their_own(profile, path):
    first, second = profile.load(path), profile.load(path)
    games = [after(young_war(), "israel", Bid(amount)) for amount in (0, 1)]
    paths = [saved(profile, g, resumed=s).path for g, s in zip(games, (first, second), strict=True)]
    assert paths[0] == path
    assert [profile.load(each).transcript for each in paths] == games


def test_resume_takes_the_newest_game_whose_ending_has_not_been_shown(profile, path):
    newer = saved(profile, seated(classic().transcript(), "red")).path
    over = resume(after(evolve(young_war(), id="other"), "iran", Resign()))
    store = saved(profile, over.transcript())
    assert len(profile.saves()) == 3
    assert profile.latest() == store.path
    for unread, latest in ((1, store.path), (0, newer)):
        over.read_to("israel", len(over.events) - unread)
        store.save(over.transcript())
        store.close()
        assert profile.latest() == latest


def test_a_named_save_stays_as_it_is_while_play_goes_on(profile):
    named = profile.save_as(young_war(), "Before the strike")
    content = named.read_bytes()
    store = saved(profile, after(young_war(), "israel", Bid(0)), resumed=profile.load(named))
    assert store.path != named
    assert named.read_bytes() == content
    assert profile.find("before THE strike") == profile.find(named.stem) == named
    with pytest.raises(ConflictError, match='did you mean "before the strike"'):
        profile.find("befor the strike")


@pytest.mark.parametrize("name", ["../../x", "/etc/x", "CON", "a\0b", "[/", "\x1b[2J", "שלום", "."])
def test_a_name_is_never_a_path(profile, tmp_path, name):
    path = profile.save_as(classic().transcript(), name)
    assert [file for file in tmp_path.rglob("*") if file.is_file()] == [path]
    assert re.fullmatch(r"[\d-]+classic-[0-9a-f]+\.toml", path.name)
    shown = profile.saves()[0].header.name
    assert shown == name.replace("\0", "\\x00").replace("\x1b", "\\x1b")


def test_a_new_name_is_kept_through_later_saves_and_no_two_share_one(profile, path):
    profile.rename(path, "Long war")
    saved(profile, after(young_war(), "israel", Bid(0)), resumed=profile.load(path))
    assert [entry.header.name for entry in profile.saves()] == ["Long war"]
    for name in ("long  WAR", " ", "x" * 61):
        with pytest.raises(ConflictError, match=r"already called|from 1 to 60"):
            profile.save_as(young_war(), name)


def test_deleting_takes_the_previous_copy_too_and_nothing_outside(profile, tmp_path):
    path = saved(profile, young_war(), after(young_war(), "israel", Bid(0))).path
    (stranger := tmp_path / "stranger.toml").touch()
    with pytest.raises(ConflictError):
        profile.delete(stranger)
    profile.delete(path)
    assert [file for file in tmp_path.rglob("*") if file.is_file()] == [stranger]


def test_past_the_cap_new_saves_are_refused_and_games_under_way_still_save(tmp_path):
    profile = Profile(tmp_path, max_saves=1)
    path = saved(profile, young_war()).path
    for refused in (profile.store_for, lambda transcript: profile.save_as(transcript, "x")):
        with pytest.raises(ConflictError, match="limit"):
            refused(young_war())
    later = after(young_war(), "israel", Bid(0))
    saved(profile, later, resumed=profile.load(path))
    assert profile.load(path).transcript == later


@pytest.mark.parametrize("begin", [war, classic])
def test_every_decision_crosses_json(begin):
    transcript = play_out(begin(), last_period=4).transcript()
    for move in (move for chapter in transcript.chapters for move in chapter.moves):
        data = json.loads(json.dumps(decision_to_data(transcript.game, move.decision)))
        assert decision_from_data(transcript.game, data) == move.decision


@pytest.mark.parametrize(
    "data", [None, [], {}, {"type": "os.system"}, {"type": "bid", "amount": "1"}]
)
def test_data_that_is_no_decision_is_refused(data):
    with pytest.raises(IllegalDecision):
        decision_from_data("conflict-2026", data)


async def test_settling_covers_a_decision_that_is_made_meanwhile(profile):
    opening = seated(young_war(), "israel", "iran")
    first = after(opening, "israel", Bid(0))
    second = after(first, "iran", Bid(0))
    store = saved(profile, opening)
    store.save(first)
    settling = asyncio.create_task(store.settled())
    await asyncio.sleep(0)
    store.close()
    store.save(second)
    await settling
    assert profile.load(store.path).transcript == second
