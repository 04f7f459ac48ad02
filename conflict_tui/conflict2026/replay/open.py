"""The way into a replay, for the command, the save browser and the game-over screen."""

from conflict_tui.games import CLASSIC
from conflict_tui.match.transcript import AnyTranscript
from conflict_tui.ui.screens.base import BaseScreen


def replay_screen(transcript: AnyTranscript, *, debrief: bool = False) -> BaseScreen[None]:
    if transcript.game == CLASSIC:
        from conflict_tui.classic.screens.replay import ClassicReplay

        return ClassicReplay(transcript)
    from conflict_tui.conflict2026.replay.screen import ReplayScreen

    return ReplayScreen(transcript, debrief=debrief)
