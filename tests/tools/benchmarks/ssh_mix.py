"""`ssh_load` with half of the players in shared matches, and a tenth against `expert`."""

from tests.tools.benchmarks.ssh_load import main

if __name__ == "__main__":
    main(shared=50, searching=10)
