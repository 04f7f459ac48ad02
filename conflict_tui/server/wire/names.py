"""What may be a player's name or message, and when two names count as the same."""

import re
import unicodedata

MAX_NAME = 16
UNNAMED_MARK = "#"
"""Tells apart players who own no name, so no name may hold it."""
_RESERVED = {"you", "open", "host", "server", "admin"}
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0e\uffa0"
    "\U000e0100-\U000e01ef]"
)
"""Letters, marks and symbols that draw nothing."""
_STRAY_JOINERS = re.compile("(?<![^ -~])[\u200c\u200d]+|[\u200c\u200d]+(?![^ -~])")
_ACCENTS = re.compile("[\u0300-\u036f]")
_MOST_MARKS = 3
_LOOKALIKE_SCRIPTS = {"LATIN", "CYRILLIC", "GREEK"}


def visible_line(typed: str) -> str:
    """Text for others to see: one line, with no control, direction or piled-up character."""
    kept: list[str] = []
    room_for_marks = 0
    for letter in _INVISIBLE.sub("", unicodedata.normalize("NFC", typed)):
        kind = unicodedata.category(letter)
        if (kind[0] == "M" or letter in "\u200c\u200d") and room_for_marks:
            room_for_marks -= 1
            kept.append(letter)
        elif kind[0] in "LNPS" or kind == "Zs":
            room_for_marks = 0 if kind == "Zs" else _MOST_MARKS
            kept.append(letter)
    return _STRAY_JOINERS.sub("", " ".join("".join(kept).split()))


def tidy_name(typed: str) -> str:
    return visible_line(typed)[:MAX_NAME].strip()


def name_key(name: str) -> str:
    """Equal for names that differ only in letter case, accents, spaces and punctuation."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", _plain(name).casefold()))
    return "".join(letter for letter in bare if unicodedata.category(letter)[0] in "LMN")


def name_problem(name: str) -> str:
    """Why nobody may have this name, or nothing. It has been through `visible_line`."""
    if len(name) > MAX_NAME:
        return f"That name is too long (limit: {MAX_NAME} characters)."
    name = _plain(name)
    if not any(letter.isalnum() for letter in name):
        return "A name needs a letter or a digit."
    if UNNAMED_MARK in name:
        return f"A name cannot hold {UNNAMED_MARK}."
    if name_key(name) in _RESERVED or name.endswith(" AI"):
        return "The lobby uses that word for something else."
    scripts = {unicodedata.name(letter, "").partition(" ")[0] for letter in name}
    if len(scripts & _LOOKALIKE_SCRIPTS) > 1:
        return "A name cannot mix Latin, Cyrillic and Greek letters, which look alike."
    return ""


def _plain(name: str) -> str:
    """Without the wide, raised and styled forms of its characters."""
    return visible_line(unicodedata.normalize("NFKC", name)).replace("\ufe0f", "")
