"""The public API, the manual's examples, and bots named on the command line."""

import json
import re
import sys
from pathlib import Path

import pytest

from conflict_tui import bots
from conflict_tui.cli import main
from conflict_tui.cli.gauntlet import interval
from conflict_tui.conflict2026.ai.levels import agent, load_bot
from conflict_tui.conflict2026.review.choosing import game_to_review
from conflict_tui.conflict2026.review.run import review_of_weeks
from conflict_tui.storage.profile import Profile

MANUAL = (Path(__file__).parents[1] / "docs" / "bots.md").read_text(encoding="utf-8")
RAIDER, DRIVER = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)
FAULTY = """
from conflict_tui.bots import *
class Raises:
    def decide(self, view, dice):
        return {}["x"]
class Quits:
    def decide(self, view, dice):
        raise SystemExit
class Overbids:
    def decide(self, view, dice):
        return Bid(7)
class Silent:
    def decide(self, view, dice):
        pass
class Overspends:
    def decide(self, view, dice):
        if view.phase is Phase.PLAN:
            return Plan([Order("nuclear_removal", "iran")] * 5)
        return suggestion(view)
class Needy:
    def __init__(self, weights): ...
    def decide(self, view, dice): ...
class Idle: ...
"""


@pytest.fixture
def workshop(tmp_path, monkeypatch):
    files = {"raider": RAIDER, "faulty": FAULTY, "broken": "def (", "lacking": "import not_there"}
    for name, text in files.items():
        (tmp_path / f"{name}.py").write_text(text, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    for name in files:
        sys.modules.pop(name, None)


def test_the_promised_names_stay():
    assert set(bots.__all__) >= {
        "Assign", "Bid", "Bot", "BotError", "ConflictError", "Decision", "Game", "IllegalDecision",
        "Order", "Outcome", "Phase", "Pick", "Plan", "Roller", "View", "chance", "legal_bids",
        "legal_orders", "legal_picks", "legal_posts", "play", "suggestion",
    }  # fmt: skip
    assert all(name in MANUAL or name in ("Bot",) for name in bots.__all__)


@pytest.mark.parametrize("example", [RAIDER, DRIVER], ids=["raider", "driver"])
def test_the_manuals_examples_play_a_game_to_its_end(example, capsys):
    assert len(example.splitlines()) <= 30
    exec(example, {"__name__": "__main__"})
    assert capsys.readouterr().out.startswith("Outcome(winner='i")


def test_simulate_takes_a_bot_and_gives_the_same_games_on_any_number_of_cores(workshop, capsys):
    def totals(jobs):
        arguments = ["--games", "2", "--israel", "raider:Raider", "--iran", "easy", "--json"]
        assert main(["simulate", *arguments, "--seed", "1", "--jobs", jobs]) == 0
        return json.loads(capsys.readouterr().out)["actions"]

    assert totals("1") == totals("2")
    assert totals("1")["invest"] > 0


def test_saved_games_open_without_their_bot_and_no_run_replaces_another(workshop, capsys):
    games = ["--games", "1", "--israel", "raider:Raider", "--iran", "easy", "--save", "kept"]
    for _ in range(2):
        assert main(["simulate", *games, "--scenario", "eight-weeks"]) == 0
    assert len(saves := list(Path("kept").glob("Raider-v-easy-000-*.toml"))) == 2
    del sys.modules["raider"]
    for command in (["check"], ["replay", "--plain"]):
        assert main([*command, str(saves[0])]) == 0
    assert "Week 1" in capsys.readouterr().out and "raider" not in sys.modules
    assert review_of_weeks(game_to_review(Profile(Path("none")), saves[0])).weeks


def test_the_game_in_which_a_bot_fails_is_saved(workshop, capsys):
    assert main(["simulate", "--israel", "faulty:Overspends", "--save", "kept"]) == 2
    (save,) = Path("kept").iterdir()
    assert save.name.startswith("Overspends-v-normal-000-unfinished-")
    assert main(["simulate", "--games", "1", "--iran", "random", "--save", "raider.py"]) == 2
    assert "raider.py: cannot save the games" in capsys.readouterr().err


def test_the_gauntlet_scores_both_sides_as_the_saved_games_ended(workshop, capsys):
    words = ["raider:Raider", "--games", "2", "--against", "easy", "--scenario", "eight-weeks"]
    assert main(["gauntlet", *words, "--json", "--save", "kept"]) == 0
    (row,) = json.loads(capsys.readouterr().out)["opponents"]
    names = [path.name for path in Path("kept").iterdir()]
    assert row["games"] == len(names) == 2 * sum(name.startswith("Raider-v-") for name in names)
    assert row["won"] == sum("Raider-won" in name for name in names)
    assert row["lost"] == sum("easy-won" in name for name in names) > 0
    assert row["score"] == 0.5 + (row["won"] - row["lost"]) / 8
    assert main(["gauntlet", "normal", "--games", "2", "--against", "random"]) == 0
    assert capsys.readouterr().out.endswith("Stronger than random.\n")
    assert main(["gauntlet", "raider:Raider", "--against", "genius"]) == 2
    assert "'genius' is none of" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("wins", "games", "margin"), [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611))]
)
def test_the_margin_is_wilsons(wins, games, margin):
    assert interval(wins / games, games) == pytest.approx(margin, abs=1e-4)


