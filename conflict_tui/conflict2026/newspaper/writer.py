"""Stories as they are drafted and as they are printed, and the writer that words them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from attrs import frozen

from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.text.placeholders import Facts, Name, facts_asked, fill
from conflict_tui.conflict2026.text.wording import capital
from conflict_tui.core.dice import Roller, derive_seed

Sources = tuple[tuple[str, ...], ...]
"""Groups of `[phrases]` tables to take a wording from. The first group that has one is used."""
# A wording that refers to an earlier week is preferred whenever it can be used.
_FOLLOW_UP_FACTS = frozenset({"nth", "again", "avenged", "waves"})
_HEADLINE_ROOM = 70
_REST = 20
"""An optional sentence is left out rather than printed again within this many weeks."""


@frozen
class Story:
    headline: str
    body: str
    side: str | None = None
    """The side that it is chiefly about."""
    minor: bool = False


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
class Subject:
    """Where a story's lines find their wordings, and the facts that those may ask for."""

    sources: Sources
    facts: Facts

    def line(self, part: str, plain: str = "", *, optional: bool = False, once: str = "") -> Line:
        return Line(self.sources, part, self.facts, plain, optional, once)

    def report(self, prefix: str = "", headline: str = "", body: str = "") -> list[Line]:
        """Such as its `failed_headline` and `failed_body`, each with its plain words."""
        return [self.line(f"{prefix}headline", headline), self.line(f"{prefix}body", body)]


def subject(*stories: str, **facts: str | Name) -> Subject:
    """It takes each wording from the first of these stories that has one."""
    return Subject(tuple((story,) for story in stories), facts)


def as_written(text: str) -> Line:
    return Line((), "", {}, text)


@frozen
class Item:
    """Something that could be reported."""

    lines: Sequence[Line]
    """The headline, and then the sentences."""
    side: str | None = None
    weight: float = 0
    topic: str = ""
    """Its type of story. An edition prefers a mix of topics and of actors."""
    actor: str = ""
    minor: bool = False
    tells: str = ""
    """The `once` key of the lines that this item makes redundant in other stories."""


class Writer:
    """Remembers all that it has printed in one game."""

    def __init__(self, scenario: Scenario, flavor: int) -> None:
        self._phrases, self._flavor = scenario.phrases, flavor
        self._uses: Counter[str] = Counter()
        self._last_printed: dict[str, int] = {}
        """The edition in which each finished sentence last appeared."""
        self._headlines: set[str] = set()
        self.start_edition(1)

    def start_edition(self, week: int) -> None:
        self.week = week
        self.dice = Roller(derive_seed(self._flavor, "edition", week))
        self.said: set[str] = set()
        """The `once` of each line in this edition."""

    def story(self, item: Item, room: int = 0) -> Story:
        """`room` is the length of body beyond which optional sentences are left out."""
        headline, sentences = self._headline(item.lines[0]), item.lines[1:]
        body = [""] * len(sentences)
        for place, line in sorted(enumerate(sentences), key=lambda pair: pair[1].optional):
            if line.once and line.once in self.said:
                continue
            wording, text = next(self._choices(line), ("", capital(line.plain)))
            recent = text in self._last_printed and self.week - self._last_printed[text] < _REST
            if line.optional and (recent or sum(map(len, body)) + len(text) > room):
                continue
            self._last_printed[text] = self.week
            self._uses[wording] += 1
            body[place] = text
            self.said.add(line.once)
        return Story(headline, " ".join(filter(None, body)), item.side, item.minor)

    def least_used(self, texts: Sequence[str]) -> str:
        """One of the texts at random, from among those that have been printed least."""
        text = min(self.dice.shuffled(texts), key=self._uses.__getitem__, default="")
        self._uses[text] += 1
        return text

    def printable(self, items: Iterable[Item]) -> list[Item]:
        """Those for which there is a headline."""

        def can_word(line: Line) -> bool:
            wordings = (each for group in line.sources for each in self._pool(group, line))
            return bool(line.plain) or any(fill(wording, line.facts) for wording in wordings)

        return [item for item in items if can_word(item.lines[0])]

    def _headline(self, line: Line) -> str:
        own = list(self._choices(line, headline=True)) or [("", capital(line.plain))]
        own.sort(key=lambda choice: len(choice[1]) > _HEADLINE_ROOM)
        wording, text = next(
            choice for choice in self._with_variations(own) if choice[1] not in self._headlines
        )
        self._uses[wording] += 1
        self._headlines.add(text)
        return text

    def _with_variations(self, own: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
        """A story's own headlines; once they are all spent, variations that cannot run out."""
        yield from own
        for _, text in own:
            yield from self._choices(subject("paper", headline=text).line("variation"))
        text = f"Week {self.week}: {own[0][1]}"
        while True:
            yield "", text
            text += ", again"

    def _pool(self, group: tuple[str, ...], line: Line) -> list[str]:
        return [w for story in group for w in self._phrases.get(story, {}).get(line.part, ())]

    def _choices(self, line: Line, headline: bool = False) -> Iterator[tuple[str, str]]:
        """Each wording that can be filled, with its text.

        Texts never printed come first, by how little their wording has been used, and then the
        others from the longest ago. So a sentence recurs only when its pool is spent.
        """
        for group in line.sources:
            pool = self.dice.shuffled(self._pool(group, line))
            filled = [(w, text) for w in pool if (text := fill(w, line.facts, headline))]
            if filled:
                return iter(sorted(filled, key=self._staleness))
        return iter(())

    def _staleness(self, choice: tuple[str, str]) -> tuple[int, int, bool]:
        wording, text = choice
        stands_alone = _FOLLOW_UP_FACTS.isdisjoint(facts_asked(wording))
        return self._last_printed.get(text, 0), self._uses[wording], stands_alone
