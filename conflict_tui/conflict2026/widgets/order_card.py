"""The card of the order under the cursor."""

from conflict_tui.conflict2026.play.order_facts import OrderCard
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
from conflict_tui.conflict2026.widgets.sections import ink, phrase

_TONES = {
    "Foils": "warning", "Could be foiled": "warning", "Price": "bad", "Request": "info",
    "Damage": "accent", "Grows with": "info", "On success": "good", "Gives": "good",
    "Sets up": "info", "On failure": "warning", "Political cost": "bad",
}  # fmt: skip


def card_lines(card: OrderCard, width: int, height: int) -> Lines:
    """Facts stand in a table if that fits, and else run on. The summary is the first to go."""
    muted, top = ink("muted"), wrapped_items(map(phrase, card.warnings), width, "  ")
    if card.chances:
        why = keycap("i", "Why") if len(card.chances) == 1 else ""
        top.append(justified(phrase(card.chance), why, width))
    facts = [(f.label, (f.text, ink(_TONES.get(f.label, "")))) for f in card.facts]
    margin = max((len(label) for label, _ in facts), default=0) + 1
    table = [
        row
        for label, figures in facts
        for row in labelled((label, muted), wrapped(figures, width - margin), margin)
    ]
    if len(top) + len(table) > height or margin > width // 2:
        table = wrapped_items((line((f"{label} ", muted), words) for label, words in facts), width)
    about = wrapped((card.summary, f"italic {muted}"), width) if card.summary else []
    return stacked([about if len(about + top + table) <= height else [], top, table], height)
