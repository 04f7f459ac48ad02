"""The Service Record of the board game."""
