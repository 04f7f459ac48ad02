"""A server's worker process: `match.worker`, at a low priority and unable to write files."""

import os
import sys

from conflict_tui.match.worker import answer_jobs
from conflict_tui.server.confinement import confine

if __name__ == "__main__":
    os.nice(int(sys.argv[1]))
    confine()
    answer_jobs()
