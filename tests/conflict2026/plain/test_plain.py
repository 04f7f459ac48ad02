import io
import itertools
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

from conflict_tui.conflict2026 import new_game_options
from conflict_tui.conflict2026.plain.start import new_game
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.events import BidsRevealed, GameEnded, PlansRevealed, Staffed
from conflict_tui.match.match import resume
from conflict_tui.storage.profile import Profile
from conflict_tui.ui.plain.lines import Leave, Lines
from conflict_tui.ui.plain.menu import main_menu
from conflict_tui.ui.plain.session import PlainSession
from tests.tools.positions import stock
from tests.tools.terminal import Terminal, conflict

SOLO = new_game_options.NewGameOptions("israel", "random", seed=4)
HOT_SEAT = new_game_options.NewGameOptions(hot_seat=True, seed=4)
TO_PLANNING = object()
COMMANDS = "a n n n n u l all plan clear last s v b r p e ? i remove move rules / skip natanz"


class Sitting:
    """Answers each prompt from a script. TO_PLANNING presses Enter until planning begins."""

    def __init__(self, folder, answers, ascii=False):
        self.profile, self._out, self._answers = Profile(folder), io.StringIO(), iter(answers)
        self._skipping = False
        self.session = PlainSession(Lines(self._type, self._out, ascii, live=False), self.profile)

    def _type(self):
        if self._skipping and not self.text.endswith("submit the plan. "):
            return b"\n"
        answer, self._skipping = next(self._answers, None), False
        if answer is TO_PLANNING:
            self._skipping = True
            return b"\n"
        return b"" if answer is None else answer.encode(errors="surrogateescape") + b"\n"

    @property
    def text(self):
        return self._out.getvalue()

    @property
    def saved(self):
        return self.profile.load(self.profile.saves()[0].path).transcript

    def first(self, kind):
        return next(event for event in self.saved.events if isinstance(event, kind))


async def sit(folder, answers, order=SOLO, **how):
    sitting = Sitting(folder, answers, **how)
    try:
        await (new_game(sitting.session, order) if order else main_menu(sitting.session))
    except Leave:
        sitting.left = True
    return sitting


def rich(folder):
    """A solo game in which Israel can afford any plan, whatever the actions cost."""
    (folder / "rich").mkdir()
    stocked = "".join(f"{resource} = 50\n" for resource in stock().resources)
    overlay = f'format = 2\nbase = "conflict-2026"\n[sides.israel.stock]\n{stocked}'
    (folder / "rich" / "scenario.toml").write_text(overlay)
    return new_game_options.NewGameOptions("israel", "random", seed=4, scenario=folder / "rich")


def endless(*answers):
    return itertools.islice(itertools.cycle(answers), 3000)


@pytest.mark.parametrize("order", [SOLO, HOT_SEAT], ids=["solo", "hot-seat"])
async def test_advice_and_confirming_play_a_whole_game(tmp_path, order):
    game = await sit(tmp_path, endless("a", "n"), order, ascii=True)
    assert "Game over." in game.text and game.text.isascii() and "\x1b" not in game.text
    for step in (
        "Weekly news",
        "Initiative bid",
        "Bid results",
        "Specialist draft",
        "Specialist assignment",
        "Action planning",
        "Action results",
        "Side actors",
        "Crisis",
        "Victory check",
    ):
        assert f"Week 2: {step}." in game.text
    assert game.text.count("Week 2: Action results.") == 1
    assert len(re.findall(" hires an? ", game.text)) == sum(
        e.type == "draft" for e in game.saved.events
    )
    assert game.profile.service_records()["conflict-2026"].summary.games == 1


@pytest.mark.parametrize("answer", ["", "1"])
async def test_one_answer_repeated_never_sticks(tmp_path, answer):
    game = await sit(
        tmp_path, endless(answer), new_game_options.NewGameOptions("iran", "normal", seed=1)
    )
    assert "Game over. Israel wins" in game.text


async def test_a_plan_built_by_hand(tmp_path):
    script = [
        "", "", "2", TO_PLANNING,
        "air strike", "nuclear", "fordow",  # by menus
        "drone natanz", "meet partner china",  # by name
        "public address", "u", "cyber tabriz air", "remove 4", "move 3 1", "why", "n",
    ]  # fmt: skip
    game = await sit(tmp_path, script, rich(tmp_path))
    assert game.first(BidsRevealed).bids["israel"] == 2
    assert game.first(PlansRevealed).plans["israel"] == (
        Order("meet_partner", "china"),
        Order("air_strike", "fordow_enrichment_plant"),
        Order("drone_swarm", "natanz_enrichment_complex"),
    )
    chance = re.search(r"Meet Partner: China: (\d+)% = ", game.text)[1]
    assert re.search(rf"Israel, Meet Partner: China. \w+ at {chance}%", game.text)


