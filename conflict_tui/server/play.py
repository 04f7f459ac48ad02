"""From a command to the screens, or to the plain lines, inside a child."""

import socket
import sys
from contextlib import suppress

from conflict_tui.core.errors import ConflictError
from conflict_tui.server.app import HostedApp
from conflict_tui.server.launch import REFUSED, Launch
from conflict_tui.storage.problems import harmless
from conflict_tui.storage.profile import Profile
from conflict_tui.ui.terminal.abilities import require_terminal


def play(launch: Launch, parent: socket.socket) -> int:
    """The child's exit status. Raises whatever stopped the game."""
    profile = Profile(launch.home, launch.limits.max_saves)
    try:
        require_terminal()
        app = HostedApp(profile, launch, parent)
        app.run()
    except ConflictError as error:
        _say(str(error))
        return REFUSED
    except KeyboardInterrupt:
        return 0
    if app.fault is not None:
        raise app.fault
    return 0


def _say(text: str) -> None:
    with suppress(OSError):
        print(harmless(text), file=sys.stdout, flush=True)
