"""Runs a player's command in their child process, on screens or in plain mode."""

import socket
import sys
from contextlib import suppress
from functools import partial

from conflict_tui.core.control_characters import spell_controls
from conflict_tui.core.errors import ConflictError
from conflict_tui.server.visitor.app import HostedApp
from conflict_tui.server.visitor.plain.flows import visit
from conflict_tui.server.wire import protocol
from conflict_tui.server.wire.launch import REFUSED, Launch
from conflict_tui.storage.profile import Profile
from conflict_tui.ui.plain.menu import run_plain
from conflict_tui.ui.terminal.capabilities import require_terminal


def play(launch: Launch, parent: socket.socket) -> int:
    """The child's exit status. Raises whatever stopped the game."""
    profile = Profile(launch.home, launch.limits.max_saves)
    try:
        return _play(profile, launch, parent)
    finally:
        if profile.save_what_is_left():
            with suppress(OSError):
                parent.sendall(protocol.request_line(0, "unsaved"))


def _play(profile: Profile, launch: Launch, parent: socket.socket) -> int:
    try:
        if launch.command.plain:
            command, flow = launch.command, partial(visit, launch, parent.dup())
            name = launch.who.name
            return run_plain(profile, flow, ascii=command.ascii, name=name, brisk=command.brisk)
        require_terminal()
        app = HostedApp(profile, launch, parent.dup())
        app.run()
    except ConflictError as error:
        _say(str(error))
        return REFUSED
    except KeyboardInterrupt:
        return 0
    if app.fault is not None:
        raise app.fault
    if app.farewell:
        _say(app.farewell)
    return int(app.unsaved)


def _say(text: str) -> None:
    with suppress(OSError):
        print(spell_controls(text), file=sys.stdout, flush=True)
