"""The lobby and shared matches as sentences and numbered prompts."""
