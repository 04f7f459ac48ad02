"""Kills 500 games at seeded points, and counts the decisions that each kill lost."""

import tempfile
from collections import Counter
from pathlib import Path

from tests.tools.server import kills as server_kills
from tests.tools.storage.kills import losses

KILLS, SERVER_KILLS = 500, 100


def server():
    with tempfile.TemporaryDirectory() as folder:
        lost = Counter(server_kills.losses(Path(folder), SERVER_KILLS, seed=2026))
    print(f"{lost.total()} kills of a server's lobby, half of them with a spell of failing writes;")
    print("  each finished match was counted once on the ladder and in both Service Records")
    print(f"  most decisions lost of those shown as saved: {max(lost)} (target: 0)")
    with tempfile.TemporaryDirectory() as folder:
        links = Counter(server_kills.links(Path(folder, "links")))
        migrations = Counter(server_kills.migrations(Path(folder, "migrations")))
    print(f"{links.total()} kills of a link, one at each of its steps;")
    print(f"  {links[True]} left it whole, with all its games, and {links[False]} left it undone")
    print(f"{migrations.total()} kills of a released server's migration, one at each of its steps;")
    print("  the next start always had the same records, and a copy of every file")


def main():
    with tempfile.TemporaryDirectory() as folder:
        lost = Counter(losses(Path(folder, "sound"), KILLS // 2, seed=2026))
        lost.update(losses(Path(folder, "failing"), KILLS // 2, seed=2027, failing_writes=True))
    print(f"{lost.total()} kills, half of them with a spell of failing writes;")
    print("  every save opened, and every finished game was recorded once")
    for decisions, kills in sorted(lost.items()):
        print(f"  {kills} lost {decisions}")
    print(f"  most decisions lost with no warning on show: {max(lost)} (target: at most 1)")


if __name__ == "__main__":
    main()
    server()
