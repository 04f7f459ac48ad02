"""The news feed, set like a newspaper."""

from collections.abc import Sequence

from rich.text import Text
from textual.binding import Binding

from conflict_tui.conflict2026.newspaper.paper import Edition, Story, edition, front_page
from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.rules.events import WeekEnded
from conflict_tui.conflict2026.rules.steps import Step
from conflict_tui.conflict2026.rules.tables import MAX_INDEX, SIDES
from conflict_tui.conflict2026.widgets.lines import (
    Lines,
    beside,
    centred,
    centred_block,
    fitted,
    justified,
    line,
    padded,
    stacked,
    wrapped,
)
from conflict_tui.conflict2026.widgets.panel import Panel
from conflict_tui.ui.look.palettes import LIGHT

# Newsprint is pale in every theme, so it takes the light theme's inks.
_INK = LIGHT
_GUTTER = " │ "
_NARROWEST_COLUMN = 34
_TALL = 28
_BARS = "▁▂▃▄▅▆▇"


class Newspaper(Panel):
    """Opens on the latest issue. After the last week, that is the ending's front page."""

    BINDINGS = [
        Binding("left,h", "browse(-1)", "Earlier issue", key_display="←"),
        Binding("right,l", "browse(1)", "Later issue", key_display="→"),
    ]

    def __init__(self, context: StepContext) -> None:
        super().__init__(self._page, foot=self._weather, focusable=True)
        self.context = context
        self._issue = self._latest

    def open(self, context: StepContext) -> None:
        self.context = context
        self._issue = self._latest
        self.rewind()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action != "browse":
            return True
        return self._issue > 1 if parameters == (-1,) else self._issue < self._latest

    def action_browse(self, step: int) -> None:
        self._issue += step
        self.rewind()
        self.refresh_bindings()

    @property
    def _latest(self) -> int:
        return self.context.board.week + (self.context.page.step is Step.GAME_OVER)

    @property
    def _edition(self) -> Edition:
        context = self.context
        if self._issue > context.board.week:
            return front_page(context.scenario, context.events)
        # The first paper is already out during the speech, which comes before its events.
        events = context.snapshot.events if context.page.step is Step.SPEECH else context.events
        return edition(context.scenario, events, self._issue)

    def _page(self, width: int, height: int) -> Lines:
        paper, tall = self._edition, height >= _TALL
        lead, *rest = paper.stories
        top, divider = self._masthead(paper, width, tall), [line(("─" * width, _INK.faint))]
        blocks = [top, *_lead(lead, width), *([divider, _columns(rest, width)] if rest else [])]
        used = sum(map(len, blocks))
        if used > height:
            bar = self._masthead(paper, width, tall=False)[0]
            bar.stylize("underline")
            first = [row for block in _lead(lead, width) for row in block]
            return stacked([[bar, *first], *(_run_in(story, width) for story in rest)], height)
        figures = self._figures(width)
        return stacked([*blocks, figures] if used + len(figures) <= height else blocks, height)

    def _figures(self, width: int) -> Lines:
        """Each index week by week, up to this issue."""
        scenario = self.context.scenario
        weeks = [end.indexes for end in self.context.history(WeekEnded) if end.week < self._issue]
        if not weeks:
            return []
        half = (width - 24) // 2
        heads = (
            padded((scenario.name_of(side), f"bold {_INK.side(side)}"), half) for side in SIDES
        )
        lines = [
            line(("─" * width, _INK.faint)),
            line(fitted(("The war in figures", "bold"), 24), *heads),
        ]
        for index, term in scenario.indexes.items():
            row = padded((term.name, _INK.muted), 24)
            for side in SIDES:
                start = scenario.sides[side].indexes.get(index, 0)
                values = [start, *(week[side][index] for week in weeks)]
                row += fitted(_trend(values, half - 5, _INK.side(side)) if start else "", half)
            lines.append(row)
        return lines

    def _masthead(self, paper: Edition, width: int, tall: bool) -> Lines:
        name = paper.masthead.upper()
        if 2 * len(name) <= width - (0 if tall else 26):
            name = " ".join(name)
        final = self._issue > self.context.board.week
        date = "Final edition" if final else f"No. {self._issue}"
        back = "Back issue" if self._issue < self._latest else "" if final else "This week"
        double = line(("═" * width, _INK.text))
        if tall:
            dateline = justified((date, _INK.muted), (back, _INK.muted), width)
            return [Text(), centred((name, "bold"), width), dateline, double]
        title = line((date, _INK.muted), centred((name, "bold"), width)[len(date) :])
        return [justified(title, (back, _INK.muted), width), double]

    def _weather(self, width: int) -> Lines:
        if not (weather := self._edition.weather):
            return []
        forecast = line((" Weather ", "bold reverse"), " ", (weather, f"italic {_INK.muted}"))
        return wrapped(forecast, width)


def _lead(story: Story, width: int) -> list[Lines]:
    headline = centred_block((story.headline.upper(), "bold"), width)
    measure = min(width, 76)
    margin = " " * ((width - measure) // 2)
    paragraphs = [wrapped(words, measure) for words in story.body.split("\n\n") if words]
    return [headline, *([line(margin, row) for row in rows] for rows in paragraphs)]


def _report(story: Story, width: int) -> Lines:
    mark = ("▪ ", _INK.side(story.side))
    if story.minor:
        return wrapped(line(mark, (story.body or story.headline, _INK.muted)), width, 2)
    headline = wrapped(line(mark, (story.headline, "bold")), width, 2)
    return headline + (wrapped(story.body, width) if story.body else [])


def _run_in(story: Story, width: int) -> Lines:
    """For a page too small for columns: the headline starts the report's first line."""
    if story.minor or not story.body:
        return _report(story, width)
    mark = ("▪ ", _INK.side(story.side))
    return wrapped(line(mark, (story.headline, "bold"), " – ", story.body), width, 2)


def _trend(values: list[int], width: int, ink: str) -> Text:
    """The latest value, and a line of bars for the weeks that fit."""
    latest = values[-width:]
    bars = "".join(
        _BARS[value * (len(_BARS) - 1) // MAX_INDEX] * min(width // len(latest), 3)
        for value in latest
    )
    return line((f"{values[-1]:>3} ", "bold"), (bars, ink))


def _columns(stories: Sequence[Story], width: int) -> Lines:
    """Whole stories in reading order, in columns as even as they allow."""
    count = max(1, min(len(stories), (width + len(_GUTTER)) // (_NARROWEST_COLUMN + len(_GUTTER))))
    measure = (width - len(_GUTTER) * (count - 1)) // count
    reports = [_report(story, measure) for story in stories]
    depth = max(map(len, reports), default=0)
    while len(columns := _packed(reports, depth)) > count:
        depth += 1
    return beside(columns, measure, (_GUTTER, _INK.faint))


def _packed(reports: list[Lines], depth: int) -> list[Lines]:
    columns: list[Lines] = []
    for report in reports:
        if columns and len(columns[-1]) + 1 + len(report) <= depth:
            columns[-1] += [Text(), *report]
        else:
            columns.append(list(report))
    return columns
