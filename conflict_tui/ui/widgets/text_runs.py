"""Turns Rich text into the runs that a `LineWidget` paints."""

from functools import lru_cache

from rich.cells import cell_len
from rich.style import Style, StyleType
from rich.text import Span, Text

from conflict_tui.ui.textual_patches.runs import Line, cropped


def runs_of(text: Text, width: int, base: Style) -> Line:
    """Cut or padded to this width."""
    return _runs(text.plain, text.style, tuple(text.spans), width, base)


@lru_cache(maxsize=192)
def _runs(words: str, style: StyleType, spans: tuple[Span, ...], width: int, base: Style) -> Line:
    """Cached, since many lines are the same from one key or screen to the next."""
    length = len(words)
    cuts = sorted({0, length, *(at for span in spans for at in span[:2] if 0 < at < length)})
    index = {at: number for number, at in enumerate(cuts)}
    last = len(cuts) - 1
    layers: list[tuple[StyleType, ...]] = [(style,)] * last
    for start, end, layer in spans:
        for number in range(index.get(max(start, 0), last), index.get(end, last)):
            layers[number] += (layer,)
    line: Line = [(words[cuts[n] : cuts[n + 1]], styled(base, *layers[n])) for n in range(last)]
    if (spare := width - cell_len(words)) < 0:
        return cropped(line, 0, width)
    return [*line, (" " * spare, base)] if spare else line


@lru_cache(maxsize=2048)
def styled(base: Style, *layers: StyleType) -> Style:
    """`base` with each layer over it."""
    return sum((Style.parse(each) if isinstance(each, str) else each for each in layers), base)
