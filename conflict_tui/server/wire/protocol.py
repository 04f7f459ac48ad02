"""The messages between the server process (the parent) and a player's process (a child).

The parent trusts nothing from a child: a request is one short line of JSON. A child trusts its
parent, which answers in pickles.
"""

import asyncio
import io
import json
import pickle
from collections.abc import Mapping
from typing import Any

from attrs import frozen

from conflict_tui.core.dice import Dice
from conflict_tui.core.errors import ConflictError
from conflict_tui.match.client import Snapshot
from conflict_tui.match.match import fresh_seed
from conflict_tui.match.transcript import Player
from conflict_tui.match.worker import LENGTH, framed
from conflict_tui.server.wire.summaries import MatchStatus, OwnLobby, PublicLobby
from conflict_tui.server.wire.variants import shipped_setups

MAX_REQUEST = 1 << 16
_SETUP = "setup"


class NameNeeded(ConflictError):
    """The player has to own a name before they take a seat."""


@frozen
class Reply:
    number: int
    value: Any = None
    error: Exception | None = None


@frozen
class Seated:
    """Opens a seat's feed with the scenario or board, to which later messages only refer."""

    sent: object
    """The setup, or the number of a shipped one, which the child has already."""

    @classmethod
    def at(cls, setup: object) -> "Seated":
        numbers = (number for number, shipped in enumerate(shipped_setups()) if shipped is setup)
        return cls(next(numbers, setup))

    @property
    def setup(self) -> object:
        return shipped_setups()[self.sent] if isinstance(self.sent, int) else self.sent


@frozen
class Unseated:
    reason: str


@frozen
class ServerNotice:
    text: str
    warning: bool = True


Update = Snapshot[Any, Any]
"""Its `events` are only those that have not been sent before."""
Message = OwnLobby | PublicLobby | MatchStatus | Reply | Seated | Update | Unseated | ServerNotice


class _Packer(pickle.Pickler):
    def __init__(self, file: io.BytesIO, setup: object) -> None:
        super().__init__(file)
        self._setup = setup
        # Without the memo the bytes depend on values alone, not on which objects are shared.
        self.fast = True

    def persistent_id(self, item: object) -> str | None:
        return _SETUP if item is self._setup and item is not None else None

    def reducer_override(self, item: object) -> Any:
        """A finished match's transcript holds seeds, and no seed ever leaves the parent."""
        if isinstance(item, Dice):
            return Dice, (fresh_seed(),)
        if isinstance(item, Player):
            return Player, (item.name, item.level, item.doctrine)
        return NotImplemented


class _Unpacker(pickle.Unpickler):
    def __init__(self, body: bytes, setup: object) -> None:
        super().__init__(io.BytesIO(body))
        self._setup = setup

    def persistent_load(self, name: object) -> object:
        return self._setup


def pack(message: Message, setup: object = None) -> bytes:
    file = io.BytesIO()
    _Packer(file, setup).dump(message)
    return framed(file.getvalue())


async def read_packed(reader: asyncio.StreamReader) -> bytes:
    (length,) = LENGTH.unpack(await reader.readexactly(LENGTH.size))
    return await reader.readexactly(length)


def unpack(body: bytes, setup: object = None) -> Message:
    message: Message = _Unpacker(body, setup).load()
    return message


Plain = None | bool | int | str | list[str] | Mapping[str, object]


def request_line(number: int, *words: Plain) -> bytes:
    return json.dumps([number, *words]).encode() + b"\n"


def parse_request(line: bytes) -> tuple[int, list[object]]:
    """Raises ValueError."""
    try:
        request = json.loads(line)
    except RecursionError:
        raise ValueError("a request is nested too deeply") from None
    match request:
        case [int(number), *words]:
            return number, words
    raise ValueError("a request must begin with its number")
