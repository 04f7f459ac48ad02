"""The puzzles in plain mode."""

from conflict_tui.conflict2026.plain import bid_draft_assign, planner, reports
from conflict_tui.conflict2026.plain.prompts import SeatPrompts
from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.editors import DecisionT, Editor
from conflict_tui.conflict2026.puzzles.attempt import ABOUT, Attempt, Next, Progress, task_of
from conflict_tui.conflict2026.puzzles.puzzle import Answer
from conflict_tui.ui.plain.lines import Lines
from conflict_tui.ui.plain.session import PlainSession


class _GaveUp(Exception):
    pass


class _PuzzlePrompts(SeatPrompts):
    def __init__(self, lines: Lines, context: StepContext, attempt: Attempt) -> None:
        super().__init__(lines, context)
        self._attempt = attempt

    async def advise(self, editor: Editor[DecisionT]) -> None:
        self.lines.say(f"Hint: {self._attempt.hint}")

    async def run_command(self, answer: str) -> bool:
        if answer in ("resign", "back"):
            raise _GaveUp
        if answer.partition(" ")[0] in ("p", "paper", "e", "events"):
            self.lines.say("A puzzle has no earlier weeks.")
            return True
        return await super().run_command(answer)


async def play_puzzles(session: PlainSession, number: int | None = None) -> None:
    """From that puzzle, or from the list."""
    while number is not None or (number := await _choose(session)):
        try:
            following = await _solve(session.lines, Attempt(session.profile, number))
        except _GaveUp:
            following = "list"
        if following != "retry":
            progress = Progress(session.profile)
            number = progress.first_unsolved(number) if following == "next" else None


async def _choose(session: PlainSession) -> int | None:
    progress = Progress(session.profile)
    session.lines.heading(f"Puzzles: {progress.tally}.")
    session.lines.say(ABOUT)
    marks = {n: progress.level_of(n) for n in progress.numbers}
    marks |= dict.fromkeys(progress.solved, "solved")
    labels = [f"{task_of(number)}: {mark}." for number, mark in marks.items()]
    usual = (first := progress.first_unsolved()) and first - 1
    place = await session.lines.choose("Which puzzle?", labels, default=usual)
    return None if place is None else place + 1


async def _solve(lines: Lines, attempt: Attempt) -> Next:
    prompts, bid = _PuzzlePrompts(lines, await attempt.context(), attempt), None
    lines.heading(f"Puzzle {attempt.number}: {task_of(attempt.number)}.")
    lines.say(f"{attempt.goal} Type a for a hint, or back for the list.\n")
    prompts.tell(reports.status(prompts.context))
    lines.say()
    if attempt.position.counter_bids:
        bid = (await bid_draft_assign.bid(prompts)).amount
        lines.heading(attempt.bids_told(bid))
        prompts = _PuzzlePrompts(lines, await attempt.context(bid), attempt)
    judged = await attempt.submit(Answer((await planner.plan(prompts)).orders, bid))
    lines.heading(f"Your odds are {judged.odds}%. {attempt.headline} {attempt.trouble}")
    lines.say(attempt.reply_words(judged))
    while True:
        for title, other in attempt.compared:
            lines.say(f"{title}, with {other.odds}%: {attempt.answer_words(other)}")
            lines.say(other.facts)
        lines.say(attempt.explanation)
        options = ["Try again", "The next puzzle", *["Show the solution"] * (not attempt.compared)]
        place = await lines.choose("What now?", options, default=int(attempt.is_solved))
        if place != 2:
            return "list" if place is None else "next" if place else "retry"
        await attempt.explain()
