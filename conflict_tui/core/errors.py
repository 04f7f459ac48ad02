"""Errors whose text is written for the player."""


class ConflictError(Exception):
    """Bad input of any kind. The message names the cause and can be shown as it is."""


class IllegalDecision(ConflictError):
    """A decision that the rules do not allow now. The game is as it was."""
