"""Calls a player who is looking elsewhere. Screens and plain mode share this."""

from conflict_tui.core.control_characters import strip_controls


def alert_codes(news: str, before: str = "") -> str:
    """Rings, and titles the window with `news` in place of `before`. No news restores the title."""
    # The title is emptied first, for the terminals that keep no stack of titles.
    restore = before and "\x1b]2;\x1b\\\x1b[23;2t"
    return restore + (news and f"\x1b[22;2t\x1b]2;{strip_controls(news)} - Conflict\x1b\\\a")
