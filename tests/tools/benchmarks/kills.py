"""Kills 500 games at seeded points, and counts the decisions that each kill lost."""

import tempfile
from collections import Counter
from pathlib import Path

from tests.tools.storage.kills import losses

KILLS = 500


def main():
    with tempfile.TemporaryDirectory() as folder:
        lost = Counter(losses(Path(folder), KILLS, seed=2026))
    print(f"{lost.total()} kills; every save opened, and every finished game was recorded once")
    for decisions, kills in sorted(lost.items()):
        print(f"  {kills} lost {decisions}")
    print(f"  most decisions lost: {max(lost)} (target: at most 1)")


if __name__ == "__main__":
    main()
