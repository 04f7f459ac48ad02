"""How well typed words fit a name, for the lists on screens and the prompts of plain mode."""

import re
import unicodedata
from enum import IntEnum


class Fit(IntEnum):
    NONE = 0
    INSIDE = 1
    """Each typed word is somewhere in the name."""
    WORDS = 2
    """Each typed word begins a word of its own."""
    START = 3
    WHOLE = 4


def fit(typed: str, name: str) -> Fit:
    """Case, accents and punctuation make no difference."""
    wanted, words = plain_words(typed), plain_words(name)
    whole = " ".join(words)
    if not wanted or not all(word in whole for word in wanted):
        return Fit.NONE
    if whole.startswith(" ".join(wanted)):
        return Fit.WHOLE if wanted == words else Fit.START
    for word in sorted(wanted, key=len, reverse=True):
        if (begun := next((each for each in words if each.startswith(word)), None)) is None:
            return Fit.INSIDE
        words.remove(begun)
    return Fit.WORDS


def plain_words(text: str) -> list[str]:
    """For comparing names, whatever their case, accents, apostrophes and separators."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"[^\W_]+", re.sub("['’\u0300-\u036f]", "", letters))
