"""The rules of the board game, as pure functions of frozen state."""
