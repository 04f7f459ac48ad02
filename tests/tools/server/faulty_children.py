"""Children that misbehave, to be forked in place of the real one."""

import asyncio
import os
import signal

from conflict_tui.match import jobs
from conflict_tui.server.processes import child
from conflict_tui.server.processes.child import main
from conflict_tui.server.visitor import play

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


def busy(launch, *sockets):
    """Uses a whole core if it is asked to `play`, and is otherwise the real child."""
    if launch.command.name != "play":
        return main(launch, *sockets)
    child._attach_terminal(launch)
    os.write(1, b"ready")
    while True:
        pass


def running_jobs(launch, *sockets):
    """Says where its jobs run and what they may do, then starts one that never ends."""

    async def run_jobs():
        for slow in (False, True):
            pid = await jobs.run(os.getpid, slow=slow)
            niceness = await jobs.run(os.nice, 0, slow=slow)
            print(f"worker {pid} at {niceness};")
        try:
            await jobs.run((launch.home.parent / "outside").touch)
        except PermissionError:
            print("kept inside;")
        print(f"{len(await jobs.run(bytes.upper, b'x' * 3_000_000))} bytes; done", flush=True)
        await jobs.run(signal.pause, slow=True)

    play.play = lambda *_: asyncio.run(run_jobs())
    return main(launch, *sockets)
