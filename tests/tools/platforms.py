"""Checks that on each system, what an installer would choose comes as wheels: no compiler.

python -m tests.tools.platforms

It asks the package index, so a new release of a dependency can make it fail.
"""

import subprocess
import sys
import tomllib
from itertools import product
from pathlib import Path

from uv import find_uv_bin

PROJECT = Path(__file__).parents[2] / "pyproject.toml"
REQUIREMENTS = "\n".join(tomllib.loads(PROJECT.read_text("utf-8"))["project"]["dependencies"])
SYSTEMS = (
    *("x86_64-unknown-linux-gnu", "aarch64-unknown-linux-gnu", "x86_64-unknown-linux-musl"),
    *("x86_64-apple-darwin", "aarch64-apple-darwin"),
    *("x86_64-pc-windows-msvc", "aarch64-pc-windows-msvc"),
)
PYTHONS = ("3.11", "3.12", "3.13", "3.14")


def chosen(system, python, *options):
    """The packages and their versions, or the resolver's complaint."""
    command = [find_uv_bin(), "pip", "compile", "-q", "--no-header", "--no-annotate", "-"]
    command += ["--python-platform", system, "--python-version", python, *options]
    done = subprocess.run(command, input=REQUIREMENTS, capture_output=True, text=True)
    return set(done.stdout.split()) if done.returncode == 0 else sys.exit(done.stderr)


def main():
    status = 0
    for system, python in product(SYSTEMS, PYTHONS):
        to_compile = chosen(system, python) - chosen(system, python, "--only-binary", ":all:")
        status |= bool(to_compile)
        verdict = f"no wheel of {', '.join(sorted(to_compile))}" if to_compile else "wheels alone"
        print(f"{system:<28}{python}  {verdict}", flush=True)
    sys.exit(status)


if __name__ == "__main__":
    main()