async def test_recalling_in_the_first_week_leaves_the_plan_alone(tmp_path):
    game = await sit(tmp_path, [TO_PLANNING, "public address", "last", "n"])
    assert "no plan from last week" in game.text
    assert len(game.first(PlansRevealed).plans["israel"]) == 1


async def test_last_week_s_plan_can_be_recalled(tmp_path):
    game = await sit(tmp_path, [TO_PLANNING, "public address", "n", TO_PLANNING, "last", "n"])
    plans = [e.plans["israel"] for e in game.saved.events if isinstance(e, PlansRevealed)]
    assert plans == [(Order("public_address"),)] * 2


async def test_what_cannot_be_done_is_refused_with_the_reason(tmp_path):
    script = [
        TO_PLANNING,
        "all",
        "secure joint",
        "invest cyber command",
        "air strike dubai",
        "999",
        "n",
    ]
    game = await sit(tmp_path, script)
    assert game.text.count("Secure Joint Operations: needs control of the United States") == 2
    assert "Cyber Command: needs Intelligence Network level 2" in game.text
    assert "Air Strike has no target of that name." in game.text
    assert "Your plan is empty. Submit it again" in game.text
    assert not any(isinstance(event, PlansRevealed) for event in game.saved.events)


async def test_a_city_is_not_taken_in_silence_for_the_site_named_after_it(tmp_path):
    game = await sit(tmp_path, [TO_PLANNING, "air strike arak", "arak heavy"])
    assert "Arak (city): " in game.text and game.text.count("Added") == 1
    assert "Added Air Strike: Arak Heavy Water Plant" in game.text


async def test_a_specialist_can_be_kept_in_reserve(tmp_path):
    game = await sit(
        tmp_path,
        [""] * 2,
        new_game_options.NewGameOptions("israel", "random", seed=4, scenario=Path("deep-war")),
    )
    sitting = Sitting(tmp_path, [])

    def answers():
        while "Which move?" not in sitting.text:
            yield ""
        yield "l"
        yield re.findall(r"(\d+)\. Take", sitting.text)[-1]
        yield "l"
        yield "n"

    sitting._answers = answers()
    with pytest.raises(Leave):
        await sitting.session.play_match(
            resume(game.saved), game.profile.load(game.profile.latest())
        )
    *_, before, _, after, _ = sitting.text.split("Which move?")
    staff = sitting.first(Staffed).staffing["israel"]
    assert "In reserve" in after and after.count(". Put ") > before.count(". Put ")
    assert after.count(". Take ") == sum(len(set(kinds)) for kinds in staff.values())


@pytest.mark.parametrize("ending", [[], ["q"]], ids=["end of input", "q"])
async def test_leaving_saves_and_the_menu_resumes_at_the_same_step(tmp_path, ending):
    game = await sit(tmp_path, [TO_PLANNING, *ending])
    assert game.left and "The game is saved." in game.text
    again = await sit(tmp_path, ["2"], order=None)
    assert "Week 1: Action planning." in again.text and "Weekly news" not in again.text


async def test_the_views_work_at_any_prompt(tmp_path):
    game = await sit(
        tmp_path, ["v", "s", "", "b", "r", "", "p 1", "p 2", "e", "rules war room", "?"]
    )
    for told in (
        "Economic Collapse: 0%. Iran's Economy at 0",
        "Stock (and income)",
        "Trade Office: not built",
        "Control takes",
        "The weeks so far are 1 to 1",
        "Week 1 begins",
        "War Room (Buildings)",
        "Type a number to bid",
    ):
        assert told in game.text


async def test_resigning_asks_first(tmp_path):
    game = await sit(tmp_path, ["", "", "resign", "no", "resign", "yes"])
    assert game.first(GameEnded).winner == "iran" and "Israel concedes" in game.text


@pytest.mark.parametrize("before", [[], [""], [TO_PLANNING, "public address", "n"]])
async def test_resigning_while_reading_goes_straight_to_the_end(tmp_path, before):
    game = await sit(tmp_path, [*before, "resign", "yes"])
    after = game.text.partition("Type yes or no: yes")[2]
    assert re.match(r"\s*Week \d: Game over", after) and not hasattr(game, "left")


