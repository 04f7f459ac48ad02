"""Saved games: writing one after each change, listing them, and opening one again."""
