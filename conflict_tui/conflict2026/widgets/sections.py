"""Lays out the sections and entries that `play/` has chosen."""

from collections.abc import Iterable

from rich.text import Text

from conflict_tui.conflict2026.play.sections import Entry, Section
from conflict_tui.conflict2026.widgets.lines import (
    Lines,
    centred,
    in_the_middle,
    justified,
    labelled,
    line,
    rule,
    stacked,
    wrapped,
    wrapped_items,
)
from conflict_tui.conflict2026.widgets.marks import arrow, keycap
from conflict_tui.ui.look import colours
from conflict_tui.ui.widgets.charts import meter

_LEAST_BAR, _BAR_IN_A_LINE, _LONGEST_BAR = 4, 10, 30
_NARROW, _MEASURE = 44, 72


def ink(tone: str) -> str:
    return f"bold reverse {colours().bad}" if tone == "alarm" else getattr(colours(), tone, "")


def phrase(entry: Entry, words: str = "") -> Text:
    """Its mark, its lead, and its heading or else these `words`."""
    style, lead = ink(entry.tone), entry.lead and line(phrase(entry.lead), " ")
    return line(
        (f"{entry.mark} " * bool(entry.mark), style), lead or "", (words or entry.heading, style)
    )


def figure(entry: Entry, bar: int = 0, places: int = 0, arrows: int = 0) -> Text:
    """Its note, between any bar and any arrow, each of which takes at least so many columns."""
    style = ink(entry.tone) or colours().muted
    gauge = meter(entry.share, bar, style, most=1) + " " if bar and entry.share is not None else ""
    return line(gauge, (entry.note.rjust(places), style), arrow(entry.moved, arrows))


def facts_of(entry: Entry) -> Lines:
    return [
        line(phrase(each), " " * bool(each.note), figure(each, _BAR_IN_A_LINE))
        for each in entry.facts
    ]


def one_line(entry: Entry, width: int) -> Text:
    """For the band over every step: the longest wording that fits, and its key if that does."""
    room = width - len(" w More") * (entry.key == "w")  # The way to the war plan is never hidden.
    for words in entry.short or ("",):
        if (left := phrase(entry, words)).cell_len <= room:
            break
    if entry.facts:
        right = line(*facts_of(entry))
        right.truncate(max(width - left.cell_len - 2, width // 2), overflow="ellipsis")
        return justified(left, right, width)
    keys = [keycap(entry.key, label) for label in ("War plan", "More")[entry.key != "w" :]]
    fitting = (key for key in keys if entry.key and left.cell_len + key.cell_len < width)
    return justified(left, next(fitting, ""), width)


def entry_lines(entry: Entry, width: int, note: Text | None = None) -> Lines:
    head, facts, note = _head(entry, width), facts_of(entry), note or figure(entry)
    run_on = line(head, "  ", line((" · ", colours().faint)).join(facts))
    if facts and run_on.cell_len + note.cell_len < width:
        rows, facts = [justified(run_on, note, width)], []
    elif note and head.cell_len + note.cell_len < width:
        rows = [justified(head, note, width)]
    else:
        rows = wrapped(head, width, 2 if entry.mark or entry.details or facts else 0)
        facts[:0] = [note] if note else []
    under = wrapped_items(facts, width - 2)
    for detail in entry.details:
        stands_out = detail.startswith(" ")
        under += wrapped(
            (detail, ink("info" if stands_out else "muted")), width - 2, 2 * stands_out
        )
    return rows + labelled("", under, 2)


def _head(entry: Entry, width: int) -> Text:
    head = phrase(entry, entry.short[-1] if entry.short and width < _NARROW else "")
    head.stylize("bold" if entry.details else "")
    return head


def section_lines(sections: Iterable[Section], width: int, height: int = 0) -> Lines:
    """A section without entries is left out. Its bars are as long as its entries leave room for."""
    blocks = []
    for title, entries, note in (section for section in sections if section.entries):
        places = max(len(each.note) for each in entries)
        arrows = max(len(arrow(each.moved, 0)[0]) for each in entries)
        bar = width - max(_head(each, width).cell_len for each in entries) - places - arrows - 2
        bar = min(bar, _LONGEST_BAR) if bar >= _LEAST_BAR else 0
        block = [rule(title, width, note)] if title else []
        for each in entries:
            aligned = figure(each, bar, places, arrows) if each.share is not None else None
            block += entry_lines(each, width, aligned)
        blocks.append(block)
    return stacked(blocks, height)


def announced(sections: Iterable[Section], width: int, height: int = 0) -> Lines:
    """In the middle of the panel, for a step that has only one or two things to say."""
    measure, blocks = min(width, _MEASURE), []
    for entry in (entry for section in sections for entry in section.entries):
        blocks.append(wrapped(_head(entry, _MEASURE), measure))
        blocks += [wrapped((detail, colours().muted), measure) for detail in entry.details]
        blocks.append(wrapped_items(facts_of(entry), measure))
    rows = [centred(row, width) for row in stacked(blocks, height)]
    return in_the_middle(rows, height)
