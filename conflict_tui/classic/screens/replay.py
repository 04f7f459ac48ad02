"""Steps through a saved or finished game, a throw at a time."""

from textual.binding import Binding

from conflict_tui.classic.play.shown_events import ShownEvents
from conflict_tui.classic.rules import events as ev
from conflict_tui.classic.screens.board_layout import BoardLayout, Picture
from conflict_tui.classic.screens.painter import Overlay
from conflict_tui.classic.screens.table_screen import TableScreen
from conflict_tui.classic.text import words
from conflict_tui.match.transcript import AnyTranscript

_PLAYBACK_SECONDS = 0.8


def positions_of(transcript: AnyTranscript) -> list[ShownEvents]:
    """The opening, and the position after each throw was played."""
    shown = ShownEvents(transcript.setup, transcript.chapters[0].opening.scene)
    positions = []
    for event in transcript.events:
        if isinstance(event, ev.TurnBegan) or (isinstance(event, ev.Threw) and shown.scene.throw):
            positions.append(shown)
        shown = shown.then(event)
    return [*positions, shown]


class ClassicReplay(TableScreen):
    TITLE = "Replay"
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
        self._place, self.shown = 0, self._positions[0]
        self._playing = False
        self.board_layout = BoardLayout(self._picture(), transcript.players)

    def on_mount(self) -> None:
        self._clock = self.set_interval(_PLAYBACK_SECONDS, self._tick, pause=True)

    def decides(self, key: str) -> bool:
        return False

    def action_step(self, throws: int) -> None:
        self._set_playing(False)
        self._go(self._place + throws)

    def action_leap(self, rounds: int) -> None:
        wanted = self.shown.scene.round + rounds
        earlier = sum(position.scene.round < wanted for position in self._positions)
        self.action_step(earlier - self._place)

    def action_play(self) -> None:
        self._set_playing(not self._playing)

    def _set_playing(self, playing: bool) -> None:
        self._playing = playing
        (self._clock.resume if playing else self._clock.pause)()

    def _tick(self) -> None:
        self._go(self._place + 1)
        if self._place == len(self._positions) - 1:
            self._set_playing(False)

    def _go(self, place: int) -> None:
        self._place = max(0, min(place, len(self._positions) - 1))
        self.shown = self._positions[self._place]
        self.board_layout.show(self._picture())

    def _picture(self) -> Picture:
        shown, scene = self.shown, self.shown.scene
        prompt = f"Position {self._place + 1} of {len(self._positions)}."
        if scene.ending:
            prompt += f" {words.outcome(scene.ending, scene.winners)}"
        overlay = Overlay(trails=shown.trails())
        return Picture(shown, "Replay", prompt, overlay=overlay, unused=scene.throw)
