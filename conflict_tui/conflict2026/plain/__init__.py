"""Conflict 2026 as numbered prompts and sentences."""
