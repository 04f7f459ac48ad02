"""Shows each step of a game as sentences and prompts."""

from collections.abc import Awaitable, Callable, Mapping, Sequence

from conflict_tui.conflict2026 import missions
from conflict_tui.conflict2026.plain import bid_draft_assign, planner, reports
from conflict_tui.conflict2026.plain.prompts import SeatPrompts
from conflict_tui.conflict2026.plain.sentences import sentences
from conflict_tui.conflict2026.plain.start import new_game
from conflict_tui.conflict2026.play import brisk
from conflict_tui.conflict2026.play.company import hand_over
from conflict_tui.conflict2026.play.context import StepContext, WarClient
from conflict_tui.conflict2026.play.turn_loop import TurnLoop
from conflict_tui.conflict2026.rules.decisions import Decision
from conflict_tui.conflict2026.rules.events import Drafted, Staffed
from conflict_tui.conflict2026.rules.steps import Step
from conflict_tui.conflict2026.text.event_log import STEP_NAMES, describe_event, farewells
from conflict_tui.match.match import Match
from conflict_tui.ui.pace import Pace
from conflict_tui.ui.plain.lines import Lines
from conflict_tui.ui.plain.session import PlainSession, waiting_for

_DECISIONS: Mapping[Step, Callable[[SeatPrompts], Awaitable[Decision]]] = {
    Step.BID: bid_draft_assign.bid,
    Step.DRAFT: bid_draft_assign.pick,
    Step.ASSIGN: bid_draft_assign.assign,
    Step.PLAN: planner.plan,
}
# The short steps run on into the next one.
_PAUSES = (Step.SPEECH, Step.NEWS, Step.RESULTS, Step.VICTORY)


async def run(session: PlainSession, clients: Sequence[WarClient]) -> Match | None:
    """Returns when the game is over, with any that is to follow it. Raises Leave."""
    lines, profile = session.lines, session.profile
    pace = Pace(profile, profile.settings(), session.brisk)
    lines.say("Type ? at any prompt for help, or q to save and quit.")
    cursor = min(client.snapshot.cursor for client in clients)
    if not await TurnLoop(clients, PlainPresenter(lines, cursor), pace).run():
        return None
    title, text, offers = await missions.debrief(clients[0], profile, session.name)
    lines.heading(f"{title}.")
    lines.say(text.replace("`", ""))
    place = (
        await lines.choose("What next?", list(offers), back="Leave", default=0) if offers else None
    )
    if place is not None and (match := list(offers.values())[place]) is None:
        await new_game(session)
    return None if place is None else match


class PlainPresenter:
    last_decider_first = False

    def __init__(self, lines: Lines, cursor: int) -> None:
        self._lines = lines
        self._heading = self._notice = ""
        self._told = cursor
        """How many events have been looked through for draft picks."""

    async def read(self, client: WarClient, context: StepContext) -> None:
        prompts, page = self._report(context), context.page
        if page.step is Step.GAME_OVER and context.local.offers_brisk():
            self._lines.say(brisk.OFFER.format(key="--brisk, or typing brisk in a game,"))
        if page.step in _PAUSES:
            prompts.tell(prompts.headlines())
            prompt = "Enter to start the game." if page.step is Step.SPEECH else "Enter to go on."
            await self._lines.pause(prompt, prompts.run_command)

    def pass_by(self, context: StepContext) -> None:
        self._report(context)

    async def wait(self, client: WarClient, context: StepContext) -> None:
        prompts, snapshot = self._begin(context), context.snapshot
        if not context.waits_for_people:
            await client.changed(snapshot)
            return
        prompts.tell(prompts.headlines())
        await self._lines.wait(waiting_for(snapshot), client.changed(snapshot), prompts.run_command)

    async def hand_over(self, client: WarClient, context: StepContext) -> None:
        prompts, name = self._begin(context), context.scenario.name_of(context.side)
        prompts.tell(("", *sentences(hand_over(context))))
        await self._lines.pause(
            f"{name}: press Enter when ready.", prompts.run_command, decides=True
        )
        self._heading = ""

    async def decide(self, client: WarClient, context: StepContext) -> Decision:
        prompts, step = self._begin(context), context.page.step
        self._announce(prompts)
        try:
            return await _DECISIONS[step](prompts)
        finally:
            if context.local.hot_seat and context.private:
                self._lines.conceal()

    def refused(self, reason: str) -> None:
        self._lines.say(reason)

    def _report(self, context: StepContext) -> SeatPrompts:
        prompts = self._begin(context)
        if context.page.step is not Step.DRAFT:
            self._announce(prompts)
            prompts.tell(reports.report(context))
        return prompts

    def _begin(self, context: StepContext) -> SeatPrompts:
        """Tells what belongs to no step: trouble with saving, the picks, and who went home."""
        if context.snapshot.notice != self._notice:
            self._notice = context.snapshot.notice
            self._lines.say(self._notice or "The game is being saved again.")
        for event in context.events[self._told :]:
            if isinstance(event, Drafted) and context.includes(Step.DRAFT):
                self._head(event.week, STEP_NAMES[Step.DRAFT])
                hire = describe_event(context.scenario, event)
                briefly = ":" in hire and not context.is_news(event.specialist)  # A trait.
                self._lines.say(f"{hire.partition(':')[0]}." if briefly else hire)
            elif isinstance(event, Staffed) and event.changes:
                self._lines.say(" ".join(farewells(context.scenario, event)))
        self._told = max(self._told, len(context.events))
        return SeatPrompts(self._lines, context)

    def _announce(self, prompts: SeatPrompts) -> None:
        """The planner gives its own lessons, since they follow the plan."""
        week, step = prompts.board.week, prompts.page.step
        whole = prompts.context.local.brisk and step in brisk.WEEK_END_STEPS
        self._head(week, brisk.RESULTS_TITLE if whole else STEP_NAMES[step])
        if step is not Step.PLAN:
            prompts.teach()

    def _head(self, week: int, title: str) -> None:
        if (heading := f"Week {week}: {title}.") != self._heading:
            self._heading = heading
            self._lines.heading(heading)
