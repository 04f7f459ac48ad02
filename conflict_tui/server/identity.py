"""Who is at the other end of a connection."""

import unicodedata
from hashlib import sha256

from attrs import field, frozen

from conflict_tui.server import codes

MAX_NAME = 16


@frozen
class Identity:
    id: str
    """Names the player's folder. It is a digest, so nothing a player types reaches a path."""
    name: str
    guest_code: str = field(default="", repr=False)


def key_holder(public_key: bytes, user_name: str) -> Identity:
    return Identity(_digest("key", public_key), display_name(user_name))


def guest(user_name: str, code: str | None = None) -> Identity:
    """A returning guest, or without a code a new one."""
    code = codes.new_code(codes.GUEST_GROUPS) if code is None else codes.tidy(code)
    return Identity(_digest("guest", code.encode()), display_name(user_name), code)


def browser_visitor(cookie: str) -> Identity:
    return Identity(_digest("web", cookie.encode()), "visitor")


def display_name(user_name: str) -> str:
    """Other players see it, so it keeps no control, direction or line-breaking character."""
    printable = "".join(
        letter
        for letter in user_name
        if letter == " " or unicodedata.category(letter)[0] in "LMNPS"
    )
    return printable.strip()[:MAX_NAME].strip() or "player"


def _digest(kind: str, secret: bytes) -> str:
    return f"{kind}-{sha256(secret).hexdigest()[:32]}"
