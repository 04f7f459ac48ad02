"""Codes that people read out and type: a guest's, an invitation, and one that links a key."""

import re
import secrets

# No 0, O, 1, I or L, which are mistaken for each other.
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_GROUP = 4
GUEST_GROUPS, INVITATION_GROUPS, LINK_GROUPS = 3, 2, 3


def new_code(groups: int) -> str:
    return tidy("".join(secrets.choice(_ALPHABET) for _ in range(groups * _GROUP)))


def is_link_code(typed: str) -> bool:
    """Whether it was typed as one is printed, which no name is likely to be."""
    return (
        re.fullmatch("-".join([f"[{_ALPHABET}]{{{_GROUP}}}"] * LINK_GROUPS), typed.upper())
        is not None
    )


def invitation_in(typed: str) -> str:
    """The code in a link, whatever else the link has gathered. Other text is left as it is."""
    return found[1] if (found := re.search(r"\bjoin=([0-9A-Za-z-]+)", typed)) else typed


def tidy(typed: str) -> str:
    """A code as it is printed, whatever case, spaces and dashes it was typed with."""
    letters = "".join(filter(str.isalnum, typed.upper()))
    return "-".join(letters[at : at + _GROUP] for at in range(0, len(letters), _GROUP))
