"""A shared match on a game's own screens: the label of `o`, its dialog, and notifications."""

from conflict_tui.server.visitor.actions import Actions
from conflict_tui.server.visitor.remote import RemoteClient
from conflict_tui.server.visitor.screens.match_menu import MatchMenu
from conflict_tui.server.visitor.shared_play import MATCH_KEY, SharedPlay
from conflict_tui.server.wire.summaries import LobbyEntry, SeatSummary
from conflict_tui.server.wire.times import clock_face
from conflict_tui.ui.game_app import GameApp, KeyLabel

_NAME_IN_BAR, _ROOM_FOR_NAMES = 8, 110
_LETTERS_A_SECOND, _SHORTEST_NOTICE = 8, 5
_IDLE = KeyLabel("Guest code")


class ScreenPlay(SharedPlay):
    def __init__(self, app: GameApp, actions: Actions) -> None:
        super().__init__(actions)
        self._app = app
        self._menu: MatchMenu | None = None
        app.label_key(MATCH_KEY, _IDLE)

    def open_menu(self) -> None:
        assert self.client is not None
        self._menu = MatchMenu(self.client, self._actions, self._footnote(self.client.status.entry))
        self.menu_closed.clear()
        self._app.clear_notifications()
        self._app.push_screen(self._menu, lambda _: self._menu_gone())

    def _menu_gone(self) -> None:
        self._menu = None
        self.menu_closed.set()

    def _enter(self, client: RemoteClient) -> None:
        self._app.clear_notifications()
        super()._enter(client)

    def _exit(self, client: RemoteClient) -> None:
        super()._exit(client)
        if self._menu is not None:
            self._menu.dismiss()
        self._menu_gone()
        if self._app.is_running:
            self._app.clear_notifications()
            self._app.label_key(MATCH_KEY, _IDLE)

    async def _play(self, client: RemoteClient) -> None:
        await self._app.play([client], quit_leaves=True)

    def _leave(self) -> None:
        self._app.leave_game()

    def _tick(self) -> None:
        if self._app.is_running:
            super()._tick()

    def _tell(self, news: str, speaker: str = "") -> None:
        if self._menu is None:
            seconds = max(_SHORTEST_NOTICE, len(news) / _LETTERS_A_SECOND)
            self._app.notify(news, title=speaker, timeout=seconds)

    def _alert(self, news: str) -> None:
        self._app.alert(news)

    def _show(self, entry: LobbyEntry, label: str, urgent: bool) -> None:
        label = label or _clocks(entry, self._app.size.width >= _ROOM_FOR_NAMES)
        self._app.label_key(MATCH_KEY, KeyLabel(label, urgent))
        if self._menu is not None and self._menu.is_mounted:
            self._menu.update_status()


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
