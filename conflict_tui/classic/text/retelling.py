"""A game told from start to finish as a document, for `conflict replay --plain`."""

from conflict_tui.classic.rules.bitboards import bitboards_of
from conflict_tui.classic.text.words import by_round
from conflict_tui.core.document import Block, Bullets, Heading
from conflict_tui.match.transcript import AnyTranscript


def retelling(transcript: AnyTranscript) -> list[Block]:
    blocks: list[Block] = []
    for number, told in by_round(bitboards_of(transcript.setup.board), transcript.events).items():
        blocks += [Heading(2, f"Round {number}"), Bullets(tuple(sentence for _, sentence in told))]
    return blocks
