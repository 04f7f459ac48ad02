"""A server's worker process: `match.worker`, at a low priority and unable to write files."""

import os
import sys
import time
from pathlib import Path

from conflict_tui.match.worker import answer_jobs
from conflict_tui.server.processes.confinement import confine

_AUTOGROUP = Path("/proc/self/autogroup")
_ATTEMPTS = 10


def _lower_priority(niceness: int) -> None:
    """Linux may share the processor by session first, so the session is made nice too."""
    os.nice(niceness)
    os.setsid()
    for _ in range(_ATTEMPTS):
        try:
            _AUTOGROUP.write_text(str(niceness))
        except BlockingIOError:  # The kernel allows ten such changes a second.
            time.sleep(0.1)
        except OSError:  # This system has no such groups.
            return
        else:
            return


if __name__ == "__main__":
    _lower_priority(int(sys.argv[1]))
    confine()
    answer_jobs()
