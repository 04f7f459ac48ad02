"""Scenarios, saves, the Service Record and settings: the only file access."""
