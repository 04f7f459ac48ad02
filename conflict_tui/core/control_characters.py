"""Keeps text from a player or a file from steering the terminal that shows it."""

import re

# Controls, line separators, marks that reverse the text after them, and code points that are
# not characters.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def is_control(character: str) -> bool:
    return _CONTROL.match(character) is not None


def spell_controls(text: str) -> str:
    """The text with each control but the line feed spelled out, as in `\\x1b`."""
    return _CONTROL.sub(lambda found: "\n" if found[0] == "\n" else ascii(found[0])[1:-1], text)


def strip_controls(text: str) -> str:
    """The text on one line, without controls."""
    return _CONTROL.sub("", " ".join(text.splitlines()))
