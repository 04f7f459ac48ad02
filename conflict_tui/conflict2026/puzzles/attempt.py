"""One try at a puzzle, as the screens and plain mode share it."""

from contextlib import suppress
from typing import Literal

from attrs import evolve

from conflict_tui.conflict2026.ai.reasons import figure_name
from conflict_tui.conflict2026.career.solved import SolvedList
from conflict_tui.conflict2026.play.context import LocalSeats, StepContext
from conflict_tui.conflict2026.play.look_ahead import with_outlook
from conflict_tui.conflict2026.puzzles.judge import judge
from conflict_tui.conflict2026.puzzles.puzzle import Answer, Judged, check_number, shipped
from conflict_tui.conflict2026.review.words import order_titles
from conflict_tui.conflict2026.rules.decisions import Decision, Plan
from conflict_tui.conflict2026.rules.events import GameBegan, WeekBegan
from conflict_tui.conflict2026.rules.state import Phase, View
from conflict_tui.conflict2026.rules.steps import DECIDED_AT, SeatStep
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES
from conflict_tui.conflict2026.rules.victory import condition_key, readings
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.core.errors import ConflictError
from conflict_tui.core.wording import listed
from conflict_tui.games import CONFLICT_2026
from conflict_tui.match import jobs
from conflict_tui.match.client import Snapshot
from conflict_tui.match.transcript import Player
from conflict_tui.storage.files.atomic import remove_file
from conflict_tui.storage.files.schema import PLAIN, read_file
from conflict_tui.storage.files.versions import FileFormat
from conflict_tui.storage.profile import Profile

ABOUT = (
    "Each puzzle is one week: reach a path's goal, or hold the enemy off it. No one roll decides. "
    "You are judged by your odds against the best reply, and one idea is clearly the best."
)
PLAN_FORMAT = FileFormat()
_LEVELS = ("easy", "medium", "hard")

Next = Literal["retry", "next", "list"]


