"""The score and the closing speeches, as lines for the game-over screen."""

from collections.abc import Sequence

from rich.text import Text

from conflict_tui.conflict2026.play.ending import Ending
from conflict_tui.conflict2026.widgets.lines import Lines, apart, line, rule, wrapped
from conflict_tui.ui.look import colours

_WIDEST = 84


def ending_lines(endings: Sequence[Ending], width: int) -> Lines:
    """Each side's speech, with its score beneath it."""
    measure = min(width - 2, _WIDEST)
    rows = [Text()]
    for ending in endings:
        rows += [*_speech(ending, measure), Text(), *_score(ending, measure)]
    return [line(" " * ((width - measure) // 2), row) for row in rows[:-1]]


def _speech(ending: Ending, width: int) -> Lines:
    palette, speech = colours(), ending.speech
    rows = [rule((speech.speaker, palette.side(ending.side)), width)]
    for place, paragraph in enumerate(speech.text.split("\n\n")):
        rows += [Text()] * bool(place) + wrapped(paragraph, width)
    return rows


def _score(ending: Ending, width: int) -> Lines:
    if ending.score is None:
        return []
    palette = colours()
    return [
        rule((ending.headline, palette.accent), width),
        *(apart((label, palette.muted), figure, width) for label, figure in ending.score.parts()),
        *(row for note in ending.notes for row in wrapped((note, palette.info), width)),
        Text(),
    ]
