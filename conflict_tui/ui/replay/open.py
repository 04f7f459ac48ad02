"""The way into a replay, for the command, the save browser and the game-over screen."""

from conflict_tui.match.games import CLASSIC
from conflict_tui.match.transcript import AnyTranscript
from conflict_tui.ui.screens.page import Page


def replay_screen(transcript: AnyTranscript, *, debrief: bool = False) -> Page[None]:
    if transcript.game == CLASSIC:
        from conflict_tui.ui.classic.replay import ClassicReplay

        return ClassicReplay(transcript)
    from conflict_tui.ui.replay.screen import ReplayScreen

    return ReplayScreen(transcript, debrief=debrief)
