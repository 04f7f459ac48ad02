"""The 1940 board game: its rules, opponents, text, files and screens."""
