"""What is written of a game: its save, its record, its chronicle and the log of its events."""
