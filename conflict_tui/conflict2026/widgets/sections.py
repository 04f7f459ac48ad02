"""Lays out the sections and entries that `play/` has chosen."""

from collections.abc import Iterable

from rich.text import Text

from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.play.sections import Entry, Section
from conflict_tui.conflict2026.widgets.lines import (
    Lines,
    justified,
    labelled,
    line,
    rule,
    stacked,
    wrapped,
    wrapped_items,
)
from conflict_tui.conflict2026.widgets.marks import actor_colour, keycap
from conflict_tui.ui.look import colours
from conflict_tui.ui.widgets.charts import meter

_BESIDE_A_BAR, _LEAST_BAR, _LONGEST_BAR = 42, 4, 30


def ink(context: StepContext, tone: str) -> str:
    if tone in context.scenario.sides or tone in context.scenario.actors:
        return actor_colour(context, tone)
    return f"bold reverse {colours().bad}" if tone == "alarm" else getattr(colours(), tone, "")


def phrase(context: StepContext, entry: Entry, words: str = "") -> Text:
    """Its mark, its lead, and its heading or else these `words`."""
    style = ink(context, entry.tone)
    lead = entry.lead and line(phrase(context, entry.lead), " ")
    mark = (f"{entry.mark} " if entry.mark else "", style)
    return line(mark, lead or "", (words or entry.heading, style))


def one_line(context: StepContext, entry: Entry, width: int, key_label: str = "More") -> Text:
    """For the band over every step: the longest wording that fits, and its key if that does.

    A key with a label of its own always has room kept for it.
    """
    room = width if key_label == "More" else width - len(f" {entry.key} More")
    for words in entry.short or ("",):
        if (left := phrase(context, entry, words)).cell_len <= room:
            break
    if entry.facts:
        right = line(*(phrase(context, each) for each in entry.facts))
        right.truncate(max(width - left.cell_len - 2, width // 2), overflow="ellipsis")
        return justified(left, right, width)
    keys = [keycap(entry.key, label) for label in (key_label, "More") if entry.key]
    return justified(left, next((k for k in keys if left.cell_len + k.cell_len < width), ""), width)


def entry_lines(context: StepContext, entry: Entry, width: int) -> Lines:
    palette, head = colours(), phrase(context, entry)
    if entry.details:
        head.stylize("bold")
    note = line((entry.note, ink(context, entry.tone) or palette.muted))
    if entry.share is not None and (bar := width - _BESIDE_A_BAR) >= _LEAST_BAR:
        gauge = meter(entry.share, min(bar, _LONGEST_BAR), ink(context, entry.tone), most=1)
        note = line(gauge, " " * (11 - note.cell_len), note)
    facts = [phrase(context, each) for each in entry.facts]
    run_on = line(head, "  ", line((" · ", palette.faint)).join(facts))
    if facts and not note and run_on.cell_len <= width:
        rows, facts = [run_on], []
    elif note and head.cell_len + note.cell_len < width:
        rows = [justified(head, note, width)]
    else:
        rows = wrapped(head, width, 2 if entry.mark or entry.details or facts else 0)
        facts[:0] = [note] if note else []
    under = wrapped_items(facts, width - 2)
    for detail in entry.details:
        stands_out = detail.startswith(" ")
        style = palette.info if stands_out else palette.muted
        under += wrapped((detail, style), width - 2, 4 * stands_out)
    return rows + labelled("", under, 2)


def section_lines(
    context: StepContext, sections: Iterable[Section], width: int, height: int
) -> Lines:
    """A section without entries is left out."""
    blocks = [
        ([rule(title, width, note)] if title else [])
        + [row for entry in entries for row in entry_lines(context, entry, width)]
        for title, entries, note in sections
        if entries
    ]
    return stacked(blocks, height)
