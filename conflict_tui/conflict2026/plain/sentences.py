"""Says the sections and entries that `play/` has chosen."""

from collections.abc import Iterable, Iterator

from conflict_tui.conflict2026.play.sections import Entry, Section
from conflict_tui.conflict2026.text.wording import capital


def _phrase(entry: Entry, joint: str = ": ") -> str:
    """Punctuation parts what a screen parts by colour: "Iran, Sanctions: Qatar. Failed"."""
    words, lead = entry.heading, _phrase(entry.lead) if entry.lead else ""
    if lead:
        words = f"{lead}{',' * (lead[-1].isalpha() and words[:1].isupper())} {words}"
    return f"{words}{'. ' if ':' in words else joint}{entry.note}" if entry.note else words


def sentence(entry: Entry) -> str:
    """Its facts follow as a list."""
    head, facts = _phrase(entry), ", ".join(_phrase(each, " ") for each in entry.facts)
    runs_on = facts and not (entry.note or head.endswith("."))
    parts = [f"{head}: {facts}"] if runs_on else [head, facts]
    told = filter(None, map(str.strip, (*parts, *entry.details)))
    said = " ".join(capital(each) + "." * (each[-1] not in ".:!?”") for each in told)
    return f"Warning: {said}" if entry.mark == "⚠" else said


def sentences(sections: Iterable[Section]) -> Iterator[str]:
    """A section of bare names and figures is one sentence."""
    for title, entries, note in (each for each in sections if each.entries):
        title += f" ({note})" * bool(note)
        if title and ":" not in title and all(map(_is_bare, entries)):
            yield sentence(Section(title, entries).in_brief())
        else:
            yield from [f"\n{title}:"] * bool(title) + list(map(sentence, entries))


def _is_bare(entry: Entry) -> bool:
    return not (entry.details or entry.facts or entry.mark or entry.heading.endswith("."))
