"""Runs every benchmark in this folder, or the named ones, one after another."""

import subprocess
import sys
from pathlib import Path


def main(wanted):
    names = [
        path.stem
        for path in sorted(Path(__file__).parent.glob("[!_]*.py"))
        if '__name__ == "__main__"' in path.read_text(encoding="utf-8")
    ]
    if unknown := set(wanted) - set(names):
        return f"No benchmark is called {', '.join(unknown)}. There are: {', '.join(names)}."
    failed = []
    for name in wanted or names:
        print(f"\n== {name}", flush=True)
        if subprocess.run([sys.executable, "-m", f"{__package__}.{name}"], check=False).returncode:
            failed.append(name)
    return f"These benchmarks failed: {', '.join(failed)}." if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
