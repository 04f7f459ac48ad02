"""The rules reference, made from a scenario's own data."""

from itertools import chain

from attrs import evolve

from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.text.reference import entries
from conflict_tui.conflict2026.text.reference.guide import written_pages
from conflict_tui.core.document import Topic
from conflict_tui.core.search import plain_words

__all__ = ["Topic", "named", "search", "topics"]


def topics(scenario: Scenario) -> tuple[Topic, ...]:
    """In reading order. Where two things share an id, the later one's gains its section's name."""
    found: dict[str, Topic] = {}
    guide = written_pages(scenario, "guide.md", "How it works")
    sources = written_pages(scenario, "sources.md", "Sources")
    for topic in chain(entries.deal_topics(scenario), guide, entries.topics(scenario), sources):
        key = topic.id
        while key in found:
            key += "_" + "_".join(plain_words(topic.section))
        found[key] = evolve(topic, id=key)
    return tuple(found.values())


def named(among: tuple[Topic, ...], name: str) -> list[Topic]:
    """The topics that have this id or title; failing that, those that define this term."""
    wanted = plain_words(name)
    return [t for t in among if wanted in (plain_words(t.id), plain_words(t.title))] or [
        topic for topic in among if wanted in map(plain_words, topic.terms)
    ]


def search(scenario: Scenario, words: str) -> list[Topic]:
    """The topics that hold every word, best first."""
    among, wanted = topics(scenario), plain_words(words)
    exact = named(among, words)

    def rank(topic: Topic) -> tuple[bool, bool, bool, int]:
        title, terms = (" ".join(plain_words(t)) for t in (topic.title, " ".join(topic.terms)))
        return (
            topic not in exact,
            not all(word in title for word in wanted),
            not all(word in terms for word in wanted),
            -sum(map(texts[topic.id].count, wanted)),
        )

    texts = {
        t.id: " ".join(plain_words(" ".join((t.id, t.title, *t.terms, t.text)))) for t in among
    }
    return sorted((t for t in among if all(word in texts[t.id] for word in wanted)), key=rank)
