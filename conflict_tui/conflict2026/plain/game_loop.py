"""Conflict 2026 from its first page to its last, for the seats at this keyboard."""

from collections.abc import Awaitable, Callable, Mapping, Sequence

from conflict_tui.conflict2026.plain import bid_draft_assign, hints, planner, reports
from conflict_tui.conflict2026.plain.prompts import ResignedAtPrompt, SeatPrompts
from conflict_tui.conflict2026.rules.decisions import Assign, Decision, Resign
from conflict_tui.conflict2026.rules.events import Drafted
from conflict_tui.conflict2026.rules.steps import Step
from conflict_tui.conflict2026.seats import WarClient, next_up
from conflict_tui.conflict2026.text.event_log import describe_event
from conflict_tui.ui.plain.lines import Lines

_DECISIONS: Mapping[Step, Callable[[SeatPrompts], Awaitable[Decision]]] = {
    Step.BID: bid_draft_assign.bid,
    Step.DRAFT: bid_draft_assign.pick,
    Step.ASSIGN: bid_draft_assign.assign,
    Step.PLAN: planner.plan,
}
# The short steps run on into the next one.
_PAUSES = (Step.SPEECH, Step.NEWS, Step.RESULTS, Step.VICTORY)


async def run(lines: Lines, clients: Sequence[WarClient]) -> None:
    """Returns when the game is over. Raises Leave."""
    await _Director(lines, clients).run()


class _Director:
    def __init__(self, lines: Lines, clients: Sequence[WarClient]) -> None:
        self._lines, self._clients = lines, clients
        self._shared = len(clients) > 1
        self._heading = self._notice = ""
        self._told = min(client.snapshot.cursor for client in clients)
        """How many events have been looked through for draft picks."""

    async def run(self) -> None:
        self._lines.say("Type ? at any prompt for help, or q to save and quit.")
        while True:
            client, page = next_up(self._clients)
            desk = SeatPrompts(self._lines, client, page, self._shared)
            if desk.snapshot.notice != self._notice:
                self._notice = desk.snapshot.notice
                self._lines.say(self._notice or "The game is being saved again.")
            self._tell_picks(desk)
            try:
                if page.task == "wait":
                    await client.changed(desk.snapshot)
                elif page.task == "decide":
                    await self._decide(client, desk)
                else:
                    await self._read(desk)
            except ResignedAtPrompt:
                await self._resign(client)
            if page.step is Step.GAME_OVER:
                return

    def _announce(self, week: int, step: Step) -> None:
        heading = reports.title(week, step)
        if heading != self._heading:
            self._heading = heading
            self._lines.heading(heading)
            guided = self._clients[0].snapshot.tutorial
            if guided and (lesson := hints.LESSONS.get((week, step))):
                self._lines.say(f"Lesson: {lesson}\n")

    def _tell_picks(self, desk: SeatPrompts) -> None:
        """Picks belong to no page that every seat reads, so they are told as they come."""
        events = desk.snapshot.events
        reached = desk.page.end if desk.page.task == "read" else len(events)
        for event in events[self._told : reached]:
            if isinstance(event, Drafted):
                self._announce(event.week, Step.DRAFT)
                self._lines.say(describe_event(desk.scenario, event))
        self._told = max(self._told, reached)

    async def _read(self, desk: SeatPrompts) -> None:
        page = desk.page
        if page.step is not Step.DRAFT:
            self._announce(page.events[0].week, page.step)
            sides = [seat for client in self._clients if (seat := client.snapshot.seat)]
            desk.tell(reports.report(desk.scenario, desk.snapshot.events, page, sides))
        if page.step in _PAUSES:
            prompt = "Enter to start the game." if page.step is Step.SPEECH else "Enter to go on."
            await self._lines.pause(prompt, desk.aside)
        await self._read_to(page.end)

    async def _read_to(self, cursor: int) -> None:
        for client in self._clients:
            await client.read_to(cursor)

    async def _resign(self, client: WarClient) -> None:
        """Goes straight to the last page, past the one that is open and any still unread."""
        await client.decide(Resign())
        await self._read_to(len(client.snapshot.events) - 1)

    async def _decide(self, client: WarClient, desk: SeatPrompts) -> None:
        step, name = desk.page.step, desk.scenario.name_of(desk.side)
        if step is Step.ASSIGN and not any(desk.nation.specialists.values()):
            await client.decide(Assign({}))
            return
        private = self._shared and step is not Step.DRAFT
        if private:
            self._lines.say(f"\nPass the keyboard to {name}. What follows is for {name} alone.")
            await self._lines.pause(f"{name}: press Enter when ready.", desk.aside)
            self._heading = ""
        self._announce(desk.board.week, step)
        try:
            decision = await _DECISIONS[step](desk)
        finally:
            if private:
                self._lines.conceal()
        await client.decide(decision)
