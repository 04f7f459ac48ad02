"""Says the sections and entries that `play/` has chosen."""

from collections.abc import Iterable, Iterator

from conflict_tui.conflict2026.play.sections import Entry, Section
from conflict_tui.conflict2026.text.wording import capital


def _phrase(entry: Entry) -> str:
    words = f"{_phrase(entry.lead)} {entry.heading}" if entry.lead else entry.heading
    return f"{words}: {entry.note}" if entry.note else words


def sentence(entry: Entry) -> str:
    told = (each.strip() for each in (*map(_phrase, (entry, *entry.facts)), *entry.details))
    said = " ".join(capital(each) + "." * (each[-1] not in ".:!?”") for each in told if each)
    return f"Warning: {said}" if entry.mark == "⚠" else said


def sentences(sections: Iterable[Section]) -> Iterator[str]:
    for title, entries, note in sections:
        if title and entries:
            yield f"\n{title} ({note}):" if note else f"\n{title}:"
        yield from map(sentence, entries)
