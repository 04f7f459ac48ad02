"""Finds a game's terms in what is on show. A glossary maps each term to what it means."""

import re
from collections.abc import Iterator, Mapping, Sequence

from conflict_tui.core.search import Fit, fit

_SIGN = 3
"""A term no longer than this is a sign, and must match in case too: M, but not m."""
_FIGURE = re.compile(r"[-+−▲▼]?\d[\d.–]*%?")
_FRAME = re.compile(r"[│║]")
_ROWS_UNDER_A_HEAD = 2


def terms_in(glossary: Mapping[str, str], row: str) -> Iterator[tuple[str, range]]:
    """Each with its columns, from the left. Of two that overlap, the longer counts."""
    found, taken, lower = [], set[int](), row.lower()
    for term in sorted((each for each in glossary if each.lower() in lower), key=len, reverse=True):
        flags = re.IGNORECASE if len(term) > _SIGN else re.NOFLAG
        plural = "s?" if len(term) > _SIGN else ""
        word = (
            rf"(?<![\w'])(?:{re.escape(term)}){plural}(?!\w)"
            if term[0].isalnum()
            else re.escape(term)
        )
        for match in re.finditer(word, row, flags):
            if taken.isdisjoint(columns := range(*match.span())):
                taken.update(columns)
                found.append((term, columns))
    yield from sorted(found, key=lambda pair: pair[1].start)


def term_at(glossary: Mapping[str, str], rows: Sequence[str], x: int, y: int) -> str | None:
    """The term at a place. For a figure: the term next to it, its column's head, or the nearest."""
    here = list(terms_in(glossary, rows[y]))
    if found := [term for term, columns in here if x in columns]:
        return found[0]
    figure = next((m for m in _FIGURE.finditer(rows[y]) if x in range(*m.span())), None)
    if figure is None:
        return None
    start, end = figure.span()
    words = [(term, columns) for term, columns in here if term[0].isalpha()]
    heads = [
        term
        for row in reversed(rows[max(0, y - _ROWS_UNDER_A_HEAD) : y])
        for term, columns in terms_in(glossary, row)
        if columns.start < end and start < columns.stop and term[0].isalpha()
    ]
    in_a_table = not re.search(r"[^\W\d]", _FRAME.split(rows[y][end:])[0])
    gaps = {t: rows[y][at.stop : start] + rows[y][end : at.start] for t, at in words}
    likeliest_first = [
        *(term for term, at in words if at.start == end + 1),
        *(term for term, at in words if at.stop == start - 1 and len(term) > _SIGN),
        *heads * in_a_table,
        *(term for term, at in here if start <= at.start < end),
        *sorted((t for t in gaps if not _FRAME.search(gaps[t])), key=lambda t: len(gaps[t])),
    ]
    return next(iter(likeliest_first), None)


def meanings(glossary: Mapping[str, str], typed: str) -> list[str]:
    """What a typed word or sign means, for plain mode. Nothing if it is no term."""
    return [
        f"{term}: {meaning}"
        for term, meaning in glossary.items()
        if typed in (term.lower(), f"{term.lower()}s") or fit(typed, term) is Fit.WHOLE
    ]
