"""A newspaper as it is printed, and the items from which its stories are written."""

from attrs import frozen

from conflict_tui.conflict2026.text.placeholders import Facts

Sources = tuple[tuple[str, ...], ...]
"""Stories to draw a wording from: those of the first group together, failing that the next."""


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
    """Printed only while the story has room."""
    once: str = ""
    """What it says, if an edition should say that only once."""


@frozen
class Item:
    """Something that could be reported."""

    weight: float
    beat: str
    """Its type of story. An edition mixes types, and actors."""
    actor: str
    side: str | None
    headline: Line
    sentences: tuple[Line, ...]
    minor: bool = False
    tells: str = ""
    """What no other story of its edition need say: the `once` of their lines."""


def only(*stories: str) -> Sources:
    """The first of these stories that has a wording to offer."""
    return tuple((story,) for story in stories)


def report(sources: Sources, prefix: str, facts: Facts, plain: str = "") -> tuple[Line, Line]:
    """A story's headline and body, such as its `failed_headline` and `failed_body`."""
    return Line(sources, f"{prefix}headline", facts, plain), Line(sources, f"{prefix}body", facts)
