"""Positions in which veterans sit in a council."""

from conflict_tui.conflict2026.deal import with_veterans
from conflict_tui.conflict2026.rules.tables import SIDES
from tests.tools.positions import stock


def with_council():
    return with_veterans(stock())


def council(side, *seated):
    """The changes to a Position that give one side these veterans, and the other none."""
    return {
        f"{each}.specialists.{key}": int(each == side and key in seated)
        for each in SIDES
        for key in with_council().veterans
    }
