"""Who is at the other end of a connection."""

from hashlib import sha256

from attrs import Factory, field, frozen

from conflict_tui.server.wire import codes
from conflict_tui.server.wire.names import tidy_name


@frozen
class Identity:
    id: str
    """Names the player's folder. It is a digest, so nothing a player types reaches a path."""
    name: str
    """The ssh user name at first. Once admitted, the name that the player owns, if any."""
    guest_code: str = field(default="", repr=False)
    credential: str = Factory(lambda self: self.id, takes_self=True)
    """The digest of the key, code or cookie in use. It differs from `id` once it is linked."""
    login_name: str = Factory(lambda self: self.name, takes_self=True)


def key_holder(public_key: bytes, user_name: str) -> Identity:
    return Identity(_digest("key", public_key), tidy_name(user_name))


def guest(user_name: str, code: str | None = None) -> Identity:
    """A returning guest, or without a code a new one."""
    code = codes.new_code(codes.GUEST_GROUPS) if code is None else codes.tidy(code)
    return Identity(_digest("guest", code.encode()), tidy_name(user_name), code)


def browser_visitor(cookie: str) -> Identity:
    return Identity(_digest("web", cookie.encode()), "")


def is_keyless(player: str) -> bool:
    return player.startswith(("guest-", "web-"))


def _digest(kind: str, secret: bytes) -> str:
    return f"{kind}-{sha256(secret).hexdigest()[:32]}"
