"""Scores, the career, handicaps and the daily game."""
