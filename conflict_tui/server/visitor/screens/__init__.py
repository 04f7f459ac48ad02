"""The lobby and its dialogs."""