async def test_what_is_said_to_one_player_does_not_depend_on_the_other_s_secret(tmp_path):
    async def heard(folder, script):
        text = (await sit(tmp_path / folder, script, HOT_SEAT)).text
        return text[text.rindex("Pass the keyboard to Iran") :]

    looks = ["", "s", "e", "v", "a"]
    assert await heard("a", ["", "", "", "0", *looks]) == await heard(
        "b", ["", "", "", "3", *looks]
    )
    plans = [[TO_PLANNING, order, "n", *looks] for order in ("public address", "drone natanz")]
    first, second = await heard("c", plans[0]), await heard("d", plans[1])
    assert first == second and "Action planning" in first


async def test_a_hot_seat_bid_is_not_repeated_back(tmp_path):
    game = await sit(tmp_path, ["", "", "", "3"], HOT_SEAT)
    assert "Your bid, 0 to 3? Enter for 0. \n" in game.text and "\x1b" not in game.text


async def test_the_menu_leads_everywhere(tmp_path):
    script = [
        "2",
        "3",
        "6",
        "ceasefire",
        "",
        "1",
        "1",
        "iran",
        "easy",
        "",
        "",
        "",
        "resign",
        "yes",
        "7",
        "3",
        "1",
        "0",
    ]
    game = await sit(tmp_path, script, order=None)
    for told in (
        "There is no game in progress.",
        "There are no saved games.",
        "A successful offer stands",
        "The Supreme Leader of Iran",
        "1 finished game",
        "Defeats: 1",
    ):
        assert told in game.text
    assert game.text.count("Game over. Iran resigns") == 2 and not hasattr(game, "left")


@pytest.mark.parametrize("seed", range(3))
async def test_random_typing_does_no_harm(tmp_path, seed):
    dice = random.Random(seed)
    words = [
        *map(str, range(-1, 31)),
        *COMMANDS.split(),
        "",
        "",
        "²",
        "9" * 500,
        "\x1b[2J",
        "\udcff\x00",
        "[/",
        "{x}",
    ]
    script = (" ".join(dice.choices(words, k=dice.choice((1, 1, 1, 2, 3)))) for _ in range(700))
    game = await sit(tmp_path, script, HOT_SEAT if seed else SOLO)
    assert "Week 3:" in game.text and not re.search("[\x00-\x09\x0b-\x1f]", game.text)


def test_a_pipe_plays_without_textual_and_its_end_saves(tmp_path):
    arguments = ["play", "--plain", "--side", "iran", "--ascii", "--saves", str(tmp_path)]
    program = (
        f"import sys, conflict_tui.cli as c; print(c.main({arguments}), 'textual' in sys.modules)"
    )
    ran = subprocess.run(
        [sys.executable, "-c", program], input=b"\r\n\r\n1\r\n", capture_output=True, timeout=60
    )
    assert ran.stdout.splitlines()[-1] == b"0 False" and ran.stdout.isascii() and not ran.stderr
    assert b"Iran bids 1" in ran.stdout and Profile(tmp_path).latest()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_at_a_terminal_a_hot_seat_secret_is_neither_echoed_nor_left_in_the_scrollback(tmp_path):
    with Terminal(conflict("play", "--plain", "--hot-seat"), saves=tmp_path) as terminal:
        for prompt in ("start the game", "Enter to go on", "Israel: press Enter"):
            terminal.wait(prompt)
            terminal.press("1", "enter")  # Bare Enters at a program's pace look like a held key.
        terminal.wait("Your bid")
        terminal.press("3", "enter")
        terminal.wait("Iran: press Enter")
        assert "Your bid" not in terminal.text
        assert b"Enter for 0. 3" not in terminal.output
        since_the_secret = terminal.output.rpartition(b"Your bid")[2]
        assert b"\x1b[2J\x1b[3J" in since_the_secret  # The window, and then the scrollback.
        assert terminal.output.count(b"\x1b") == 3
        terminal.press("ctrl+c")
        terminal.wait("The game is saved")
        assert terminal.status() == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_closed_terminal_ends_the_program_with_the_game_saved(tmp_path):
    with Terminal(conflict("play", "--plain", "--side", "iran"), saves=tmp_path) as terminal:
        terminal.wait("start the game")
        terminal.press("enter")
        terminal.wait("Enter to go on")
        terminal.hang_up()
        assert terminal.status() == 0
    profile = Profile(tmp_path)
    assert profile.load(profile.latest()).transcript.cursors["iran"] == 1


async def test_a_game_that_could_not_be_saved_is_not_said_to_be(tmp_path):
    (tmp_path / "file").touch()
    game = await sit(tmp_path / "file" / "saves", [TO_PLANNING])
    assert "could not be saved" in game.text and "is saved" not in game.text
    assert game.session.finish() == 1
