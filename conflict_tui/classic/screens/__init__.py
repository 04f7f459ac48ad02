"""The board game's screens."""
