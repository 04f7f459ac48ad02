"""Small turns of phrase that do not depend on the game."""

from collections.abc import Iterable


def listed(words: Iterable[str], joint: str = "and") -> str:
    """As in a sentence: "Qatar, Oman and the United Nations"."""
    *first, last = [*words] or [""]
    return f"{', '.join(first)} {joint} {last}" if first else last


def counted(amount: int, noun: str) -> str:
    return f"{amount} {noun}" if amount == 1 else f"{amount} {noun}s"


def capital(text: str) -> str:
    """Unlike `str.capitalize`, leaves the other letters alone."""
    return text[:1].upper() + text[1:]
