"""Makes the game behave on every terminal: its colours, characters, keys and failures."""
