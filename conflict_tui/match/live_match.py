"""A match in progress: the AIs think, every change is saved, and every seat is told."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Any, Protocol

from attrs import evolve

from conflict_tui.core.errors import ConflictError, IllegalDecision
from conflict_tui.core.game import AnyAgent
from conflict_tui.match import jobs
from conflict_tui.match.client import Snapshot
from conflict_tui.match.match import Match, agents_for
from conflict_tui.match.transcript import AnyTranscript
from conflict_tui.match.waiting import ChangeSignal

_DRAFT_DELAY = 1.0
"""Seconds for which changes to a draft gather, so that not every key costs a save."""


class Store(Protocol):
    """Where a live match saves."""

    @property
    def warning(self) -> str:
        """Why the latest write failed, or nothing."""

    def save(self, transcript: AnyTranscript) -> None:
        """Returns at once and never raises; the write happens off the event loop."""

    async def settled(self) -> None:
        """Returns once every save so far has been written, or has failed."""

    def close(self) -> None:
        """Returns once the last save has been written."""


class LiveMatch:
    """Use it as `async with LiveMatch(match, store) as live`."""

    def __init__(
        self,
        match: Match,
        store: Store | None = None,
        agents: Mapping[str, AnyAgent] | None = None,
        check: Callable[[AnyTranscript], AnyTranscript] | None = None,
    ) -> None:
        """`agents` gives the seats whose AI is not one of the game's own. Before each decision
        of a person, `check` may amend the game for what has happened in another window."""
        self.match = match
        self._store = store
        self._given, self._check = agents or {}, check
        self._agents = agents_for(match, self._given)
        self._tasks: list[asyncio.Task[None]] = []
        self.changes = ChangeSignal()
        self._failure: Exception | None = None
        self._draft_timer: asyncio.TimerHandle | None = None
        self.away: tuple[str, ...] = ()

    async def __aenter__(self) -> "LiveMatch":
        self.recheck()
        self.publish()
        self._tasks = [asyncio.create_task(self._play(seat)) for seat in self._agents]
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._tasks:
            task.cancel()
        if self._draft_timer is not None:
            self._save()
        if self._store is not None:
            # First and without awaiting: a second cancellation must not lose the last save.
            self._store.close()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    @property
    def notice(self) -> str:
        return "" if self._store is None else self._store.warning

    def client(self, seat: str | None) -> "LocalClient":
        return LocalClient(self, seat)

    def decide(self, seat: str, decision: object) -> None:
        self.match.decide(seat, decision)
        self.publish()

    def recheck(self) -> None:
        if self._check and (checked := self._check(now := self.match.transcript())) is not now:
            self.match.restore(checked)
            self._agents = agents_for(self.match, self._given)

    def save_soon(self) -> None:
        """Nobody is told: even that a player is busy is their secret."""
        if self._draft_timer is None:
            self._draft_timer = asyncio.get_running_loop().call_later(_DRAFT_DELAY, self._save)

    def mark_away(self, seats: tuple[str, ...]) -> None:
        if seats != self.away:
            self.away = seats
            self.changes.fire()

    async def saved(self) -> None:
        """Await it before a person's decision, and a kill can never cost them more than one."""
        if self._store is not None:
            await self._store.settled()

    async def changed(self, version: int) -> None:
        """Waits until the match has moved on from `version`."""
        if self._failure is None:
            await self.changes.after(version)
        if self._failure is not None:
            raise self._failure

    def _save(self) -> None:
        if self._draft_timer is not None:
            self._draft_timer.cancel()
            self._draft_timer = None
        if self._store is not None:
            self._store.save(self.match.transcript())

    def publish(self) -> None:
        self._save()
        self.changes.fire()

    async def _play(self, seat: str) -> None:
        """An AI starts on a decision once it is awaited, while the player is still on theirs."""
        try:
            while awaited := self.match.awaited:
                if seat in awaited:
                    await self._take_turn(seat)
                else:
                    await self.changes.after(self.changes.version)
        except Exception as failure:
            self._failure = failure
            self.changes.fire()

    async def _take_turn(self, seat: str) -> None:
        agent, asked = self._agents[seat], self.match.state
        view, dice = self.match.view(seat), self.match.dice_for(seat)
        think = jobs.run if getattr(agent, "searches", False) else jobs.on_thread
        decision = await think(agent.decide, view, dice)
        try:
            self.decide(seat, decision)
        except IllegalDecision:
            # Somebody may have resigned meanwhile. Then the AI is asked afresh, if at all.
            if self.match.state is asked:
                raise
        await asyncio.sleep(0)


class LocalClient:
    """The SeatClient for a live match in this process."""

    def __init__(self, live: LiveMatch, seat: str | None) -> None:
        self._live = live
        self._seat = seat
        self._cursor = len(live.match.events)
        self._made_at: tuple[int, int, str] | None = None
        self._snapshot: Snapshot[Any, Any]

    @property
    def snapshot(self) -> Snapshot[Any, Any]:
        live = self._live
        if self._made_at != (now := (live.changes.version, self._cursor, live.notice)):
            snapshot = live.match.snapshot(self._seat, self._cursor, live.notice)
            self._snapshot = evolve(snapshot, away=live.away)
            self._made_at = now
        return self._snapshot

    async def decide(self, decision: object) -> None:
        if self._seat is None:
            raise IllegalDecision("A spectator makes no decisions.")
        await self._live.saved()
        self._live.recheck()
        self._live.decide(self._seat, decision)

    async def read_to(self, cursor: int) -> None:
        if self._seat is None:
            self._cursor = max(self._cursor, min(cursor, len(self._live.match.events)))
        else:
            self._live.match.read_to(self._seat, cursor)
            self._live.publish()

    def keep_draft(self, decision: object | None) -> None:
        if self._seat is not None:
            self._live.match.keep_draft(self._seat, decision)
            self._live.save_soon()

    def mark_goal(self, goal: str) -> None:
        if self._seat is not None:
            self._live.match.mark_goal(self._seat, goal)
            self._live.save_soon()

    def note_advice(self) -> None:
        if self._seat is not None and self._live.match.note_advice(self._seat):
            self._live.publish()

    async def changed(self, seen: Snapshot[Any, Any]) -> Snapshot[Any, Any]:
        if self.snapshot is seen:
            await self._live.changed(self._live.changes.version)
        return self.snapshot

    async def transcript(self) -> AnyTranscript:
        if self._live.match.awaited:
            raise ConflictError("The replay opens when the game is over.")
        return self._live.match.transcript()
