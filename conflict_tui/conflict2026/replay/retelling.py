"""Either game told from start to finish as a document, for `conflict replay --plain`."""

from conflict_tui.classic.rules.bitboards import bitboards_of
from conflict_tui.classic.text.words import by_round
from conflict_tui.conflict2026.saving.chronicles import chronicle_of
from conflict_tui.conflict2026.text.document import Block, Bullets, Heading
from conflict_tui.games import CLASSIC
from conflict_tui.match.transcript import AnyTranscript


def retelling(transcript: AnyTranscript) -> list[Block]:
    if transcript.game != CLASSIC:
        return chronicle_of(transcript)
    blocks: list[Block] = []
    for number, told in by_round(bitboards_of(transcript.setup.board), transcript.events).items():
        blocks += [Heading(2, f"Round {number}"), Bullets(tuple(sentence for _, sentence in told))]
    return blocks
