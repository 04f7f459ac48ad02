"""The board game as numbered prompts and sentences."""
