"""One try at a puzzle, as the screens and plain mode share it."""

from collections.abc import Iterator
from typing import Literal

from attrs import evolve

from conflict_tui.conflict2026.career.solved import SolvedList
from conflict_tui.conflict2026.play.context import LocalSeats, StepContext
from conflict_tui.conflict2026.play.look_ahead import with_outlook
from conflict_tui.conflict2026.puzzles.ideas import TEACHINGS
from conflict_tui.conflict2026.puzzles.kept_plan import KeptPlan
from conflict_tui.conflict2026.puzzles.puzzle import Answer, Judged, Position, check_number, shipped
from conflict_tui.conflict2026.puzzles.reach import gap_of, paths_in_reach
from conflict_tui.conflict2026.review.prospects import better_chances, key_name
from conflict_tui.conflict2026.review.words import order_titles
from conflict_tui.conflict2026.rules.events import GameBegan, WeekBegan
from conflict_tui.conflict2026.rules.state import Phase, View
from conflict_tui.conflict2026.rules.steps import DECIDED_AT, SeatStep
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES, VictoryPath
from conflict_tui.conflict2026.rules.victory import condition_key, readings
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.core.errors import ConflictError
from conflict_tui.core.wording import listed
from conflict_tui.games import CONFLICT_2026
from conflict_tui.match import jobs
from conflict_tui.match.client import Snapshot
from conflict_tui.match.transcript import Player
from conflict_tui.storage.profile import Profile

ABOUT = (
    "Each puzzle is one week: win it, or survive it. No one roll decides. Your answer is judged by "
    "its odds against the opponent's best reply to it, and one idea is clearly the best."
)
_OFTEN = 0.2
_LEVELS = ("easy", "medium", "hard")

Next = Literal["retry", "next", "list"]


def task_of(number: int) -> str:
    """As in a list: "Survive as Iran, from the bid"."""
    position = shipped()[number - 1].position
    start = ", from the bid" * bool(position.counter_bids)
    return f"{position.goal.title()} as {load_scenario().name_of(position.side)}{start}"


