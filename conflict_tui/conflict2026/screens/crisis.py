"""Step 9: the crisis roll."""

from textual.app import ComposeResult

from conflict_tui.conflict2026.newspaper.paper import crisis_story
from conflict_tui.conflict2026.play.results import crisis_odds, in_brief
from conflict_tui.conflict2026.play.sections import Section
from conflict_tui.conflict2026.rules.events import CrisisRolled, WeekEnded
from conflict_tui.conflict2026.screens.step_screen import StepScreen
from conflict_tui.conflict2026.widgets.lines import (
    Lines,
    centred,
    centred_block,
    in_the_middle,
    line,
    rule,
    stacked,
    wrapped_items,
)
from conflict_tui.conflict2026.widgets.marks import heat, side_name
from conflict_tui.conflict2026.widgets.panel import Panel
from conflict_tui.conflict2026.widgets.sections import phrase
from conflict_tui.ui.look import colours
from conflict_tui.ui.widgets.charts import area_chart, week_axis

_FEWEST_WEEKS = 12
_MEASURE = 72


class CrisisScreen(StepScreen):
    HELP = """
        Once a week a crisis may break. Its chance grows with escalation and with the risky
        actions of both sides and their allies, up to a limit.

        It tends to fall on the side that ran more risk, and to fit what that side did: strikes
        bring civilian harm or exposed shipments, covert work brings leaks and blowback, and
        pressure brings protest. The loss is immediate, and only your own actions can mend it.
    """

    def compose_content(self) -> ComposeResult:
        yield self.track(Panel(self._outcome, title="The roll"))
        yield self.page("The odds", lambda context: [Section("", crisis_odds(context))], "sidebar")

    def _outcome(self, width: int, height: int) -> Lines:
        context, palette = self.context, colours()
        roll = context.own_event(CrisisRolled)
        if roll.crisis is None or roll.side is None or roll.grade is None:
            calm = [
                centred(("No crisis this week", f"bold {palette.good}"), width),
                centred((f"The chance was {roll.chance}%.", palette.muted), width),
            ]
            return in_the_middle(stacked([calm, self._chart(width, height - 3)], height), height)
        scenario, measure = context.scenario, min(width, _MEASURE)
        grade = scenario.rules.crisis_grades[roll.grade].name
        banner = f"  ⚠ {scenario.crises[roll.crisis].name.upper()}  "
        blocks = [
            [
                centred((banner, f"bold reverse {palette.bad}"), measure),
                centred(line(f"A {grade} crisis for ", side_name(context, roll.side)), measure),
            ]
        ]
        if story := crisis_story(scenario, context.events, roll.week):
            blocks.append(centred_block((story.body, palette.muted), measure))
        losses = wrapped_items(
            [phrase(context, each) for each in in_brief(context, roll).facts], measure
        )
        blocks.append([centred(row, measure) for row in losses])
        margin = " " * ((width - measure) // 2)
        return in_the_middle([line(margin, row) for row in stacked(blocks, height)], height)

    def _chart(self, width: int, height: int) -> Lines:
        """Escalation at the end of each week, the latest last."""
        board, rules = self.context.board, self.context.scenario.rules
        span, rows = min(width - 2, _MEASURE), min(height - 2, 7)
        weeks = [*(end.escalation for end in self.context.history(WeekEnded)), board.escalation]
        shares = [value / rules.max_escalation for value in weeks]
        shares += [0] * (_FEWEST_WEEKS - len(weeks))
        lines = [
            rule("Escalation by week", span, f"{board.escalation} of {rules.max_escalation}"),
            *area_chart(shares, span, rows, heat(shares[len(weeks) - 1]), len(weeks)),
            week_axis(span, len(shares), len(weeks)),
        ]
        return [centred(row, width) for row in lines] if rows > 1 else []
