"""The screens outside a game, and the base of all screens."""