class Progress:
    """Which of the puzzles a player has solved. They go by their numbers, from 1."""

    def __init__(self, profile: Profile) -> None:
        ids = SolvedList(profile).ids()
        self.solved = {n: each for n, each in enumerate(shipped(), 1) if each.id in ids}
        self.numbers = range(1, len(shipped()) + 1)
        earlier = len(ids) - len(self.solved)
        self.tally = f"{len(self.solved)} of {len(self.numbers)} solved"
        self.tally += f", and {earlier} of an earlier set" if earlier else ""

    def first_unsolved(self, after: int = 0) -> int | None:
        """It goes round to the start."""
        left = (number for number in self.numbers if number not in self.solved)
        return min(left, key=lambda number: (number <= after, number), default=None)

    def level_of(self, number: int) -> str:
        return _LEVELS[len(_LEVELS) * (number - 1) // len(self.numbers)]


def task_of(number: int) -> str:
    """As in a list: "Defend as Iran, from the bid"."""
    position = shipped()[number - 1].position
    verb = "Attack" if position.attacks else "Defend"
    start = ", from the bid" * bool(position.counter_bids)
    return f"{verb} as {load_scenario().name_of(position.side)}{start}"


class Attempt:
    def __init__(self, profile: Profile, number: int) -> None:
        check_number(number)
        self._profile, self.number, self.scenario = profile, number, load_scenario()
        self.puzzle = shipped()[number - 1]
        self.position = self.puzzle.position
        self._rival = self.scenario.name_of(ENEMY[self.position.side])
        self._plan_file = profile.folder / "puzzles" / "plans" / f"{self.puzzle.id}.toml"
        self.judged: Judged | None = None
        self.compared: list[tuple[str, Judged]] = []
        """Once it is explained, the answers to set beside the player's, each with its title."""
        self.explanation = ""
        self.trouble = ""
        """Why a solution could not be noted."""

    @property
    def goal(self) -> str:
        path, attacks, aims = self.scenario.paths[self.position.path], self.position.attacks, []
        for each, value in zip(path.conditions, readings(self.position.board, path), strict=True):
            name = f"{figure_name(self.scenario, condition_key(path, each))} (now {value})"
            beyond = " or more" if each.way > 0 else " or less" if each.goal else ""
            reached = f"at {each.goal}{beyond}"
            held = f"{'below' if each.way > 0 else 'above'} {each.goal}"
            aims.append(f"{name} {reached if attacks else held}")
        return f"End the week with {listed(aims, 'and' if attacks else 'or')}."

    @property
    def hint(self) -> str:
        return f"{self.puzzle.theme}. {self.puzzle.hint}"

    @property
    def is_solved(self) -> bool:
        return self.judged is not None and self.judged.odds >= self.puzzle.pass_mark

    @property
    def headline(self) -> str:
        best, enough = self.puzzle.odds, self.puzzle.pass_mark
        shortfall = f"Not yet: you need {enough}%. The best has {best}%."
        return "Solved." if self.is_solved else shortfall

    async def context(self, bid: int | None = None) -> StepContext:
        """For the first decision, or for the plan that follows a bid."""
        side, (state, bids) = self.position.side, self.position.after_bid(bid)
        board, phase = state.board, Phase.PLAN if state.board.initiative else Phase.BID
        view = View(self.scenario, seat=side, board=board, phase=phase, awaited=(side,))
        events = (GameBegan(1, 0), WeekBegan(board.week, (), ()), *bids)
        players = dict.fromkeys(SIDES, Player(level="puzzle")) | {side: Player()}
        read = len(events)
        snapshot = Snapshot(CONFLICT_2026, side, view, (side,), events, read, view, read, players)
        page = SeatStep(DECIDED_AT[phase], "decide", (), board, board, read)
        local = LocalSeats((side,), suggests_foils=False, keep_draft=self._keep)
        local.marked[side] = self.position.path
        with suppress(ConflictError):
            snapshot = evolve(snapshot, draft=read_file(Plan, self._plan_file, PLAN_FORMAT))
        return await with_outlook(StepContext(snapshot, page, local))

    def _keep(self, _side: str, decision: Decision) -> None:
        """A plan is kept until it is submitted. Trouble with its file never stops play."""
        if isinstance(decision, Plan):
            with suppress(ConflictError):
                PLAN_FORMAT.write(self._plan_file, PLAIN.to_data(decision), "The plan")

    def bids_told(self, bid: int) -> str:
        first = self.position.after_bid(bid)[0].board.initiative
        who = "You act" if first == self.position.side else f"{self._rival} acts"
        answer = self.position.counter_bids[bid]
        return f"{self._rival} answers your bid with {answer}. {who} first."

    async def submit(self, answer: Answer) -> Judged:
        self.judged = await jobs.run(judge, self.position, answer)
        with suppress(OSError):
            remove_file(self._plan_file)
        if self.is_solved:
            try:
                SolvedList(self._profile).add(self.puzzle.id)
            except ConflictError as error:
                self.trouble = str(error)
            await self.explain()
        return self.judged

    async def explain(self) -> None:
        """Sets a wrong answer beside the solution, and a right one beside the next best idea."""
        puzzle, solved = self.puzzle, self.is_solved
        answer = puzzle.runner_up if solved else puzzle.solution
        other = await jobs.run(judge, self.position, answer)
        self.compared = [("The best without the idea" if solved else "The solution", other)]
        self.explanation = f"{puzzle.theme}. {puzzle.lesson}"

    def answer_words(self, judged: Judged) -> str:
        answer = judged.answer
        bid = "" if answer.bid is None else f"Bid {answer.bid}, then "
        return f"{bid}{'; '.join(order_titles(self.scenario, self.position.side, answer.orders))}."

    def reply_words(self, judged: Judged) -> str:
        orders = order_titles(self.scenario, ENEMY[self.position.side], judged.reply)
        return f"{self._rival}'s best reply: {'; '.join(orders)}. {judged.facts}"
