"""Takes the seats at this keyboard through a game, one step at a time."""

from collections.abc import Sequence
from typing import Protocol

from attrs import evolve

from conflict_tui.conflict2026.play import brisk, guide
from conflict_tui.conflict2026.play.context import (
    LocalSeats,
    StepContext,
    WarClient,
    WarSnapshot,
    next_up,
)
from conflict_tui.conflict2026.play.look_ahead import with_outlook
from conflict_tui.conflict2026.rules.decisions import Decision, Resign
from conflict_tui.conflict2026.rules.events import Drafted, WeekBegan
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.conflict2026.rules.steps import Step
from conflict_tui.conflict2026.rules.tables import ENEMY
from conflict_tui.core.errors import IllegalDecision
from conflict_tui.ui.pace import Pace


class PlayerResigned(Exception):
    """The player of `side` has confirmed that they give up."""

    def __init__(self, side: str) -> None:
        super().__init__(side)
        self.side = side


class Presenter(Protocol):
    """Shows the steps, as screens or as prompts. Any coroutine may raise PlayerResigned."""

    last_decider_first: bool
    """In hot-seat, whether whoever decided last goes next. If not, the seats go in order."""

    async def read(self, client: WarClient, context: StepContext) -> None:
        """Returns once the step has been read."""

    def pass_by(self, context: StepContext) -> None:
        """This step gets no stop of its own."""

    async def wait(self, client: WarClient, context: StepContext) -> None:
        """Returns once somebody else has moved the game on."""

    async def hand_over(self, client: WarClient, context: StepContext) -> None:
        """Returns once the player who decides next has the keyboard."""

    async def decide(self, client: WarClient, context: StepContext) -> Decision | None:
        """None if the game moved on without an answer."""

    def refused(self, reason: str) -> None:
        """The match did not accept a decision."""


class TurnLoop:
    def __init__(self, clients: Sequence[WarClient], presenter: Presenter, pace: Pace) -> None:
        self._clients, self._presenter = clients, presenter
        seats = {seat: client for client in clients if (seat := client.snapshot.seat)}
        snapshot = clients[0].snapshot
        script = snapshot.view.scenario.script
        people = sum(p.is_human for p in snapshot.players.values())
        if script and (people > 1 or list(seats) != [script.side]):
            script = None
        pace.brisk |= bool(script and script.brisk)
        if pace.brisk:
            pace.take_offer()  # Or a later sitting without the flag would recommend it.
        marked = {seat: client.snapshot.goal for seat, client in seats.items()}
        self._local = LocalSeats(tuple(seats), script, pace, seats, marked)
        self._local.keep_draft = lambda side, draft: seats[side].keep_draft(draft)

    async def run(self) -> bool:
        """Returns once the ending has been read, and says whether a script led the war."""
        while True:
            client, page = next_up(self._in_turn())
            context = StepContext(client.snapshot, page, self._local)
            try:
                if page.task == "wait":
                    await self._wait(client, context)
                elif page.task == "decide":
                    await self._decide(client, context)
                else:
                    await self._read(client, context)
            except PlayerResigned as resigned:
                await self._resign(resigned.side)
            if page.step is Step.GAME_OVER:
                return self._local.script is not None

    def _in_turn(self) -> Sequence[WarClient]:
        """Whoever decided last keeps the keyboard. That is read from the game, so a reload agrees.

        The last to pick assigns first, plans second, and so bids first in the week after.
        """
        snapshot = self._clients[0].snapshot
        if not (self._local.hot_seat and self._presenter.last_decider_first):
            return self._clients
        pickers = (event.side for event in reversed(snapshot.events) if isinstance(event, Drafted))
        last, planning = next(pickers, None), snapshot.view.phase is Phase.PLAN
        first = ENEMY[last] if last and planning else last
        return sorted(self._clients, key=lambda client: client.snapshot.seat != first)

    async def _wait(self, client: WarClient, context: StepContext) -> None:
        await self._presenter.wait(
            client, await with_outlook(context) if context.waits_for_people else context
        )

    async def _read(self, client: WarClient, context: StepContext) -> None:
        page, snapshot = context.page, context.snapshot
        if snapshot.seat is None and snapshot.view.board.week > page.board.week + 1:
            await self._read_to(_latest_week(snapshot))  # A spectator has fallen behind.
            return
        if self._local.brisk and page.step in brisk.WEEK_END_STEPS:
            if (week := brisk.rest_of_the_week(snapshot, page)) is None:
                await client.changed(snapshot)
                return
            context = evolve(context, page=week)
        if not guide.shows(context):
            await self._read_to(page.end)
            return
        if self._needs_a_stop(context):
            await self._presenter.read(client, await with_outlook(context))
        else:
            self._presenter.pass_by(context)
        await self._read_to(context.page.end)

    def _needs_a_stop(self, context: StepContext) -> bool:
        match context.page.step:
            case Step.DRAFT:  # In hot-seat, both players have just watched it.
                return not (self._local.brisk or self._local.hot_seat)
            case Step.BID_RESULTS:
                return not self._local.brisk
            case Step.NEWS:
                return not (self._local.brisk and brisk.bids_on_the_paper(context))
            case _:
                return True

    async def _decide(self, client: WarClient, context: StepContext) -> None:
        decision = brisk.only_answer(context) if self._local.brisk else guide.unasked(context)
        if decision is None:
            context = await with_outlook(context)
            if self._local.hot_seat and context.private:
                await self._presenter.hand_over(client, evolve(context, handing_over=True))
            decision = await self._presenter.decide(client, context)
        if decision is not None:
            await self._submit(client, decision)

    async def _submit(self, client: WarClient, decision: Decision) -> None:
        try:
            await client.decide(decision)
        except IllegalDecision as refusal:
            # Only legal decisions are offered, so the game has most likely just ended.
            if client.snapshot.awaited:
                self._presenter.refused(str(refusal))

    async def _resign(self, side: str) -> None:
        """Goes straight to the ending, past any step that is still unread."""
        client = self._local.clients[side]
        await self._submit(client, Resign())
        await self._read_to(len(client.snapshot.events) - 1)

    async def _read_to(self, cursor: int) -> None:
        for client in self._clients:
            await client.read_to(cursor)


def _latest_week(snapshot: WarSnapshot) -> int:
    """The cursor at which its paper is next."""
    return max(at for at, event in enumerate(snapshot.events) if isinstance(event, WeekBegan))
