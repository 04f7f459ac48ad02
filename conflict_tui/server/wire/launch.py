"""The arguments with which a player's process starts, and its exit statuses."""

from collections.abc import Mapping
from pathlib import Path

from attrs import frozen

from conflict_tui.core.frozen import EMPTY
from conflict_tui.server.wire.commands import Command
from conflict_tui.server.wire.identity import Identity
from conflict_tui.server.wire.limits import Limits

REFUSED, CRASHED = 2, 70
"""Exit statuses: for a command that cannot be obeyed, and after a fault of the child's own."""


@frozen
class Launch:
    who: Identity
    home: Path
    command: Command
    environment: dict[str, str]
    terminal: str
    limits: Limits
    piped: bool = False
    """The client has no terminal, although the child has."""
    browser: bool = False
    web_address: str = ""
    """Where browsers reach this server, ending in a slash. Empty if they cannot, or if unknown."""
    scenarios: Mapping[Path, bool] = EMPTY
    """The server's `HOSTED_SCENARIOS`."""

    def invitation_link(self, code: str) -> str:
        return f"{self.web_address}?join={code}" if self.web_address else ""
