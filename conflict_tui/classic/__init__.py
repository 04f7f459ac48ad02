"""The 1940 board game: its rules, opponents, text, files and screens."""

from conflict_tui.games import CLASSIC, describe

LEVELS = describe(CLASSIC).levels
