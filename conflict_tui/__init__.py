"""Conflict 2026 and the Conflict board game, for the terminal."""

__version__ = "2.0.0"
