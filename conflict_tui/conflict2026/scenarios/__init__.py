"""Loads and checks scenarios, the cards that change them, and the map."""
