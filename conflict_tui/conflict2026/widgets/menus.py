"""Lays out the planning lists: actions, targets, and the plan itself."""

from itertools import product

from conflict_tui.conflict2026.play.menus import Menu, Row
from conflict_tui.conflict2026.play.order_facts import chance_entry
from conflict_tui.conflict2026.play.plan_preview import PlanPreview
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.text.orders import is_populated, short_title, target_note
from conflict_tui.conflict2026.widgets.lines import line
from conflict_tui.conflict2026.widgets.sections import ink, phrase
from conflict_tui.ui.widgets.chooser import Choice

_ROW = 34
"""Columns in a small window."""


def choices(plan: PlanPreview, menu: Menu, action: str | None) -> list[Choice]:
    """`action` is the one whose targets these are."""
    found: list[Choice] = []
    for heading, rows in menu.items():
        first = rows[0].value if rows and action else None
        columns = "Damage Chance" if first in plan.scenario.sites else ""
        if first in plan.scenario.actors:
            heading, columns = "", "Influence Relations Chance"
        if rows and (heading or columns):
            fits = not found and len(heading + columns) <= _ROW + 2
            found.append(Choice(heading, heading, columns * fits, heading=True))
        for row in rows:
            target = row.value if action and isinstance(row.value, str) else None
            note = target_note(plan.scenario, plan.board, plan.side, Order(action or "", target))
            foils = "foil" * any(each.tone == "warning" and each.short for each in row.figures)
            grave = is_populated(plan.scenario, target)
            found.append(_choice(row, f"{heading} {note} {foils}", grave=grave))
    return found


def _choice(row: Row, keywords: str, *, grave: bool = False) -> Choice:
    """In the longest wordings that fit. The name gives way before any figure does."""
    parts = (*row.figures, row.name)
    wordings = list(product(*(each.short or (each.heading,) for each in parts)))
    words = next((w for w in wordings if len(" ".join(filter(None, w))) <= _ROW + 1), wordings[-1])
    *figures, name = ((w, ink(e.tone)) for w, e in zip(words, parts, strict=True))
    detail = line(" ").join(line(each) for each in figures if each[0])
    return Choice(
        row.value, line(name), detail, row.enabled, False, keywords, row.name.heading, grave
    )


def plan_rows(plan: PlanPreview) -> list[Choice]:
    rows = []
    for place, (order, chance) in enumerate(zip(plan.orders, plan.chances, strict=True)):
        title = f"{place + 1} {short_title(plan.scenario, plan.side, order)}"
        rows.append(Choice(place, title, phrase(chance_entry([chance] if chance else []))))
    return rows
