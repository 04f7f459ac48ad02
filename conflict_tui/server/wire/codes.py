"""Codes that people read out and type: a guest's, an invitation, and one that links a key."""

import re
import secrets
import unicodedata

# No 0, O, 1, I or L, which are mistaken for each other.
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_GROUP = 4
GUEST_GROUPS, INVITATION_GROUPS, LINK_GROUPS = 3, 2, 3
_TELLING_TRIPLES = 5
"""Of a code's ten runs of three letters. A slip of the finger spoils three or four."""


def new_code(groups: int) -> str:
    return tidy("".join(secrets.choice(_ALPHABET) for _ in range(groups * _GROUP)))


def looks_like_one(typed: str) -> bool:
    """Whether it is grouped as a link code or a guest's is, and not just three short words."""
    groups = re.findall(r"[^\W_]+", typed)
    unlike_words = "-" in typed or any(map(str.isdigit, typed))
    return (
        list(map(len, groups)) == [_GROUP] * LINK_GROUPS
        and unlike_words
        and bool(guest_codes_in(typed))
    )


def guest_codes_in(text: str) -> list[str]:
    """Every run of letters in a text that could be one, however it is spaced."""
    return re.findall(f"(?=([{_ALPHABET}]{{{GUEST_GROUPS * _GROUP}}}))", _letters(text))


def gives_away(text: str, code: str) -> bool:
    """Whether a text holds the code, or enough of it that the rest could be guessed."""
    said, secret = _letters(text), _letters(code)
    return sum(secret[at : at + 3] in said for at in range(len(secret) - 2)) >= _TELLING_TRIPLES


def invitation_in(typed: str) -> str:
    """The code in a link, whatever else the link has gathered. Other text is left as it is."""
    return found[1] if (found := re.search(r"\bjoin=([0-9A-Za-z-]+)", typed)) else typed


def tidy(typed: str) -> str:
    """A code as it is printed, whatever case, spaces and dashes it was typed with."""
    letters = _letters(typed)
    return "-".join(letters[at : at + _GROUP] for at in range(0, len(letters), _GROUP))


def _letters(typed: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed).upper()))
