"""The board game's opponents and its advisor."""
