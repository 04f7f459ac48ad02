"""Sits at a shared match, and follows what only those have: clocks, messages and rematches.

A game's own screens and prompts know nothing of it. It shows as news, and through one key, `o`.
"""

import asyncio
from abc import ABC, abstractmethod

from conflict_tui.server.visitor import listing
from conflict_tui.server.visitor.account import way_back
from conflict_tui.server.visitor.actions import Actions
from conflict_tui.server.visitor.remote import RemoteClient
from conflict_tui.server.wire.summaries import LobbyEntry, MatchStatus

MATCH_KEY = "o"
_LOW_ON_TIME = 60
_SLOW_TICK = 30
_OWN_SEAT = (
    "You are watching. If one of these seats is yours, quit, and come back with the guest code "
    "that you were given then: ssh -t HOST resume GUEST-CODE"
)


class SharedPlay(ABC):
    def __init__(self, actions: Actions) -> None:
        self._actions = actions
        self.client: RemoteClient | None = None
        self.menu_closed = asyncio.Event()
        self.menu_closed.set()
        self._timer: asyncio.TimerHandle | None = None
        self._label = self._next_match = ""
        self._waiting = self._hurried = self._awaiting_rematch = False

    @abstractmethod
    async def _play(self, client: RemoteClient) -> None:
        """Until the player leaves, or `_leave` is called."""

    @abstractmethod
    def _leave(self) -> None: ...

    @abstractmethod
    def _tell(self, news: str, speaker: str = "") -> None: ...

    @abstractmethod
    def _alert(self, news: str) -> None:
        """Calls a player who is looking elsewhere."""

    @abstractmethod
    def _show(self, entry: LobbyEntry, label: str, urgent: bool) -> None:
        """Called whenever the clocks have changed. A `label` is more important than they are."""

    async def play(self, match: str) -> str:
        """Goes on into each rematch that begins meanwhile. Gives the id of the last match."""
        while True:
            async with self._actions.lobby.seated(match) as client:
                try:
                    self._enter(client)
                    await self._play(client)
                finally:
                    self._exit(client)
            if not (match := self._next_match):
                return client.status.entry.id

    def _enter(self, client: RemoteClient) -> None:
        self.client, self._label, self._next_match = client, "", ""
        self._waiting = self._hurried = self._awaiting_rematch = False
        entry = client.status.entry
        if entry.playing and entry.barely_begun:
            self._tell(listing.stakes(entry))
        if self._footnote(entry) == _OWN_SEAT:
            self._tell(_OWN_SEAT)
        client.on_status = self._status_changed
        self._status_changed()

    def _exit(self, client: RemoteClient) -> None:
        client.on_status, self.client = lambda: None, None
        if self._timer is not None:
            self._timer.cancel()

    def _footnote(self, entry: LobbyEntry) -> str:
        launch = self._actions.launch
        someone_away = any(held.name and not held.present for held in entry.seats)
        lost_guest = launch.who.guest_code and entry.seat is None and someone_away
        return _OWN_SEAT if lost_guest and entry.standing.under_way else way_back(launch)

    def _status_changed(self) -> None:
        assert self.client is not None
        status = self.client.status
        for said in status.unread[-3:]:
            self._tell(said.text, said.name)
        if status.rematch is None or not status.rematch.started:
            self._awaiting_rematch = True
        elif self._awaiting_rematch:
            self._next_match = status.rematch.id
            self._leave()
        self._tick()

    def _tick(self) -> None:
        """Shows the clocks as they stand, and comes back when they will have changed."""
        if self.client is None:
            return
        entry, (label, news) = self.client.status.entry, _state_of(self.client.status)
        waiting, hurried = entry.playing and not entry.your_move, _hurry(entry)
        if label != self._label and news:
            self._alert(news)
            self._tell(news)
        elif self._waiting and not waiting:
            self._alert("Your move" if entry.your_move else "Your game is over")
        elif hurried and not self._hurried:
            self._alert("Under a minute left")
        self._label, self._waiting, self._hurried = label, waiting, hurried
        self._show(entry, label, bool(news) or hurried)
        if self._timer is not None:
            self._timer.cancel()
        if running := [s.seconds_left for s in entry.seats if s.runs_out and s.seconds_left]:
            by_the_second = entry.terms.pace != "untimed" and min(running) < 3600
            delay = min(running) % 1 + 0.01 if by_the_second else min(_SLOW_TICK, *running)
            self._timer = asyncio.get_running_loop().call_later(delay, self._tick)


def _state_of(status: MatchStatus) -> tuple[str, str]:
    """A label to show in place of the clocks, and news if it calls for an answer."""
    entry, rematch = status.entry, status.rematch
    if entry.claimable:
        claim = listing.claim_label(entry)
        names = " and ".join(held.name for held in entry.late_opponents)
        return claim, f"Time is up for {names}. Use {MATCH_KEY} to {claim.lower()}, or give more."
    if any(held.seat == entry.seat for held in entry.late):
        return "Your time is up", "Your time is up, but you can move until it is claimed."
    if rematch is not None and rematch.invited:
        return "Rematch offered", f"You are offered a rematch. Use {MATCH_KEY} to answer."
    if entry.seat and entry.standing.over:
        return "Rematch" if rematch is None else "Rematch sent" if rematch.on_offer else "Chat", ""
    return "", ""


def _hurry(entry: LobbyEntry) -> bool:
    own = (held for held in entry.seats if held.seat == entry.seat and held.runs_out)
    return entry.terms.pace != "untimed" and any(s.seconds_left < _LOW_ON_TIME for s in own)
