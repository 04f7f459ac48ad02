"""The title screen."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from attrs import frozen
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical

from conflict_tui.core.errors import ConflictError
from conflict_tui.games import MAIN_GAME
from conflict_tui.storage.profile import Profile
from conflict_tui.ui import flows
from conflict_tui.ui.game_app import Flow, GameApp
from conflict_tui.ui.screens.base import BaseScreen
from conflict_tui.ui.widgets.bars import KeyBar
from conflict_tui.ui.widgets.caption import Caption
from conflict_tui.ui.widgets.chooser import Choice, Chooser
from conflict_tui.ui.widgets.logo import Logo
from conflict_tui.ui.widgets.panorama import Panorama


@frozen
class MenuEntry:
    label: str
    about: str | Callable[[], str]
    """Called when the cursor arrives, if it would be too slow to say at launch."""
    flow: Flow

    def meaning(self) -> str:
        return self.about if isinstance(self.about, str) else self.about()


def stock_entries(app: GameApp) -> list[MenuEntry]:
    return [
        MenuEntry(
            "New game",
            "Lead Israel or Iran, against the computer or a friend at this keyboard.",
            flows.new_game,
        ),
        MenuEntry("Resume", lambda: _latest(app.profile), flows.resume),
        MenuEntry(
            "Saved games",
            "Go on with, replay, review, rename or delete any game.",
            flows.saved_games,
        ),
        MenuEntry("Tutorial", "New here? Learn by playing five short missions.", flows.tutorial),
        MenuEntry(
            "Challenges",
            "The daily game, puzzles, your next goal, and ten handicaps.",
            flows.challenges,
        ),
        MenuEntry(
            "Board game",
            "Classic Conflict, from 1940: land, sea and air, for two to four.",
            flows.board_game,
        ),
        MenuEntry("Rules", "Search every rule, action, building and path to victory.", flows.rules),
        MenuEntry("Settings", "Theme, animation, typing speed, glyphs and mouse.", flows.settings),
        MenuEntry(
            "Service Record",
            "Your rank, the paths that you have won, and your totals.",
            flows.service_record,
        ),
        MenuEntry("Quit", "Every game is saved as you play.", lambda app: app.action_quit()),
    ]


def _latest(profile: Profile) -> str:
    try:
        entry = profile.latest_entry()
    except ConflictError as error:
        return str(error)
    if entry is None:
        return "No game is in progress."
    if entry.header is None:
        return "The latest save is damaged. Choose Resume to see what can be done."
    return f"{entry.name}, {entry.period}. {entry.header.standing}"


def _next_challenge(profile: Profile) -> str:
    return MAIN_GAME.parts.next_challenge(profile.counted_games(MAIN_GAME.id))


class Menu(BaseScreen[MenuEntry]):
    TITLE = "Main menu"
    ALWAYS_MOUSE = True
    CSS_PATH = Path(__file__).with_suffix(".tcss")
    HELP = """
        Conflict 2026 is a political strategy game: a week a turn, and four paths to victory for
        each side. The Tutorial teaches it in five missions.

        The keys are the same everywhere. In a game, a fills in your advisor's choice, n confirms
        and goes on, and ? explains the screen that you are on. Every decision is saved at once.
    """
    BINDINGS = [
        Binding("enter,n", "choose", "Choose", priority=True),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self, entries: Sequence[MenuEntry], greeting: str, chosen: str) -> None:
        super().__init__()
        self._greeting = Caption(greeting, id="greeting")
        self._greeting.display = bool(greeting)
        choices = [Choice(entry, entry.label) for entry in entries]
        self._list = Chooser(choices, filterable=False)
        self._list.select(next((entry for entry in entries if entry.label == chosen), None))
        self._about = Caption(id="about")
        self._challenge = Caption(id="challenge")

    def compose(self) -> ComposeResult:
        yield Logo()
        yield Horizontal(Vertical(self._list, id="entries"), Panorama())
        yield self._greeting
        if self.shell.profile.has_records():
            yield self._challenge
            self.call_after_refresh(lambda: self.run_worker(self._name_the_challenge()))
        yield self._about
        yield KeyBar()

    async def _name_the_challenge(self) -> None:
        """After the first frame and on a thread, since it may have records to read."""
        self._challenge.show(await asyncio.to_thread(_next_challenge, self.shell.profile))

    def glossary(self) -> Mapping[str, str]:
        entries = (row.value for row in self._list.choices)
        return {**super().glossary(), **{entry.label: entry.meaning() for entry in entries}}

    def greet(self, greeting: str) -> None:
        self._greeting.show(greeting)
        self._greeting.display = bool(greeting)
        self.on_chooser_highlighted()

    def on_chooser_highlighted(self) -> None:
        self._about.show(self._list.value.meaning())

    def action_choose(self) -> None:
        self.dismiss(self._list.value)

    def on_chooser_picked(self) -> None:
        self.action_choose()
