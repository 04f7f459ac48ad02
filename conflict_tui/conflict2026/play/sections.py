"""What a step has to say. It is chosen once, in this package; screens and plain mode lay it out."""

from typing import NamedTuple

from attrs import field, frozen


@frozen
class Entry:
    heading: str
    details: tuple[str, ...] = ()
    """One that is indented is an example or a figure, and stands out."""
    tone: str = ""
    """A colour of the palette, such as "good", "muted" or a side's; or "alarm", for a banner."""
    note: str = field(default="", kw_only=True)
    """Its figure, which a screen sets against the right edge."""
    lead: "Entry | None" = field(default=None, kw_only=True)
    """Before the heading, in a tone of its own: who acts, or a label."""
    facts: "tuple[Entry, ...]" = field(default=(), kw_only=True)
    """A few words each, which run on after the heading."""

    # These add nothing to what the words say, so plain mode leaves them out.
    mark: str = field(default="", kw_only=True)
    share: float | None = field(default=None, kw_only=True)
    """From 0 to 1, for a bar."""
    moved: int = field(default=0, kw_only=True)
    """How far its figure has lately moved, for an arrow."""
    short: tuple[str, ...] = field(default=(), kw_only=True)
    """The heading where it has only one line, in ever fewer words."""
    key: str = field(default="", kw_only=True)
    """The key that says more."""
    gist: str = field(default="", kw_only=True)
    """All that plain mode repeats of a headline, once it has been heard."""


class Section(NamedTuple):
    title: str
    entries: list[Entry]
    note: str = ""

    def in_brief(self) -> Entry:
        """With its entries running on after the title."""
        return Entry(self.title, tone="muted", facts=tuple(self.entries))
