"""Step 9: the crisis roll."""

from textual.app import ComposeResult

from conflict_tui.conflict2026.newspaper.paper import crisis_story
from conflict_tui.conflict2026.rules.crisis import escalation_risk
from conflict_tui.conflict2026.rules.events import ActionResolved, CrisisRolled, WeekEnded
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.screens.step_screen import StepScreen
from conflict_tui.conflict2026.text.changes import notable
from conflict_tui.conflict2026.widgets.lines import (
    Lines,
    aired,
    apart,
    centred,
    centred_block,
    flowed,
    in_the_middle,
    line,
    rule,
)
from conflict_tui.conflict2026.widgets.marks import change_chip, heat, side_name
from conflict_tui.conflict2026.widgets.panel import Panel
from conflict_tui.ui.look import colours
from conflict_tui.ui.widgets.charts import area_chart, week_axis
from conflict_tui.ui.widgets.meter import meter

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
        yield self.track(Panel(self._odds, title="Chance of a crisis", classes="sidebar"))

    def _outcome(self, width: int, height: int) -> Lines:
        context, palette = self.context, colours()
        roll = context.own_event(CrisisRolled)
        if roll.crisis is None or roll.side is None or roll.grade is None:
            calm = [
                centred(("No crisis this week", f"bold {palette.good}"), width),
                centred((f"The chance was {roll.chance}%.", palette.muted), width),
            ]
            return in_the_middle(aired([calm, self._chart(width, height - 3)], height), height)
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
        losses = flowed([change_chip(context, change) for change in notable(roll.changes)], measure)
        blocks.append([centred(row, measure) for row in losses])
        margin = " " * ((width - measure) // 2)
        return in_the_middle([line(margin, row) for row in aired(blocks, height)], height)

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

    def _odds(self, width: int, height: int) -> Lines:
        context, palette, rules = self.context, colours(), self.context.scenario.rules
        roll = context.own_event(CrisisRolled)
        results = [event for event in context.week_events if isinstance(event, ActionResolved)]
        escalation = context.page.before.escalation
        parts = [
            (line("Any week"), rules.crisis_base),
            (line(f"Escalation at {escalation}"), escalation_risk(context.scenario, escalation)),
            *(
                (line(side_name(context, side), " and allies"), risk)
                for side in SIDES
                for risk in [sum(result.risk for result in results if result.side == side)]
            ),
        ]
        rows = [apart(name, f"+{points}", width) for name, points in parts]
        if over := sum(points for _, points in parts) - roll.chance:
            cap = (f"Over the {rules.max_crisis}% cap", palette.muted)
            rows.append(apart(cap, (f"−{over}", palette.muted), width))
        bar = meter(roll.chance, width - 4, palette.warning, most=rules.max_crisis)
        total = [rule("", width), apart(bar, (f"{roll.chance}%", f"bold {palette.warning}"), width)]
        return in_the_middle(rows + total, height)
