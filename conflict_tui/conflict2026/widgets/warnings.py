"""What must not be missed this week, a line each, and the pages that say more."""

from collections.abc import Iterable, Iterator

from rich.text import Text

from conflict_tui.conflict2026.play.briefing import Section
from conflict_tui.conflict2026.play.context import StepContext
from conflict_tui.conflict2026.rules.state import Asked
from conflict_tui.conflict2026.rules.steps import Step
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES
from conflict_tui.conflict2026.rules.victory import progress_now
from conflict_tui.conflict2026.text import outlook as words
from conflict_tui.conflict2026.text.wording import listed
from conflict_tui.conflict2026.widgets.lines import (
    Lines,
    aired,
    apart,
    fitted,
    labelled,
    line,
    rule,
    wrapped,
)
from conflict_tui.conflict2026.widgets.marks import keycap
from conflict_tui.ui.look import colours

_FAR_FROM_VICTORY = 0.6
"""Short of this share of a path, finishing it in one week takes a run of luck."""


def warning_lines(context: StepContext, width: int, heeds: bool | None = None) -> Lines:
    """`heeds` is whether the plan in the making heeds the player's request."""
    board, lines = context.board, [*_could_win(context, width), *_launches(context, width)]
    offering = [side for side in SIDES if board.nations[side].offers_ceasefire]
    if len(offering) == 1:
        offer = words.ceasefire_offer(context.scenario, offering[0], context.you)
        lines.append(fitted((f"⚑ {offer}", colours().info), width))
    if board.request and context.before_the_plans:
        lines.append(_request(context, board.request, heeds, width))
    deal = context.scenario.deal
    if deal and board.week == 1 and context.page.step in (Step.NEWS, Step.BID):
        names = " · ".join(card.name for card in deal.circumstances.values())
        lines.append(apart((f"◆ {names}", colours().info), keycap("d", "The deal"), width))
    return lines


def section_lines(sections: Iterable[Section], width: int, height: int) -> Lines:
    palette, blocks = colours(), []
    for title, entries in sections:
        blocks.append([rule(title, width)])
        for heading, details, urgent in entries:
            ink = f"bold {palette.warning}" if urgent else "bold" if details else ""
            blocks[-1] += wrapped((heading, ink), width, 2)
            for detail in details:
                style = palette.info if detail.startswith(" ") else palette.muted
                blocks[-1] += labelled("", wrapped((detail, style), width - 2, 4), 2)
    return aired(blocks, height)


def _could_win(context: StepContext, width: int) -> Iterator[Text]:
    palette, scenario, name = colours(), context.scenario, context.scenario.name_of
    for side, keys in context.outlook.could_win.items():
        far = all(progress_now(scenario, context.board, key) < _FAR_FROM_VICTORY for key in keys)
        how, style = (", at a stretch", palette.warning) if far else ("", f"reverse {palette.bad}")
        warning = f" ⚠ {name(side)} could win this week{how}: {listed(map(name, keys), 'or')}"
        yield fitted((warning.ljust(width), f"bold {style}"), width)


def _launches(context: StepContext, width: int) -> Iterator[Text]:
    """Each opponent's nearest. The Threats page has the rest."""
    palette = colours()
    for side in (ENEMY[context.you],) if context.you else SIDES:
        if threats := context.outlook.threats_by(side):
            launch, more = threats[0].launch, len(threats) - 1
            warning = words.launch_warning(context.scenario, launch, context.you)
            sign, ink = (
                ("▲", f"bold {palette.warning}") if launch.this_week else ("△", palette.text)
            )
            yield apart(
                (f"{sign} {warning}", ink), keycap("f", f"+{more}" if more else "More"), width
            )


def _request(context: StepContext, asked: Asked, heeds: bool | None, width: int) -> Text:
    palette, scenario = colours(), context.scenario
    ink = palette.info if asked.side == context.you else palette.muted
    headline = line((f"◆ {words.request_headline(scenario, asked, context.you)}", ink))
    if heeds is None:
        return apart(headline, keycap("f", "More"), width)
    verdict, tone = ("✓ Heeded", palette.good) if heeds else ("✗ Refused", palette.warning)
    outcome = words.request_outcome(scenario, asked, heeded=heeds, brief=True)
    told = line((f"{verdict}: {outcome}", tone))
    told.truncate(max(width - headline.cell_len - 2, width // 2), overflow="ellipsis")
    return apart(headline, told, width)
