"""Functions for the tests of job queues, which a worker process must be able to import."""

import os
import time
from pathlib import Path


def decide_and_report(agent, view, dice):
    return os.getpid(), agent.decide(view, dice)


def wait_for(release: Path):
    """Writes its process id beside `release`, and returns it once that exists."""
    (release.parent / f"{os.getpid()}.pid").touch()
    while not release.exists():
        time.sleep(0.01)
    return os.getpid()


def die_unless_in(pid):
    if os.getpid() != pid:
        os._exit(1)
    return "survived"
