"""The rules of Conflict 2026, as pure functions of frozen state."""
