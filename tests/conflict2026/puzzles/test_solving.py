import io
import re
from contextlib import suppress

import pytest

from conflict_tui.cli import main
from conflict_tui.conflict2026.career.solved import SolvedList
from conflict_tui.conflict2026.puzzles.attempt import Attempt, Progress
from conflict_tui.conflict2026.puzzles.plain import play_puzzles as play_plain
from conflict_tui.conflict2026.puzzles.puzzle import Answer, shipped
from conflict_tui.conflict2026.puzzles.screens import play_puzzles
from conflict_tui.storage.profile import Profile
from conflict_tui.ui.plain.lines import Leave, Lines
from conflict_tui.ui.plain.session import PlainSession
from tests.tools.headless import running

WITH_A_BID = next(
    n for n, each in enumerate(shipped(), 1) if each.solution.bid and each.solution.orders
)
WITHOUT = next(n for n, each in enumerate(shipped(), 1) if not each.position.counter_bids)


async def test_a_bid_and_a_plan_solve_a_puzzle_and_it_is_remembered(tmp_path):
    puzzle = shipped()[WITH_A_BID - 1]
    async with running(tmp_path, lambda app: play_puzzles(app, WITH_A_BID)) as game:
        await game.sees("GOAL +End the week with")
        await game.press(str(puzzle.solution.bid), "n")
        await game.sees("answers your bid")
        game.app.screen.editor.replace(puzzle.solution.orders)
        await game.press("n")
        await game.sees("Solved(.|\n)*The best without the idea(.|\n)*The bid\\.")
        await game.press("escape")
        await game.sees(r"1 of \d+ solved(.|\n)*The bid ✓")
    assert SolvedList(Profile(tmp_path)).ids() == {puzzle.id}
    assert not Profile(tmp_path).saves()


async def test_from_the_menu_every_key_works_and_a_wrong_answer_is_explained(tmp_path):
    async with running(tmp_path) as game:
        await game.click("Challenges")
        await game.sees("Puzzles +0 of")
        await game.press("down", "enter")
        await game.sees("Easy")
        await game.press(*["down"] * (WITHOUT - 1), "enter")
        await game.sees("GOAL")
        assert "Plan: 0 of 5" in game.text
        planning = game.app.screen
        for key in "vmcfebrpdwa?":
            await game.press(key)
            if game.app.screen is not planning:
                await game.press("escape")
        await game.sees("Hint ")
        await game.press("n", "n")
        await game.sees("Not yet(.|\n)*best reply")
        await game.press("s")
        await game.sees("The solution")
        await game.press("r")
        await game.sees("GOAL")
    assert not SolvedList(Profile(tmp_path)).ids()


async def test_a_plan_that_is_left_half_made_is_there_again_until_it_is_submitted(tmp_path):
    half = shipped()[WITHOUT - 1].solution.orders[:1]
    for before in ((), half):
        async with running(tmp_path, lambda app: play_puzzles(app, WITHOUT)) as game:
            await game.sees("GOAL")
            assert game.app.screen.editor.orders == before
            game.app.screen.editor.replace(half)
    attempt = Attempt(Profile(tmp_path), WITHOUT)
    await attempt.submit(Answer(half))
    assert (await attempt.context()).snapshot.draft is None


async def test_a_puzzle_about_foiling_does_not_suggest_the_foil(tmp_path):
    number = next(n for n, each in enumerate(shipped(), 1) if each.theme == "Pre-emption")
    async with running(tmp_path, lambda app: play_puzzles(app, number)) as game:
        await game.sees("GOAL")
        assert "Nuclear Removal" in game.text and "Foils" not in game.text


async def test_a_wrong_answer_is_told_by_the_numbers_of_the_goal(tmp_path):
    attempt = Attempt(Profile(tmp_path), WITHOUT)
    named = re.findall(r"(\w+) ends near \d+", (await attempt.submit(Answer(()))).facts)
    assert named and all(word in attempt.goal for word in named)


def test_puzzles_of_an_earlier_set_stay_counted(tmp_path):
    for solved in ("04daf4bccc", shipped()[0].id):
        SolvedList(Profile(tmp_path)).add(solved)
    assert (
        Progress(Profile(tmp_path)).tally
        == f"1 of {len(shipped())} solved, and 1 of an earlier set"
    )


async def test_plain_mode_hints_judges_and_explains(tmp_path):
    out, answers = io.StringIO(), (WITHOUT, "a", "p", "", "", 3, 1, "back")
    typed = iter(f"{answer}\n".encode() for answer in answers)
    with suppress(Leave):
        lines = Lines(lambda: next(typed, b""), out, False, False)
        await play_plain(PlainSession(lines, Profile(tmp_path)))
    said = out.getvalue()
    for words in ("Hint: ", "no earlier weeks", "Not yet", "best reply", "The solution, with"):
        assert words in said
    assert said.count("Puzzles: 0 of") == 2


async def test_a_solution_that_cannot_be_noted_is_still_a_solution(tmp_path):
    (tmp_path / "puzzles").write_text("in the way")
    attempt = Attempt(Profile(tmp_path), 1)
    await attempt.submit(attempt.puzzle.solution)
    assert attempt.is_solved and "could not be saved" in attempt.trouble


def test_a_damaged_list_is_kept_and_the_next_puzzle_skips_the_solved(tmp_path):
    (file := tmp_path / "puzzles/solved.toml").parent.mkdir()
    file.write_text("solved = [")
    SolvedList(Profile(tmp_path)).add(shipped()[0].id)
    assert file.with_suffix(".old").read_text() == "solved = ["
    assert Progress(Profile(tmp_path)).first_unsolved(after=len(shipped())) == 2


@pytest.mark.parametrize("number", [0, 999])
def test_a_puzzle_that_does_not_exist_is_refused(number, capsys):
    assert main(["puzzle", str(number), "--plain"]) == 2
    assert f"There is no puzzle {number}" in capsys.readouterr().err
