"""The career's sections of the Service Record page."""

import textwrap

from rich.text import Text

from conflict_tui.conflict2026 import HANDICAPS
from conflict_tui.conflict2026.career.challenges import challenges
from conflict_tui.conflict2026.career.progress import CAREER_LEVELS, PATHS, Career
from conflict_tui.ui.look import colours
from conflict_tui.ui.record_page import Lines, figures_line, fitted, muted
from conflict_tui.ui.widgets.meter import meter


def rank_lines(career: Career, width: int) -> Lines:
    palette, merit = colours(), career.merit
    yield figures_line(career.rank, width, f"{merit:,} merit")
    if career.next_rank:
        needed, rank = career.next_rank
        yield meter(merit, width, palette.accent, most=needed)
        yield muted(fitted(f"{rank} at {needed:,}", width))
    for challenge in challenges(career)[:1]:
        yield from map(Text, textwrap.wrap(f"Next: {challenge.words}", width))


def checklist_lines(career: Career, width: int) -> Lines:
    palette, won = colours(), career.checklist
    marks = {True: ("✓", palette.good), False: ("a", palette.info), None: ("·", palette.faint)}
    room = width - 3 * len(CAREER_LEVELS)
    yield muted(" " * room + "".join(f"{level[:2].title():>3}" for level in CAREER_LEVELS))
    for path, (side, name) in PATHS.items():
        label = fitted(name, room)
        label.stylize(palette.side(side))
        cells = (Text.assemble("  ", marks[won.get((path, each))]) for each in CAREER_LEVELS)
        yield Text.assemble(label, *cells)
    beaten = (career.handicap_beaten(level) or "·" for level in CAREER_LEVELS)
    yield figures_line(f"Handicap won, of {HANDICAPS}", width, *beaten, each=3)
    if False in won.values():
        yield muted("a: won only with the advisor")
