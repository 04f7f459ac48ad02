import json
import os
import subprocess
import sys
from collections import Counter

import pytest

from conflict_tui.cli import main
from conflict_tui.conflict2026 import simulation

GAMES = ["simulate", "--games", "4", "--seed", "9", "--israel", "random", "--iran", "easy"]


def simulate(capsys, log, *more):
    assert main([*GAMES, "--json", "--log", str(log), *more]) == 0
    return json.loads(capsys.readouterr().out), list(map(json.loads, log.read_text().splitlines()))


def test_the_totals_agree_with_the_log(capsys, tmp_path):
    totals, events = simulate(capsys, tmp_path / "log")
    ends = [event for event in events if event["type"] == "game_end"]
    actions = [e for e in events if e["type"] == "action" and e["actor"] in ("israel", "iran")]
    assert totals["games"] == 4 == len(ends) + totals["unfinished"]
    assert +Counter(totals["wins"]) == Counter(end["winner"] for end in ends if end["winner"])
    assert +Counter(totals["paths"]) == Counter(end["path"] for end in ends if end["path"])
    assert totals["ceasefires"] == sum(end["winner"] is None for end in ends)
    assert +Counter(totals["actions"]) == Counter(action["action"] for action in actions)
    assert totals["weeks"]["total"] == len({(event["game"], event["week"]) for event in events})
    assert totals["seconds"] > 0


def test_every_week_has_a_crisis_roll_and_an_end_with_the_promised_fields(capsys, tmp_path):
    _, events = simulate(capsys, tmp_path / "log")
    weeks = sorted({(event["game"], event["week"]) for event in events})
    for kind in ("crisis_roll", "week_end"):
        assert [(e["game"], e["week"]) for e in events if e["type"] == kind] == weeks
    fields = {event["type"]: set(event) for event in events}
    assert fields["action"] >= {"actor", "action", "target", "chance", "success", "severity"}
    assert fields["crisis_roll"] >= {"chance", "crisis"}
    assert fields["week_end"] >= {"escalation", "indexes"}
    assert fields["game_end"] >= {"winner", "path"}


def test_a_game_that_outlasts_the_limit_is_unfinished(capsys, tmp_path, monkeypatch):
    monkeypatch.setattr(simulation, "LAST_WEEK", 2)
    totals, events = simulate(capsys, tmp_path / "log")
    assert (totals["unfinished"], totals["weeks"]) == (4, {"median": 2, "total": 8})
    assert events[-1]["type"] == "week_end"


def test_a_seed_gives_the_same_log_in_other_processes_and_with_more_jobs(capsys, tmp_path):
    simulate(capsys, tmp_path / "here")
    command = [sys.executable, "-m", "conflict_tui", *GAMES, "--jobs", "2", "--log", "there"]
    subprocess.run(command, cwd=tmp_path, env={**os.environ, "PYTHONHASHSEED": "77"}, check=True)
    assert (tmp_path / "there").read_bytes() == (tmp_path / "here").read_bytes()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--iran", "brutal"], "'brutal'"),
        (["--log", "no/such/folder/log"], "cannot write the log"),
        (["--scenario", "no/such/folder"], os.path.normpath("no/such/folder")),
    ],
)
def test_bad_input_exits_2_with_its_cause(capsys, options, cause):
    assert main([*GAMES, *options]) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize("options", [["--games", "0"], ["--games", "many"], ["--jobs", "-1"]])
def test_a_bad_count_exits_2(capsys, options):
    with pytest.raises(SystemExit, match="2"):
        main([*GAMES, *options])
    assert "is not a whole number from 1" in capsys.readouterr().err
