"""Installs the package as a player would, and plays it in a folder far from the checkout.

python -m tests.tools.installed                      the wheel, with pip
python -m tests.tools.installed --with pip pipx uv --from wheel git --python python3.13
python -m tests.tools.installed --with lowest        with each dependency as old as we allow
"""

import argparse
import contextlib
import os
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from uv import find_uv_bin

from tests.tools.terminal import Terminal

CHECKOUT = Path(__file__).parents[2]
SHORT_WAR = ("--scenario", "eight-weeks")


def run(*words, **variables):
    done = subprocess.run(
        list(map(str, words)), env={**os.environ, **variables}, capture_output=True, text=True
    )
    assert done.returncode == 0, f"{words}\n{done.stdout}{done.stderr}"
    return done.stdout


def build_wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, CHECKOUT)
    (wheel,) = folder.glob("*.whl")
    return wheel


def install(installer, package, python, folder):
    """Returns the folder that holds the command."""
    commands = folder / "bin"
    if installer == "pip":
        run(python, "-m", "venv", folder)
        run(commands / "pip", "install", package)
        assert run(commands / "python", "-m", "conflict_tui", "--version").startswith("conflict ")
    elif installer == "lowest":
        run(find_uv_bin(), "venv", "--python", python, folder)
        uv_install = [find_uv_bin(), "pip", "install", "--python", commands / "python"]
        # Only what a requirements file names counts as direct, and not what a wheel does.
        declared = ["-r", CHECKOUT / "pyproject.toml", "--extra", "web"]
        run(*uv_install, "--resolution", "lowest-direct", *declared)
        run(*uv_install, "--no-deps", package)
    elif installer == "pipx":
        homes = {"PIPX_HOME": str(folder), "PIPX_BIN_DIR": str(commands)}
        run("pipx", "install", "--python", python, package, **homes)
    else:
        homes = {"UV_TOOL_DIR": str(folder / "tools"), "UV_TOOL_BIN_DIR": str(commands)}
        run(find_uv_bin(), "tool", "install", "--python", python, package, **homes)
    return commands


def play(conflict, home, web):
    surroundings = {"HOME": home, "PYTHONPATH": None}
    assert run(conflict, "--version").startswith("conflict ")
    assert "Ceasefires" in run(conflict, "simulate", "--games", 2, "--jobs", 2)
    assert "(expert)" in run(conflict, "simulate", "--games", 1, "--iran", "expert", *SHORT_WAR)
    run(conflict, "scenario", "new", "my scenario")
    run(conflict, "check", "my scenario")

    game = [conflict, "play", "--side", "iran", "--ai", "hard", "--seed", "1", "--no-animation"]
    with Terminal(game, size=(140, 40), **surroundings) as terminal:
        terminal.wait("Start Game")
        terminal.press(*"an" * 20)
        terminal.wait(r"Week [2-9]")
        terminal.press("q")
        assert terminal.status() == 0
    assert list(home.rglob("*.toml")), "the save did not land in the user's data folder"

    plain = subprocess.run(
        [conflict, "resume", "--plain"],
        env={**os.environ, "HOME": str(home), "XDG_DATA_HOME": "", "CONFLICT_SAVES": ""},
        input=b"",
        capture_output=True,
    )
    assert plain.returncode == 0 and b"The game is saved" in plain.stdout, plain

    with Terminal([conflict, "classic", "--players", "2"], **surroundings) as terminal:
        terminal.wait("Round 1")

    serve = [conflict, "serve", "--port", "0", *["--web", "0"] * web]
    with Terminal(serve, size=(200, 24), **surroundings) as server:
        if web:
            address = server.wait(r"http://[\w.]+:\d+")[0]
            with build_opener(ProxyHandler({})).open(address, timeout=60) as page:
                assert b"Conflict" in page.read()
        port = server.wait(r"ssh -p (\d+) ")[1]
        settings = ["StrictHostKeyChecking=no", f"UserKnownHostsFile={home / 'known_hosts'}"]
        settings += ["PubkeyAuthentication=no", "IdentityAgent=none"]
        ssh = ["ssh", "-F", os.devnull, "-t", "-p", port, *(f"-o{each}" for each in settings)]
        with Terminal([*ssh, "127.0.0.1", "play", "--side", "israel"]) as client:
            client.wait("Start Game|You are a guest")
            client.press("enter")
            client.wait("Week 1")
        server.process.terminate()
        assert server.status() == 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--with", dest="tools", nargs="+", choices=["pip", "pipx", "uv", "lowest"])
    parser.add_argument("--from", dest="sources", nargs="+", choices=["wheel", "git"])
    parser.add_argument("--python", default=sys.executable)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        packages = {"wheel": build_wheel(Path(scratch)), "git": f"git+{CHECKOUT.as_uri()}"}
        for tool, source in product(options.tools or ["pip"], options.sources or ["wheel"]):
            home = Path(scratch, f"{tool}-{source}")
            home.mkdir()
            with contextlib.chdir(home):
                commands = install(tool, packages[source], options.python, home / "program")
                (home / "user").mkdir()
                play(commands / "conflict", home / "user", web=tool == "lowest")
            print(f"{source} with {tool}: both games and the server run", flush=True)


if __name__ == "__main__":
    main()
