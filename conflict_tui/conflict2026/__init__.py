"""Conflict 2026: its rules, opponents, text, files and screens."""

from conflict_tui.games import CONFLICT_2026, describe

LEVELS = describe(CONFLICT_2026).levels
HANDICAPS = 10
"""How many the career has."""
