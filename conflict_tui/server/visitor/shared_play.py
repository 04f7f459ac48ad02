"""Plays a shared match on a game's own screens, and adds what only shared matches have.

The screens know nothing of it. It shows through the label of one key, `o`, through notifications,
and through the dialog that the key opens.
"""

import asyncio

from conflict_tui.server.visitor.remote import RemoteClient, RemoteLobby
from conflict_tui.server.visitor.screens import listing
from conflict_tui.server.visitor.screens.account import way_back
from conflict_tui.server.visitor.screens.match_menu import MatchMenu
from conflict_tui.server.visitor.screens.times import clock_face
from conflict_tui.server.wire.launch import Launch
from conflict_tui.server.wire.summaries import LobbyEntry, MatchStatus, SeatSummary
from conflict_tui.ui.game_app import GameApp, KeyLabel

MATCH_KEY = "o"
_LOW_ON_TIME = 60
_SLOW_TICK = 30
_LONG_NOTICE = 20
_NAME_IN_BAR, _ROOM_FOR_NAMES = 8, 110
_OWN_SEAT = (
    "You are watching. If one of these seats is yours, quit, and come back with the guest code "
    "that you were given then: ssh -t HOST resume GUEST-CODE"
)


class SharedPlay:
    def __init__(self, app: GameApp, lobby: RemoteLobby, launch: Launch) -> None:
        self._app, self._lobby, self._launch = app, lobby, launch
        self.client: RemoteClient | None = None
        self.menu_closed = asyncio.Event()
        self.menu_closed.set()
        self._menu: MatchMenu | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._alert = ""
        self._waiting = self._hurried = False
        self._awaiting_rematch = False
        self._next_match = ""
        self._show_idle_label()

    async def play(self, match: str) -> str:
        """Goes on into each rematch that begins meanwhile. Gives the id of the last match."""
        while True:
            async with self._lobby.seated(match) as client:
                self._enter(client)
                try:
                    await self._app.play([client], quit_leaves=True)
                finally:
                    self._exit(client)
            if not (match := self._next_match):
                return client.status.entry.id

    def open_menu(self) -> None:
        assert self.client is not None
        self._menu = MatchMenu(self.client, self._lobby, self._footnote(self.client.status.entry))
        self.menu_closed.clear()
        self._app.clear_notifications()
        self._app.push_screen(self._menu, lambda _: self._menu_gone())

    def _menu_gone(self) -> None:
        self._menu = None
        self.menu_closed.set()

    def _enter(self, client: RemoteClient) -> None:
        self.client, self._next_match = client, ""
        self._alert, self._awaiting_rematch = "", False
        self._waiting = self._hurried = False
        entry = client.status.entry
        self._app.clear_notifications()
        if entry.playing and entry.barely_begun:
            self._app.notify(listing.stakes(entry))
        if self._footnote(entry) == _OWN_SEAT:
            self._app.notify(_OWN_SEAT, timeout=_LONG_NOTICE)
        client.on_status = self._status_changed
        self._status_changed()

    def _exit(self, client: RemoteClient) -> None:
        client.on_status, self.client = lambda: None, None
        if self._timer is not None:
            self._timer.cancel()
        if self._menu is not None:
            self._menu.dismiss()
        self._menu_gone()
        if self._app.is_running:
            self._app.clear_notifications()
            self._show_idle_label()

    def _footnote(self, entry: LobbyEntry) -> str:
        someone_away = any(held.name and not held.present for held in entry.seats)
        lost_guest = self._launch.who.guest_code and entry.seat is None and someone_away
        return _OWN_SEAT if lost_guest and entry.standing.under_way else way_back(self._launch)

    def _show_idle_label(self) -> None:
        self._app.label_key(MATCH_KEY, KeyLabel("Guest code"))

    def _status_changed(self) -> None:
        assert self.client is not None
        status = self.client.status
        if self._menu is None:
            for said in status.unread[-3:]:
                self._app.notify(said.text, title=said.name)
        if status.rematch is None or not status.rematch.started:
            self._awaiting_rematch = True
        elif self._awaiting_rematch:
            self._next_match = status.rematch.id
            self._app.leave_game()
        self._tick()

    def _tick(self) -> None:
        """Shows the clocks as they stand, and comes back when they will have changed."""
        if self.client is None or not self._app.is_running:
            return
        status = self.client.status
        alert, news = _alert(status)
        if alert != self._alert and news:
            self._app.alert(news)
            if self._menu is None:
                self._app.notify(news, timeout=_LONG_NOTICE / 2)
        elif self._waiting and not _waits(status.entry):
            self._app.alert("Your move" if status.entry.your_move else "Your game is over")
        elif _hurry(status.entry) and not self._hurried:
            self._app.alert("Under a minute left")
        self._waiting, self._hurried = _waits(status.entry), _hurry(status.entry)
        self._alert, clocks = alert, _clocks(status.entry, self._app.size.width >= _ROOM_FOR_NAMES)
        label = KeyLabel(alert or clocks, urgent=bool(news) or self._hurried)
        self._app.label_key(MATCH_KEY, label)
        if self._menu is not None and self._menu.is_mounted:
            self._menu.update_status()
        if self._timer is not None:
            self._timer.cancel()
        running = [s.seconds_left for s in status.entry.seats if s.runs_out and s.seconds_left]
        if running:
            by_the_second = status.entry.terms.pace != "untimed" and min(running) < 3600
            delay = min(running) % 1 + 0.01 if by_the_second else min(_SLOW_TICK, *running)
            self._timer = asyncio.get_running_loop().call_later(delay, self._tick)


def _alert(status: MatchStatus) -> tuple[str, str]:
    """A label to show in place of the clocks, and a notification if it calls for an answer."""
    entry, rematch = status.entry, status.rematch
    if entry.claimable:
        claim = listing.claim_label(entry)
        names = " and ".join(held.name for held in entry.late_opponents)
        return claim, f"Time is up for {names}. Press {MATCH_KEY} to {claim.lower()}, or give more."
    if any(held.seat == entry.seat for held in entry.late):
        return "Your time is up", "Your time is up, but you can move until it is claimed."
    if rematch is not None and rematch.invited:
        return "Rematch offered", f"You are offered a rematch. Press {MATCH_KEY} to answer."
    if entry.seat and entry.standing.over:
        if rematch is not None:
            return "Rematch sent" if rematch.on_offer else "Chat", ""
        return "Rematch", ""
    return "", ""


def _clocks(entry: LobbyEntry, with_names: bool) -> str:
    """Two clocks at most: one's own first, and then one that runs."""
    if entry.terms.pace == "untimed" or not entry.standing.under_way:
        return f"{'Rated' if entry.terms.rated else 'Friendly'}, chat"
    people = [held for held in entry.seats if held.name and held.seat not in entry.standing.out]
    if len(people) > 2:
        people.sort(key=lambda held: held.seat not in entry.standing.awaited)
    people.sort(key=lambda held: held.seat != entry.seat)

    def reading(held: SeatSummary) -> str:
        name = "you" if held.seat == entry.seat else held.name[:_NAME_IN_BAR] * with_names
        return f"{name} {clock_face(held.seconds_left)}".lstrip()

    return " v ".join(map(reading, people[:2]))


def _waits(entry: LobbyEntry) -> bool:
    return entry.playing and not entry.your_move


def _hurry(entry: LobbyEntry) -> bool:
    own = (held for held in entry.seats if held.seat == entry.seat and held.runs_out)
    return entry.terms.pace != "untimed" and any(s.seconds_left < _LOW_ON_TIME for s in own)
