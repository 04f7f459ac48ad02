"""Conflict 2026: its rules, opponents, text, files and screens."""
