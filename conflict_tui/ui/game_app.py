"""The part of the application that screens may use: the profile, settings, and playing a match.

It imports no screen, so every screen can import it.
"""

import asyncio
import os
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from attrs import frozen

from conflict_tui.games import describe
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.settings import Settings
from conflict_tui.ui.look import Depth, Look
from conflict_tui.ui.look.palettes import DARK, PALETTES
from conflict_tui.ui.screen_flow import ScreenFlowApp
from conflict_tui.ui.terminal.capabilities import speaks_utf8

if TYPE_CHECKING:
    from conflict_tui.core.game import AnyAgent
    from conflict_tui.match.client import AnyClient
    from conflict_tui.match.match import Match
    from conflict_tui.storage.saves.loading import Save

Flow = Callable[["GameApp"], Awaitable[object]]
"""Leads the player through some screens. A ConflictError from it is shown, and the menu follows."""

_NEWS_SECONDS = 12
_SAVED = (
    "Your game is saved, up to your last confirmed decision.\n"
    "Go on with Resume in the menu, or with `conflict resume`."
)
_PACES = {"slow": 1.8, "normal": 1.0, "fast": 0.45, "off": 0.0, "instant": 0.0}


@frozen
class Options:
    """How the screens were asked for."""

    ascii: bool = False
    animation: bool = True
    hosted: bool = False
    """The player is a guest of this machine: no screen may show or accept a path, or name a bot."""
    name: str = ""
    """What to call the player."""
    brisk: bool = False


class KeyLabel(NamedTuple):
    text: str
    urgent: bool = False


class GameApp(ScreenFlowApp):
    """Runs one flow at a time, and within it at most one game."""

    def __init__(
        self, profile: Profile, options: Options | None = None, start: Flow | None = None
    ) -> None:
        super().__init__()
        self.profile = profile
        self.options = options or Options()
        self.clients: Sequence[AnyClient] = ()
        """The seats at this terminal, while a game is on."""
        self.farewell = ""
        """To print once the screens have closed."""
        self.unsaved = False
        """Whether the screens closed on a game that could not be written."""
        self.key_labels: dict[str, KeyLabel] = {}
        """What the key bar of every screen says of these keys. It never drops them."""
        self._next_flow = start
        self._flow: asyncio.Task[None] | None = None
        self._game: asyncio.Task[None] | None = None
        self._quit_leaves = False
        self.apply_settings(profile.settings())

    def apply_settings(self, settings: Settings) -> None:
        """Takes effect at once. It does not save them."""
        self.settings = settings
        self.set_look(look_for(settings, self.options, self.depth), mouse=settings.mouse)

    def launch(self, flow: Flow | None) -> None:
        """Ends the present flow, saving any game, and starts another or the menu."""
        self._next_flow = flow
        if self._flow is not None:
            self._flow.cancel()

    async def play_match(
        self,
        match: "Match",
        save: "Save | None" = None,
        agents: "Mapping[str, AnyAgent] | None" = None,
    ) -> None:
        """Plays a match in this process, saving as it goes: to `save`, if it came from one."""
        from conflict_tui.match.live_match import LiveMatch

        transcript = match.transcript()
        store = self.profile.store_for(transcript, save)
        store.tell = partial(self.notify, severity="warning", timeout=_NEWS_SECONDS)
        try:
            async with LiveMatch(match, store, agents, store.checked) as live:
                await self.play([live.client(seat) for seat in transcript.humans or (None,)])
        finally:
            self.farewell = _SAVED if match.awaited else ""
            if store.failure:
                store.tell(f"{store.failure} Until you quit, it is kept and tried again.")

    async def play(self, clients: "Sequence[AnyClient]", *, quit_leaves: bool = False) -> None:
        """Shows the game's own screens until it is over, or until `leave_game`.

        With `quit_leaves`, `q` leaves the game instead of ending the program.
        """
        run_screens = describe(clients[0].snapshot.game).parts.screens
        self.clients, self._quit_leaves = clients, quit_leaves
        self._game = asyncio.create_task(run_screens(self, clients))
        try:
            await _unless_cancelled(self._game)
        finally:
            self.clients, self._quit_leaves, self._game = (), False, None

    @property
    def quit_label(self) -> str:
        """Nothing, unless `q` does something other than save and quit."""
        if self._quit_leaves:
            return "Leave"
        return "Quit" if self.clients and self.clients[0].snapshot.seat is None else ""

    def label_key(self, key: str, label: KeyLabel) -> None:
        if self.key_labels.get(key) != label:
            self.key_labels[key] = label
            for screen in self.screen_stack:
                screen.refresh_bindings()

    def leave_game(self) -> None:
        if self._game is not None:
            self._game.cancel()

    async def action_quit(self) -> None:
        if self._quit_leaves:
            self.leave_game()
        else:
            self.exit()

    def notify(self, message: str, **manner: Any) -> None:
        """Never markup: a message may quote a player or a file."""
        manner["markup"] = False
        super().notify(message, **manner)

    def listening(self) -> bool:
        leaving = any(task and task.cancelling() for task in (self._flow, self._game))
        return not leaving and super().listening()

    async def on_unmount(self) -> None:
        """The last save is written while the flow unwinds."""
        if self._flow is not None:
            self._flow.cancel()
            await asyncio.wait([self._flow])
        if failure := self.profile.save_what_is_left():
            self.farewell, self.unsaved = failure, True

    async def run_flows(self, follow: Callable[[Flow | None], Coroutine[Any, Any, None]]) -> None:
        """Gives `follow` each flow that is launched, or None when there is none, for ever."""
        while True:
            flow, self._next_flow = self._next_flow, None
            self._flow = asyncio.create_task(follow(flow))
            await _unless_cancelled(self._flow)


async def _unless_cancelled(task: "asyncio.Task[Any]") -> None:
    """Awaits a task. Its being cancelled is no error, unless the caller is being cancelled."""
    try:
        await task
    except asyncio.CancelledError:
        if (caller := asyncio.current_task()) is None or caller.cancelling():
            raise


def look_for(settings: Settings, options: Options, depth: Depth) -> Look:
    """A flag outranks a setting."""
    return Look(
        colours=PALETTES.get(settings.theme, DARK),
        depth=depth,
        glyphs="ascii" if options.ascii else _glyphs(settings.glyphs),
        animation=_PACES[settings.animation] * options.animation,
        typing=_PACES[settings.typing] * options.animation,
        reorder_text=settings.reorder_text,
        alerts=settings.alerts,
    )


def _glyphs(setting: str) -> str:
    if setting == "ascii" or not speaks_utf8():
        return "ascii"
    return "basic" if os.environ.get("TERM") == "linux" else setting
