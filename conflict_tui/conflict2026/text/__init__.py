"""The game as text: descriptions, the log, speeches, the debrief and the reference."""
