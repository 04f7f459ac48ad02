"""The reference as a whole: its contents, and the answer to a query."""

from collections.abc import Iterable
from difflib import get_close_matches
from itertools import groupby

from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.text.reference import Topic, named, search, topics
from conflict_tui.conflict2026.text.wording import listed
from conflict_tui.core.document import Block, Heading, as_markdown, as_text
from conflict_tui.core.errors import ConflictError
from conflict_tui.core.search import plain_words

_MOST_SUGGESTED = 8


def contents(scenario: Scenario) -> str:
    sections = groupby(topics(scenario), key=lambda topic: topic.section)
    return as_text(f"{name}: {', '.join(t.title for t in pages)}." for name, pages in sections)


def as_pages(pages: Iterable[Topic]) -> str:
    return as_text(b for t in pages for b in (f"{t.title} ({t.section})", *t.blocks))


def as_manual(scenario: Scenario) -> str:
    """All of it as one page of Markdown."""
    blocks, links = list[Block](), []
    for section, pages in groupby(topics(scenario), key=lambda topic: topic.section):
        links.append(f"[{section}](#{'-'.join(plain_words(section))})")
        blocks.append(Heading(2, section))
        blocks += (block for page in pages for block in (Heading(3, page.title), *page.blocks))
    return (
        f"# Rules reference\n\nEvery rule and figure of {scenario.name}. This page is written from"
        " the scenario's files by `conflict rules --markdown`, so edit those and not this."
        " [Sources](#sources) says which figures are the rulebook's.\n\n"
        f"{' · '.join(links)}\n\n{as_markdown(blocks)}"
    )


def answer(scenario: Scenario, query: str) -> str:
    """The pages that a query names, else the best that mention it. Raises ConflictError."""
    among = topics(scenario)
    if exact := named(among, query):
        return as_pages(exact)
    found = search(scenario, query) if plain_words(query) else []
    if not found:
        known = {" ".join(plain_words(n)): n for t in among for n in (*t.terms, t.id, t.title)}
        near = get_close_matches(" ".join(plain_words(query[:100])), known, n=1, cutoff=0.65)
        advice = f'Did you mean "{known[near[0]]}"?' if near else "With no topic, all are listed."
        raise ConflictError(f"Nothing in the rules is about {query[:60]!r}. {advice}")
    others = listed(dict.fromkeys(topic.title for topic in found[1 : _MOST_SUGGESTED + 1]))
    return as_pages(found[:1]) + (f"\n{as_text([f'See also {others}.'])}" if others else "")
