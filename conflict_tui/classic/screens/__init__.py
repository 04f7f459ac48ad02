"""The board game's screens, and its plain line mode."""
