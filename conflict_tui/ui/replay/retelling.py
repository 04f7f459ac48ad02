"""Either game told from start to finish as a document, for `conflict replay --plain`."""

from conflict_tui.classic.chart import chart_of
from conflict_tui.match.games import CLASSIC
from conflict_tui.match.transcript import AnyTranscript
from conflict_tui.news.document import Block, Bullets, Heading
from conflict_tui.storage.chronicles import chronicle_of
from conflict_tui.ui.classic.words import by_round


def retelling(transcript: AnyTranscript) -> list[Block]:
    if transcript.game != CLASSIC:
        return chronicle_of(transcript)
    blocks: list[Block] = []
    for number, told in by_round(chart_of(transcript.setup.board), transcript.events).items():
        blocks += [Heading(2, f"Round {number}"), Bullets(tuple(sentence for _, sentence in told))]
    return blocks
