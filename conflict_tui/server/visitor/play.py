"""Runs a player's command in their child process, on screens or in plain mode."""

import socket
import sys
from contextlib import suppress
from functools import partial

from conflict_tui.core.control_characters import spell_controls
from conflict_tui.core.errors import ConflictError
from conflict_tui.games import MAIN_GAME, describe
from conflict_tui.match.match import resume
from conflict_tui.server.visitor.app import HostedApp
from conflict_tui.server.wire import protocol
from conflict_tui.server.wire.launch import REFUSED, Launch
from conflict_tui.server.wire.variants import hosting
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.saves.damaged import load_or_advise
from conflict_tui.ui.flows import NOTHING_TO_RESUME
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
            return _play_plain(profile, launch)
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


def _play_plain(profile: Profile, launch: Launch) -> int:
    command, name = launch.command, launch.who.name
    run = partial(run_plain, profile, ascii=command.ascii, name=name, brisk=command.brisk)
    if command.game is not None:
        options = hosting(command.game).options_for(command)
        new_game = describe(command.game).parts.plain_new_game
        return run(lambda session: new_game(session, options))
    if command.name == "daily":
        return run(MAIN_GAME.parts.plain_daily)
    if command.name == "puzzle":
        return run(lambda session: MAIN_GAME.parts.plain_puzzles(session, command.number))
    if command.name == "review":
        return run(MAIN_GAME.parts.plain_review)
    if command.name == "resume":
        if (path := profile.latest()) is None:
            raise ConflictError(NOTHING_TO_RESUME)
        save = load_or_advise(profile, path, "`menu --plain` offers it.")
        return run(lambda session: session.play_match(resume(save.transcript), save))
    return run()


def _say(text: str) -> None:
    with suppress(OSError):
        print(spell_controls(text), file=sys.stdout, flush=True)
