"""Writes docs/rules.md from the stock scenario: `make docs`."""

from itertools import groupby
from pathlib import Path

from conflict_tui.conflict2026.deal import with_veterans
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.conflict2026.text.reference import topics
from conflict_tui.core.document import Heading, as_markdown
from conflict_tui.core.search import plain_words

PAGE = Path(__file__).parents[2] / "docs" / "rules.md"
PREFACE = """# Rules reference

Every rule and figure of Conflict 2026's stock scenario. `make docs` writes this page from
`scenario/conflict-2026/`, so edit that and not this. `conflict rules TOPIC` prints any part of it.
Most figures are this project's own, not the rulebook's: [Sources](#sources) says which, and lists
our rulings.

"""


def markdown():
    blocks, links = [], []
    for section, pages in groupby(
        topics(with_veterans(load_scenario())), key=lambda topic: topic.section
    ):
        links.append(f"[{section}](#{'-'.join(plain_words(section))})")
        blocks.append(Heading(2, section))
        blocks += (block for page in pages for block in (Heading(3, page.title), *page.blocks))
    return f"{PREFACE}{' · '.join(links)}\n\n{as_markdown(blocks)}"


if __name__ == "__main__":
    PAGE.write_text(markdown(), encoding="utf-8", newline="\n")
