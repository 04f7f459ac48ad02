"""The screens of a game of Conflict 2026."""