@pytest.mark.parametrize(
    ("name", "report"),
    [
        ("faulty:Raises", "(Israel, week 1, bid phase) raised KeyError: 'x' (faulty.py, line 5)"),
        ("faulty:Quits", "raised SystemExit (faulty.py, line 8)"),
        ("faulty:Overbids", "made an illegal decision. A bid must be a whole number from 0 to 3"),
        ("faulty:Silent", "The decision now due is Bid, not None"),
        ("faulty:Overspends", "plan phase) made an illegal decision. Order 1, Nuclear Removal"),
        ("faulty:Needy", "Needy() raised TypeError"),
        ("faulty:Idle", "Idle has no method decide"),
        ("faulty:Missing", "faulty has no class Missing"),
        ("nowhere:Bot", "there is no module nowhere"),
        ("broken:Bot", "importing it raised SyntaxError"),
        ("lacking:Bot", "No module named 'not_there' (lacking.py, line 1)"),
        ("../faulty.py:Raises", "Write module:Class"),
    ],
)
def test_a_faulty_bot_gets_one_clear_report(workshop, capsys, name, report):
    assert main(["simulate", "--games", "1", "--israel", name]) == 2
    said = capsys.readouterr().err
    assert report in said and name in said and "Traceback" not in said


def test_a_level_from_a_save_is_never_imported(workshop):
    with pytest.raises(bots.ConflictError, match="not a built-in level"):
        agent("iran", "raider:Raider", "", 0)
    assert "raider" not in sys.modules
    assert load_bot("raider:Raider").name == "raider:Raider"


def test_every_listed_choice_is_legal_and_an_illegal_one_changes_nothing():
    game, dice = bots.Game(seed=3), bots.Roller(1)
    while game.awaited and game.view(None).board.week < 5:
        view = game.view(game.awaited[0])
        with pytest.raises(bots.IllegalDecision):
            game.apply(view.side, bots.Plan([bots.Order("no_such_action")]))
        assert game.view(view.side) == view
        if view.phase is bots.Phase.PLAN:
            orders = []
            while legal := bots.legal_orders(view, orders):
                orders.append(dice.choice(legal))
                assert 5 <= bots.chance(view, orders[-1]) <= 100
            decision = bots.Plan(orders)
        elif view.phase is bots.Phase.ASSIGN:
            decision = bots.Assign({b: (kind,) for b, kind in bots.legal_posts(view, {})[:1]})
        else:
            choices = bots.legal_bids if view.phase is bots.Phase.BID else bots.legal_picks
            decision = dice.choice(choices(view))
        game.apply(view.side, decision)
    assert game.outcome is None


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: bots.Game(iran="master"), "not a level"),
        (lambda: bots.Game(israel="easy", iran="easy"), "Leave a side"),
        (lambda: bots.Game().view("world"), "no side 'world'"),
        (lambda: bots.Game(iran="easy").apply("iran", bots.Bid(0)), "No decision is due"),
        (lambda: bots.play("easy", "easy", scenario="no-such-folder"), "no-such-folder"),
    ],
)
def test_misuse_is_named(mistake, cause):
    with pytest.raises(bots.ConflictError, match=cause):
        mistake()
