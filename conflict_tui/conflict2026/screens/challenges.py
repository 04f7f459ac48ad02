"""The Challenges screen: the daily game, the puzzles, what to try next, and the handicaps."""

from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from conflict_tui.conflict2026.career import offers
from conflict_tui.conflict2026.career.daily import Daily, share_line
from conflict_tui.conflict2026.puzzles.attempt import ABOUT, Progress
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.conflict2026.screens.start import new_game
from conflict_tui.conflict2026.text.glossary import CAREER_WORDS, glossary
from conflict_tui.games import MAIN_GAME
from conflict_tui.storage.profile import Profile
from conflict_tui.ui import flows
from conflict_tui.ui.game_app import Flow, GameApp
from conflict_tui.ui.screens.base import TitledScreen
from conflict_tui.ui.widgets.caption import Caption
from conflict_tui.ui.widgets.chooser import Choice, Chooser


async def choose_challenge(app: GameApp) -> None:
    if flow := await app.show(ChallengesScreen(app.profile)):
        await flow(app)


async def play_daily(app: GameApp) -> None:
    """Goes on with today's scored try, or begins it, or else begins a practice game."""
    daily = Daily.of(app.profile)
    try:
        app.notify(daily.about, title="Daily game")
        if daily.save:
            await flows.resume(app, daily.save)
        else:
            await app.play_match(daily.start(app.options.name))
    finally:
        # On the ordinary screen, where it can be copied.
        record = app.profile.daily_record(daily.day)
        lines = (app.farewell, daily.overnight, share_line(record) if record else "")
        app.farewell = "\n".join(filter(None, lines))


class ChallengesScreen(TitledScreen[Flow | None]):
    TITLE = "Challenges"
    CSS_PATH = Path(__file__).with_suffix(".tcss")
    HELP = f"""
        The daily game is one deal for everybody, with one scored try.

        Each handicap comes on top of those before it, and adds a tenth to the score.
        {offers.LOCKED}

        The Service Record has your rank and the checklist of paths.
    """
    BINDINGS = [Binding("n", "play", "Play")]

    def __init__(self, profile: Profile) -> None:
        super().__init__()
        self._career, self._daily = offers.career_of(profile), Daily.of(profile)
        self._puzzles = Progress(profile).tally
        standing = f"{self._career.rank}, {self._career.merit:,} merit"
        self._list = Chooser(self._choices(), title=standing, click_picks=False, classes="panel")
        self._about = Caption(id="about", classes="panel")

    def glossary(self) -> Mapping[str, str]:
        return {
            **glossary(load_scenario()),
            **CAREER_WORDS,
            self._career.rank: CAREER_WORDS["Rank"],
        }

    def body(self) -> ComposeResult:
        yield from (self._list, self._about)

    def on_chooser_highlighted(self, message: Chooser.Highlighted) -> None:
        self._about.show(Text(message.value[0]))

    def on_chooser_picked(self) -> None:
        self.action_play()

    def action_play(self) -> None:
        if self._list.value and (flow := self._list.value[1]):
            self.dismiss(flow)

    def _choices(self) -> Iterator[Choice]:
        """A row's value is what is said of it, and its flow."""
        daily = self._daily
        yield Choice("today", " Today", heading=True)
        yield Choice((daily.about, play_daily), "The daily game", daily.status)
        yield Choice((ABOUT, lambda app: MAIN_GAME.parts.puzzles(app)), "Puzzles", self._puzzles)
        unlocked = offers.handicap_offers(self._career)
        for title, group in (("Next", offers.next_offers(self._career)), ("Handicaps", unlocked)):
            yield Choice(title, f" {title}", heading=True)
            for offer in group:
                flow = partial(new_game, options=offer.options)
                yield Choice((offer.about, flow), offer.label)
        if not unlocked:
            yield Choice((offers.LOCKED, None), "Handicap 1", "locked", enabled=False)
