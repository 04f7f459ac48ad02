"""A newspaper as it is printed, and the items from which its stories are written."""

from attrs import frozen

from conflict_tui.conflict2026.text.placeholders import Facts

Sources = tuple[tuple[str, ...], ...]
"""Groups of `[phrases]` tables to take a wording from. The first group that has one is used."""


@frozen
class Story:
    headline: str
    body: str
    side: str | None = None
    """The side that it is chiefly about."""
    minor: bool = False


@frozen
class Edition:
    week: int
    masthead: str
    stories: tuple[Story, ...]
    """The first is the lead."""
    weather: str


@frozen
class Line:
    """A headline or a sentence that has yet to be worded."""

    sources: Sources
    part: str
    facts: Facts
    plain: str = ""
    """What is printed if the scenario has no wording for it."""
    optional: bool = False
    """Printed only while the story has room, and if it has not been printed lately."""
    once: str = ""
    """A key for what it says. An edition prints only one line with a given key."""


@frozen
class Item:
    """Something that could be reported."""

    weight: float
    topic: str
    """Its type of story. An edition prefers a mix of topics and of actors."""
    actor: str
    side: str | None
    headline: Line
    sentences: tuple[Line, ...]
    minor: bool = False
    tells: str = ""
    """The `once` key of the lines that this item makes redundant in other stories."""


def only(*stories: str) -> Sources:
    """Sources that use only the first of these tables that has a wording."""
    return tuple((story,) for story in stories)


def report(sources: Sources, prefix: str, facts: Facts, plain: str = "") -> tuple[Line, Line]:
    """A story's headline and body, such as its `failed_headline` and `failed_body`."""
    return Line(sources, f"{prefix}headline", facts, plain), Line(sources, f"{prefix}body", facts)
