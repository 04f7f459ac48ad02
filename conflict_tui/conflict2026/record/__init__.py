"""The Service Record of Conflict 2026."""
