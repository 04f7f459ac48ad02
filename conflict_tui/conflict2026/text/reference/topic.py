"""Builds the pages of the reference."""

from collections.abc import Iterable

from conflict_tui.conflict2026.text.wording import Fact
from conflict_tui.core.document import Block, Bullets, Topic


def page(key: str, title: str, section: str, *blocks: Block, terms: Iterable[str] = ()) -> Topic:
    """Leaves out the blocks that a scenario gives nothing to say."""
    filled = (b for b in blocks if getattr(b, "rows", getattr(b, "items", b)))
    return Topic(key, title, section, tuple(filled), tuple(terms))


def facts(*lines: Fact) -> Bullets:
    return Bullets(tuple(f"{line.label}: {line.text}." for line in lines if line.text))
