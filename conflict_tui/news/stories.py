"""A newspaper as it is printed, and the items from which its stories are written."""

from attrs import frozen

from conflict_tui.news.placeholders import Facts

Sources = tuple[tuple[str, ...], ...]
"""Stories to draw a wording from: those of the first group together, failing that the next."""

SIGNIFICANT = 2.0
"""The weight that an item needs to lead an edition. A point of damage weighs about 1."""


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
    figure: str = ""
    """The gauge whose level it gives. An edition gives each level once."""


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


def only(*stories: str) -> Sources:
    """The first of these stories that has a wording to offer."""
    return tuple((story,) for story in stories)
