"""The card of the order under the cursor, and the totals of the plan."""

from conflict_tui.conflict2026.play.order_facts import (
    OrderCard,
    chance_entry,
    plan_damage,
    plan_risks,
)
from conflict_tui.conflict2026.play.plan_preview import PlanPreview
from conflict_tui.conflict2026.widgets.lines import (
    Lines,
    justified,
    labelled,
    line,
    stacked,
    wrapped,
    wrapped_items,
)
from conflict_tui.conflict2026.widgets.marks import keycap
from conflict_tui.conflict2026.widgets.sections import ink, phrase, section_lines
from conflict_tui.ui.look import colours

_TONES = {
    "Foils": "warning", "Could be foiled": "warning", "Price": "bad", "Request": "info",
    "Damage": "accent", "Grows with": "info", "On success": "good", "Gives": "good",
    "Sets up": "info", "On failure": "warning", "Political cost": "bad",
}  # fmt: skip


def card_lines(plan: PlanPreview, card: OrderCard, width: int, height: int) -> Lines:
    """Facts stand in a table if that fits, and else run on. The summary is the first to go."""
    context, muted = plan.context, colours().muted
    chance = (card.chance, f"bold {ink(context, chance_entry(card.chances).tone)}")
    top = wrapped_items([phrase(context, each) for each in card.warnings], width, "  ")
    if card.chances or not context.local.spare:
        top.append(justified(chance, keycap("i", "Why") if len(card.chances) == 1 else "", width))
    facts = [(f.label, (f.text, ink(context, _TONES.get(f.label, "")))) for f in card.facts]
    margin = max((len(label) for label, _ in facts), default=0) + 1
    table = [
        row
        for label, figures in facts
        for row in labelled((label, muted), wrapped(figures, width - margin), margin)
    ]
    if len(top) + len(table) > height or margin > width // 2:
        table = wrapped_items(
            [line((f"{label} ", muted), figures) for label, figures in facts], width
        )
    about = wrapped((card.summary, f"italic {muted}"), width)
    return stacked([about if len(about + top + table) <= height else [], top, table], height)


def risk_lines(plan: PlanPreview, width: int) -> Lines:
    return wrapped_items([phrase(plan.context, each) for each in plan_risks(plan)], width)


def total_lines(plan: PlanPreview, width: int, height: int) -> Lines:
    damage = section_lines(plan.context, [plan_damage(plan)], width, height)
    return stacked([risk_lines(plan, width), damage], height)


def closed_lines(plan: PlanPreview, width: int, height: int, *, with_totals: bool) -> Lines:
    """In place of the menu, once nothing more can be added. A small window has the totals here."""
    full = len(plan.orders) >= plan.scenario.rules.max_actions or not plan.points
    verdict = "The plan is full." if full else "Nothing more can be afforded."
    heading = wrapped_items([line((verdict, "bold")), keycap("n", "submits it")], width)
    return stacked([heading, total_lines(plan, width, height - 3) if with_totals else []], height)
