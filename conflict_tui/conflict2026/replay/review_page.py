"""The replay's page for the review: the chart, the findings, and the one under the cursor."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.message import Message

from conflict_tui.conflict2026.replay import chance_chart
from conflict_tui.conflict2026.review import run, words
from conflict_tui.conflict2026.review.results import Mistake, Review, WeekReview
from conflict_tui.conflict2026.text.debrief import result_line
from conflict_tui.conflict2026.text.wording import possessive, signed
from conflict_tui.conflict2026.widgets.lines import Lines, beside, fitted, line, stacked, wrapped
from conflict_tui.conflict2026.widgets.marks import keycap
from conflict_tui.conflict2026.widgets.panel import Panel
from conflict_tui.core.errors import ConflictError
from conflict_tui.match.transcript import AnyTranscript
from conflict_tui.ui.game_app import GameApp
from conflict_tui.ui.look import colours
from conflict_tui.ui.widgets.charts import meter
from conflict_tui.ui.widgets.chooser import Choice, Chooser

_SUMMARY = "summary"
_TWO_COLUMNS = 84


class ReviewPage(Vertical):
    class Finished(Message):
        pass

    @dataclass
    class WeekChosen(Message):
        week: int

    def __init__(self, transcript: AnyTranscript, sides: tuple[str, ...]) -> None:
        """The figures are the first of `sides`, whose decisions are the ones judged."""
        super().__init__()
        self._transcript, self._scenario, self._sides = transcript, transcript.setup, sides
        self._weeks, self._week = len(list(run.finished_weeks(transcript))), 1
        self._begun, self._trouble = False, ""
        self.review = Review()
        self.findings = Chooser(
            filterable=False, click_picks=False, title="Review", empty="", classes="panel"
        )
        self.detail = Panel(self._detail_lines, title="Reviewing", id="finding")
        self._chart = Panel(self._chart_lines, id="chances")

    @property
    def mistake(self) -> Mistake | None:
        """The one under the cursor, or else the costliest."""
        chosen = self.findings.value
        return chosen if isinstance(chosen, Mistake) else next(iter(self.review.mistakes), None)

    def compose(self) -> ComposeResult:
        yield self._chart
        yield Horizontal(self.findings, self.detail)

    def begin(self) -> None:
        """Starts the work, once. Leaving the screen cancels it."""
        if not self._begun:
            self._begun = True
            self.run_worker(self._work())

    def show(self, week: int) -> None:
        self._week = week
        self._chart.redraw()

    def on_chooser_highlighted(self, message: Chooser.Highlighted) -> None:
        finding = self.findings.value
        if isinstance(finding, Mistake):
            whose = possessive(self._scenario.name_of(finding.side))
            self.detail.entitle(f"Week {finding.week}: {whose} {words.phase_name(finding)}")
        else:
            self.detail.entitle("The game" if finding == _SUMMARY else f"Week {finding.week}")
        keys = line(keycap("pagedown", "More"), "  ", keycap("t", "Try again from here"))
        self.detail.border_subtitle = keys if isinstance(finding, Mistake) else ""
        self.detail.rewind()
        if finding != _SUMMARY:
            self.post_message(self.WeekChosen(finding.week))

    def on_click(self, event: events.Click) -> None:
        if event.widget is self._chart and (at := event.get_content_offset(self._chart)):
            weeks, pitch = self._in_sight(self._chart.size.width - 1)
            if (week := weeks.start + (at.x - chance_chart.MARGIN) // pitch) in weeks:
                self.post_message(self.WeekChosen(week))

    async def _work(self) -> None:
        try:
            run.check_reviewable(self._transcript)
            cast(GameApp, self.app).profile.note_review(self._transcript)
            async for review in run.reviewing(self._transcript, self._sides):
                self.review = review
                self._chart.redraw()
                self.detail.redraw()
        except ConflictError as error:
            self._trouble = str(error)
            self.detail.entitle("No review")
            self.detail.redraw()
            return
        self.findings.set_choices(self._choices())
        self.post_message(self.Finished())

    def _choices(self) -> Iterator[Choice]:
        palette, review = colours(), self.review
        yield Choice(_SUMMARY, "The game")
        if review.mistakes:
            yield Choice(None, " Costliest decisions", heading=True)
        for each in review.mistakes:
            week = (f"Week {each.week:<2} ", palette.side(each.side))
            cost = line((signed(-words.cost_points(each)), f"bold {palette.bad}"))
            yield Choice(each, line(week, words.phase_name(each)), cost)
        if turns := words.turning_points(review):
            yield Choice(None, " Turning points", heading=True)
        for turn in turns:
            cause, gain = words.turning_cause(turn, self._sides[0])
            week = (f"Week {turn.week:<2} ", palette.side(turn.gainer))
            yield Choice(turn, line(week, cause), line((signed(gain), week[1])))

    def _in_sight(self, width: int) -> tuple[range, int]:
        return chance_chart.weeks_in_sight(self._weeks, self._week, width)

    def _chart_lines(self, width: int, height: int) -> Lines:
        about = self._scenario, self.review, self._sides[0]
        return [
            chance_chart.chart_title(*about, self._week, width),
            *chance_chart.chart_lines(*about, *self._in_sight(width), self._week, height),
        ]

    def _detail_lines(self, width: int, height: int) -> Lines:
        finding, palette = self.findings.value, colours()
        if isinstance(finding, Mistake):
            return self._mistake_lines(finding, width, height)
        if isinstance(finding, WeekReview):
            story = wrapped(words.turning_words(self._scenario, finding), width)
            return [*story, line(), keycap("enter", "shows that week's plans")]
        if self._trouble:
            return wrapped((self._trouble, palette.warning), width)
        if finding is None:
            done, reviewed = self.review.done, len(self.review.weeks)
            doing = f"Week {reviewed + 1} of {self._weeks}"
            return [
                line(doing if reviewed < self._weeks else "The costliest decisions, once more"),
                line(meter(done, width - 5, palette.accent, most=1), f"{done:>5.0%}"),
                *wrapped((run.WAITING if self.review.waiting else " ", palette.warning), width),
                keycap("esc", "cancels"),
            ]
        return stacked([wrapped(each, width) for each in self._summary()], height)

    def _summary(self) -> Iterator[str | tuple[str, str]]:
        review = self.review
        yield result_line(self._scenario, self._transcript.events), "bold"
        yield words.luck_words(self._scenario, review, self._sides[0])
        yield from words.doctrine_words(self._transcript)
        if not review.mistakes:
            yield words.NO_MISTAKES
        elif self._transcript.advised:
            yield words.ADVISED, colours().muted
        if review.is_rough:
            yield words.ROUGH, colours().warning

    def _mistake_lines(self, mistake: Mistake, width: int, height: int) -> Lines:
        """What the two decisions share is dimmed. A narrow window shows the better one first."""
        palette, (old, new) = colours(), words.chances_of(mistake)
        played, better = words.both_decisions(self._scenario, mistake)
        shared = set(played) & set(better)
        if sorted(played) == sorted(better):  # Only the order differs.
            shared = {one for one, other in zip(played, better, strict=True) if one == other}
        column_width = width // 2 - 1 if width >= _TWO_COLUMNS else width

        def column(title: str, ink: str, parts: list[str]) -> Lines:
            rows = [(f"  {each}", palette.muted if each in shared else ink) for each in parts]
            return [fitted(row, column_width) for row in [(title, f"bold {ink}"), *rows]]

        good = column(f"✓ Better: {new}% to win, up from {old}%", palette.good, better)
        bad = column(f"✗ Played: {old}% to win", palette.bad, played)
        reason = wrapped(mistake.reason, width)
        if width >= _TWO_COLUMNS:
            return stacked([beside([bad, good], column_width), reason], height)
        return stacked([good, reason, bad], height)
