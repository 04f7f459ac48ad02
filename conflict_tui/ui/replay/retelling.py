"""Either game told from start to finish as a document, for `conflict replay --plain`."""

from conflict_tui.classic.chart import chart_of
from conflict_tui.classic.events import TurnBegan
from conflict_tui.match.games import CLASSIC
from conflict_tui.match.transcript import AnyTranscript
from conflict_tui.news.document import Block, Bullets, Heading
from conflict_tui.storage.chronicles import chronicle_of
from conflict_tui.ui.classic.words import describe


def retelling(transcript: AnyTranscript) -> list[Block]:
    if transcript.game != CLASSIC:
        return chronicle_of(transcript)
    chart, number = chart_of(transcript.setup.board), 1
    rounds: dict[int, list[str]] = {}
    for event in transcript.events:
        number = event.round if isinstance(event, TurnBegan) else number
        if sentence := describe(chart, event):
            rounds.setdefault(number, []).append(sentence)
    return [
        block
        for number, sentences in rounds.items()
        for block in (Heading(2, f"Round {number}"), Bullets(tuple(sentences)))
    ]
