"""Lays text out in lines of a given width.

Rich's own wrapping has no hanging indent, and would part a figure from its word.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise, zip_longest

from rich.cells import cell_len
from rich.text import Span, Text

from conflict_tui.ui.look import colours
from conflict_tui.ui.textual_patches.internals import text_of

Words = str | Text | tuple[str, str]
"""Plain words, styled words, or words and their style. Never markup."""
Lines = list[Text]

# A figure stays with its word: "2 Munitions", "influence +2".
_WORD = re.compile(r"(?:[+−]?\d+ (?=[A-Z]))?[^ ]+(?: [+−×]?\d[^ ]*(?= [^A-Z]|$))?")


def line(*parts: Words) -> Text:
    """`Text.assemble` in half the time, which counts: a screen calls it several hundred times."""
    plain, spans = "", []
    for part in parts:
        at = len(plain)
        if isinstance(part, str):
            plain += part
            continue
        words, style = (part.plain, part.style) if isinstance(part, Text) else part
        plain += words
        if style and words:
            spans.append(Span(at, len(plain), style))
        if isinstance(part, Text):
            spans += [Span(at + a, at + b, each) for a, b, each in part.spans] if at else part.spans
    return text_of(plain, spans)


def fitted(words: Words, width: int) -> Text:
    """Cut or padded to exactly this width."""
    text = line(words)
    if (spare := max(width, 1) - text.cell_len) >= 0:
        return text_of(text.plain + " " * spare, text.spans)
    text.truncate(max(width, 1), overflow="ellipsis")
    return text


def padded(words: Words, width: int) -> Text:
    """Like `fitted`, but it always ends in a space, so that it cannot touch what follows."""
    text = fitted(words, width)
    return text if text.plain.endswith(" ") else line(fitted(words, width - 1), " ")


def justified(left: Words, right: Words, width: int) -> Text:
    """One against each edge. If they collide, the left gives way."""
    end = line(right)
    return line(fitted(left, width - end.cell_len - 1), " ", end) if end else fitted(left, width)


def centred(words: Words, width: int) -> Text:
    text = line(words)
    return line(" " * ((width - text.cell_len) // 2), text)


def wrapped(words: Words, width: int, indent: int = 0) -> Lines:
    """`indent` is for the lines after the first."""
    text = line(words)
    if text.cell_len <= width:
        return [text]
    plain, breaks, start, room = text.plain, [], 0, width
    for word in _WORD.finditer(plain):
        if word.start() > start and cell_len(plain[start : word.end()]) > room:
            start, room = word.start(), width - indent
            breaks.append(start)
    edges = pairwise([0, *breaks, len(plain)])
    return [_part(text, start, end, indent if start else 0) for start, end in edges]


def _part(text: Text, start: int, end: int, indent: int) -> Text:
    """A slice without its trailing blanks, indented."""
    words = text.plain[start:end].rstrip()
    end, shift = start + len(words), indent - start
    spans = [
        Span(max(first, start) + shift, min(last, end) + shift, style)
        for first, last, style in text.spans
        if first < end and last > start
    ]
    return text_of(" " * indent + words, spans)


def centred_block(words: Words, width: int) -> Lines:
    return [centred(each, width) for each in wrapped(words, width)]


def wrapped_items(items: Iterable[Words], width: int, joint: str = " · ") -> Lines:
    """As many on each line as fit. Only an item longer than a line is broken."""
    lines: Lines = []
    for item in map(line, items):
        if lines and lines[-1].cell_len + len(joint) + item.cell_len <= width:
            lines[-1] = line(lines[-1], (joint, colours().faint), item)
        else:
            lines += wrapped(item, width, 2)
    return lines


def labelled(label: Words, lines: Sequence[Text], margin: int) -> Lines:
    """The label in the margin of the first line."""
    return [line(" " * margin if n else padded(label, margin), row) for n, row in enumerate(lines)]


def beside(columns: Sequence[Sequence[Text]], width: int, joint: Words = "  ") -> Lines:
    """Columns of one width, side by side."""
    rows = zip_longest(*columns, fillvalue=Text())
    return [line(joint).join(fitted(cell, width) for cell in row) for row in rows]


def rule(title: Words, width: int, note: Words = "") -> Text:
    """A heading that runs on as a line."""
    start, end = line(title, " ") if title else Text(), line(" ", note) if note else Text()
    start.stylize_before(f"bold {colours().muted}")
    end.stylize_before(colours().muted)
    return line(start, ("─" * (width - start.cell_len - end.cell_len), colours().line), end)


def in_the_middle(lines: Lines, height: int) -> Lines:
    return [Text()] * ((height - len(lines)) // 2) + lines


def stacked(blocks: Iterable[Lines], height: int) -> Lines:
    """The blocks in turn, with a blank line between them if there is the height for it."""
    filled = [block for block in blocks if block]
    gap = [Text()] if sum(len(block) + 1 for block in filled) - 1 <= height else []
    return [row for n, block in enumerate(filled) for row in (gap + block if n else block)]
