"""The arguments with which a player's process starts, and its exit statuses."""

from collections.abc import Mapping
from pathlib import Path

from attrs import Factory, frozen

from conflict_tui.core.frozen import EMPTY
from conflict_tui.server.wire.commands import Command
from conflict_tui.server.wire.identity import Identity
from conflict_tui.server.wire.limits import Limits
from conflict_tui.storage.files.locations import HOSTED_SCENARIOS

REFUSED, CRASHED = 2, 70
"""Exit statuses: for a command that cannot be obeyed, and after a fault of the child's own."""


@frozen
class Launch:
    who: Identity
    command: Command
    limits: Limits
    environment: Mapping[str, str] = EMPTY
    home: Path = Path()
    terminal: str = ""
    piped: bool = False
    """The client has no terminal, although the child has."""
    browser: bool = False
    web_address: str = ""
    """Where browsers reach this server, ending in a slash. Empty if they cannot, or if unknown."""
    scenarios: Mapping[Path, bool] = Factory(lambda: HOSTED_SCENARIOS)

    @property
    def device(self) -> str:
        """What the player is known by."""
        return "browser" if self.browser else "login" if self.who.guest_code else "key"

    def invitation_link(self, code: str) -> str:
        return f"{self.web_address}?join={code}" if self.web_address else ""
