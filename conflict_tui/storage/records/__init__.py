"""The Service Record: finished games, their totals, and the tries of the daily game."""