def level_of(number: int) -> str:
    return _LEVELS[len(_LEVELS) * (number - 1) // len(shipped())]


def first_unsolved(profile: Profile, after: int = 0) -> int | None:
    """Its number. It goes round to the start."""
    solved = SolvedList(profile).ids()
    left = [number for number, each in enumerate(shipped(), 1) if each.id not in solved]
    return min(left, key=lambda number: (number <= after, number), default=None)


def tally(profile: Profile) -> str:
    solved = SolvedList(profile).ids()
    return f"{sum(each.id in solved for each in shipped())} of {len(shipped())} solved"


class Attempt:
    def __init__(self, profile: Profile, number: int) -> None:
        check_number(number)
        self._profile, self.number, self.scenario = profile, number, load_scenario()
        self.puzzle = shipped()[number - 1]
        self.position, self.teaching = self.puzzle.position, TEACHINGS[self.puzzle.idea]
        self._rival = self.scenario.name_of(ENEMY[self.position.side])
        self._plan = KeptPlan(profile, self.puzzle.id)
        self.judged: Judged | None = None
        self.compared: list[tuple[str, Judged]] = []
        """Once it is explained, the answers to set beside the player's, each with its title."""
        self.explanation = ""
        self.trouble = ""
        """Why a solution could not be noted."""

    @property
    def _path(self) -> VictoryPath:
        """The one to complete, or to hold off."""
        board, attacker = self.position.board, self.position.attacker
        paths = [path for path in paths_in_reach(self.scenario, board) if path.side == attacker]
        return min(paths, key=lambda each: gap_of(board, each))

    @property
    def goal(self) -> str:
        board, path, aims = self.position.board, self._path, []
        for condition, value in zip(path.conditions, readings(board, path), strict=True):
            name = f"{key_name(self.scenario, condition_key(path, condition))} (now {value})"
            goal, rises = condition.goal, condition.kind == "relations"
            if self.position.goal == "survive":
                aims.append(f"{name} {'below' if rises else 'above'} {goal}")
            else:
                beyond = " or more" if rises else " or less" if goal else ""
                aims.append(f"{name} at {goal}{beyond}")
        wanted = listed(aims, "and" if self.position.goal == "win" else "or")
        return f"{self.position.goal.title()}: end the week with {wanted}."

    @property
    def hint(self) -> str:
        return f"{self.teaching.theme}. {self.teaching.hint}"

    @property
    def is_solved(self) -> bool:
        return self.judged is not None and self.judged.odds >= self.puzzle.pass_mark

    @property
    def headline(self) -> str:
        best, enough = self.puzzle.odds, self.puzzle.pass_mark
        return (
            "Solved." if self.is_solved else f"Not yet: you need {enough}%. The best has {best}%."
        )

    async def context(self, bid: int | None = None) -> StepContext:
        """For the first decision, or for the plan that follows a bid."""
        side, (state, bids) = self.position.side, self.position.after_bid(self.scenario, bid)
        board, phase = state.board, Phase.PLAN if state.board.initiative else Phase.BID
        view = View(self.scenario, seat=side, board=board, phase=phase, awaited=(side,))
        events = (GameBegan(1, 0), WeekBegan(board.week, (), ()), *bids)
        players = dict.fromkeys(SIDES, Player(level="puzzle")) | {side: Player()}
        read = len(events)
        snapshot = Snapshot(CONFLICT_2026, side, view, (side,), events, read, view, read, players)
        page = SeatStep(DECIDED_AT[phase], "decide", (), board, board, read)
        local = LocalSeats((side,), suggests_foils=False, keep_draft=self._plan.keep)
        return await with_outlook(
            StepContext(evolve(snapshot, draft=self._plan.read()), page, local)
        )

    def bids_told(self, bid: int) -> str:
        first = self.position.after_bid(self.scenario, bid)[0].board.initiative
        who = "You act" if first == self.position.side else f"{self._rival} acts"
        return (
            f"{self._rival} answers your bid with {self.position.counter_bids[bid]}. {who} first."
        )

    async def submit(self, answer: Answer) -> Judged:
        self.judged = await jobs.run(_judge, self.position, answer)
        self._plan.forget()
        if self.is_solved:
            try:
                SolvedList(self._profile).add(self.puzzle.id)
            except ConflictError as error:
                self.trouble = str(error)
            await self.explain()
        return self.judged

    async def explain(self) -> None:
        """Sets a wrong answer beside the solution, and a right one beside the next best idea."""
        assert self.judged is not None
        puzzle, own, solved = self.puzzle, self.judged, self.is_solved
        other = await jobs.run(
            _judge, self.position, puzzle.runner_up if solved else puzzle.solution
        )
        better, worse = (own, other) if solved else (other, own)
        facts = list(self._differences(better, worse))
        self.compared = [("The best without the idea" if solved else "The solution", other)]
        self.explanation = " ".join([f"{self.teaching.theme}. {self.teaching.lesson}", *facts])

    def _differences(self, better: Judged, worse: Judged) -> Iterator[str]:
        if worse.reply:
            side = self.position.side
            chances = better_chances(self.scenario, side, better.prospects, worse.prospects)
            # The odds of victory are already on show.
            yield from [fact for fact in chances if "week" not in fact][:2]
        else:
            yield f"Against the weaker answer, {self._rival} need not act at all."
        old = self._goal_numbers(worse)
        for name, new in self._goal_numbers(better).items():
            if new != old[name]:
                yield f"{name} ends at {new} on average, not {old[name]}."

    def _goal_numbers(self, judged: Judged) -> dict[str, int]:
        """By name, where each ends on average."""
        keys = (condition_key(self._path, condition) for condition in self._path.conditions)
        return {key_name(self.scenario, key): round(judged.prospects.levels[key]) for key in keys}

    def answer_words(self, judged: Judged) -> str:
        answer = judged.answer
        bid = "" if answer.bid is None else f"Bid {answer.bid}, then "
        return f"{bid}{'; '.join(order_titles(self.scenario, self.position.side, answer.orders))}."

    def reply_words(self, judged: Judged) -> str:
        orders = order_titles(self.scenario, ENEMY[self.position.side], judged.reply)
        return f"{self._rival}'s best reply: {'; '.join(orders)}."

    def setbacks(self, judged: Judged) -> Iterator[str]:
        """What often goes wrong with an answer, and where it leaves the goal's numbers."""
        for each, share in judged.prospects.shares.items():
            if (
                share >= _OFTEN
                and each.kind not in ("holds", "wins")
                and not each.favours(self.position.side)
            ):
                yield f"{each.words(self.scenario, share)}."
        for name, level in self._goal_numbers(judged).items():
            yield f"{name} ends at {level} on average."


def _judge(position: Position, answer: Answer) -> Judged:
    """The job imports NumPy itself, so that the process with the screen never does."""
    from conflict_tui.conflict2026.puzzles.judge import judge

    return judge(load_scenario(), position, answer)
