"""The game in words: descriptions, the log, speeches, the debrief and the reference."""
