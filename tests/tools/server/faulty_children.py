"""Children that misbehave, to be forked in place of the real one."""

import os
import signal

from conflict_tui.server import child
from conflict_tui.server.child import main

SECRET = "the sealed plan"


def crashing(launch, *sockets):
    from conflict_tui.ui.screens.menu import Menu

    def action_choose(self):
        hidden = SECRET
        raise ValueError(hidden)

    Menu.action_choose = action_choose
    return main(launch, *sockets)


def reaching_out(launch, *sockets):
    """Does what Textual's command palette would, and says if it survived."""
    from conflict_tui.ui.screens.menu import Menu

    def action_choose(self):
        self.app.open_url("about:blank")
        self.app.action_screenshot()
        self.app.action_suspend_process()
        try:
            self.app.save_screenshot(path=str(launch.home.parent))
        except PermissionError:
            self.app.notify("Kept inside")

    Menu.action_choose = action_choose
    return main(launch, *sockets)


def chattering(launch, *sockets):
    child._attach_terminal(launch)
    while True:
        os.write(1, b"x" * 4096)


def stubborn(launch, *sockets):
    child._attach_terminal(launch)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    os.write(1, b"ready")
    while True:
        signal.pause()
