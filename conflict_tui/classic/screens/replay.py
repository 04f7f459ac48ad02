"""Steps through a saved or finished game, a throw at a time."""

from collections.abc import Mapping
from pathlib import Path

from textual.app import ComposeResult
from textual.binding import Binding

from conflict_tui.classic.play.shown_events import ShownEvents
from conflict_tui.classic.rules import events as ev
from conflict_tui.classic.screens.board_layout import BoardLayout, Picture
from conflict_tui.classic.screens.colours import colours_of
from conflict_tui.classic.screens.dialogs import log_of, standings_of
from conflict_tui.classic.screens.painter import Overlay
from conflict_tui.classic.text import words
from conflict_tui.match.transcript import AnyTranscript
from conflict_tui.ui.look import look
from conflict_tui.ui.screens.base import BaseScreen
from conflict_tui.ui.widgets.bars import KeyBar

_PLAYBACK_SECONDS = 0.8


def positions_of(transcript: AnyTranscript) -> list[ShownEvents]:
    """The opening, and the position after each throw was played."""
    shown = ShownEvents(transcript.setup, transcript.chapters[0].opening.scene)
    positions = []
    for event in transcript.events:
        played = isinstance(event, ev.TurnBegan) or (
            isinstance(event, ev.Threw) and bool(shown.scene.throw)
        )
        if played:
            positions.append(shown)
        shown = shown.then(event)
    return [*positions, shown]


class ClassicReplay(BaseScreen[None]):
    TITLE = "Replay"
    CSS_PATH = Path(__file__).with_name("screens.tcss")
    HELP = """
        Each step shows one throw and what was done with it; dots mark the ways that the pieces
        took. Up and down go by rounds, and home and end to the first and the last position.
    """
    BINDINGS = [
        Binding("right,l,n", "step(1)", "Next throw", key_display="→"),
        Binding("left,h", "step(-1)", "Back", key_display="←"),
        Binding("down,j,pagedown", "leap(1)", "Round", key_display="↑↓"),
        Binding("up,k,pageup", "leap(-1)", show=False),
        Binding("home", "step(-99999)", show=False),
        Binding("end", "step(99999)", show=False),
        Binding("space", "play", "Play"),
        Binding("e", "log", "Log"),
        Binding("v", "standings", "Victory"),
        Binding("escape", "dismiss", "Close"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self, transcript: AnyTranscript, *, debrief: bool = False) -> None:
        """Every game's replay is offered `debrief`. This game has none."""
        super().__init__()
        self._positions = positions_of(transcript)
        self._place = 0
        self._playing = False
        self._board_layout = BoardLayout(self._picture(), transcript.players)

    def glossary(self) -> Mapping[str, str]:
        return colours_of(look()).glossary

    def compose(self) -> ComposeResult:
        yield self._board_layout
        yield KeyBar()

    def on_mount(self) -> None:
        self._clock = self.set_interval(_PLAYBACK_SECONDS, self._tick, pause=True)

    def decides(self, key: str) -> bool:
        return False

    def action_step(self, throws: int) -> None:
        self._set_playing(False)
        self._go(self._place + throws)

    def action_leap(self, rounds: int) -> None:
        wanted = self._positions[self._place].scene.round + rounds
        places = (
            place
            for place, position in enumerate(self._positions)
            if position.scene.round >= wanted
        )
        self.action_step(next(places, len(self._positions)) - self._place)

    def action_play(self) -> None:
        self._set_playing(not self._playing)

    def action_log(self) -> None:
        self.app.push_screen(log_of(self._positions[self._place]))

    def action_standings(self) -> None:
        self.app.push_screen(standings_of(self._positions[self._place]))

    def _set_playing(self, playing: bool) -> None:
        self._playing = playing
        (self._clock.resume if playing else self._clock.pause)()

    def _tick(self) -> None:
        self._go(self._place + 1)
        if self._place == len(self._positions) - 1:
            self._set_playing(False)

    def _go(self, place: int) -> None:
        self._place = max(0, min(place, len(self._positions) - 1))
        self._board_layout.show(self._picture())

    def _picture(self) -> Picture:
        shown = self._positions[self._place]
        scene = shown.scene
        prompt = f"Position {self._place + 1} of {len(self._positions)}."
        if scene.ending:
            prompt += f" {words.outcome(scene.ending, scene.winners)}"
        overlay = Overlay(trails=shown.trails())
        return Picture(shown, "Replay", prompt, overlay=overlay, unused=scene.throw)
