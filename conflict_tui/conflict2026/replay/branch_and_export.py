"""What a replay can lead to: a new game from one of its weeks, and a chronicle on disk."""

import asyncio
from pathlib import Path

from conflict_tui.conflict2026.branch import branch
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.saving import chronicles
from conflict_tui.core.errors import ConflictError
from conflict_tui.match.transcript import AnyTranscript
from conflict_tui.ui import flows
from conflict_tui.ui.game_app import GameApp
from conflict_tui.ui.screens.dialogs import Confirm, Notice, Prompt, Question
from conflict_tui.ui.widgets.chooser import Choice

_LONGEST_PATH = 1000
_PLAYING_ON = (
    "A new game starts at this week's news, with fresh dice. The Service Record marks it "
    "as practice, and the old game stays as it is."
)


async def play_on(app: GameApp, transcript: AnyTranscript, week: int) -> None:
    name = transcript.setup.name_of
    seatings = [Choice((side,), f"As {name(side)}", "against the AI") for side in SIDES]
    seatings.append(Choice(SIDES, "As both", "hot-seat"))
    seatings.sort(key=lambda choice: choice.value != transcript.humans)
    question = Question[tuple[str, ...]](f"Play on from week {week}", _PLAYING_ON, seatings)
    if people := await app.ask(question):
        practice = branch(transcript, week, people)
        app.launch(lambda app: flows.play_transcript(app, practice))


async def export(app: GameApp, transcript: AnyTranscript) -> None:
    """Never for a hosted player, who must not name a path on this machine."""
    typed: str | None = str(chronicles.chronicle_path(app.profile.folder, transcript))
    question = "The whole game as a Markdown file. Where shall it go?"
    while typed := await app.ask(
        Prompt("Export the chronicle", question, value=typed or "", longest=_LONGEST_PATH)
    ):
        try:
            path = chronicles.chronicle_target(Path(typed))
            warning = Confirm("Replace it?", f"{path} exists already.", "Replace")
            replace = await app.ask(warning) if path.exists() else True
            if replace:
                await asyncio.to_thread(chronicles.write_chronicle, path, transcript)
                await app.ask(Notice("Exported", f"The chronicle is in {path}"))
                return
        except ConflictError as error:
            question = str(error)
