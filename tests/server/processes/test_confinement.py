import json
import subprocess
import sys

PROBE = """
import json, os, shutil, subprocess, sys
from pathlib import Path
from conflict_tui.server.processes.confinement import confine
from conflict_tui.storage.files.locations import scenario_root

home, other = map(Path, sys.argv[1:])
confine(home)
outcomes = {}
for name, attempt in {
    "write at home": lambda: (home / "a").write_text("x"),
    "rename at home": lambda: (home / "a").replace(home / "b"),
    "import": lambda: __import__("conflict_tui.conflict2026.scenarios.loading"),
    "read a scenario": lambda: (scenario_root() / "conflict-2026/scenario.toml").read_text(),
    "read another's": lambda: (other / "save").read_text(),
    "climb out": lambda: (home / ".." / other.name / "save").read_text(),
    "follow a link": lambda: (home / "link").read_text(),
    "write another's": lambda: (other / "new").write_text("x"),
    "list the players": lambda: list(home.parent.iterdir()),
    "move out": lambda: (home / "b").replace(other / "b"),
    "delete another's": lambda: (other / "save").unlink(),
    "make a folder": lambda: (other / "folder").mkdir(),
    "run a program": lambda: subprocess.run([sys.executable, "-c", "pass"]),
}.items():
    try:
        attempt()
        outcomes[name] = True
    except PermissionError:
        outcomes[name] = False
print(json.dumps(outcomes))
"""


def test_a_child_reaches_its_own_folder_and_the_program_and_nothing_else(tmp_path):
    home, other = tmp_path / "ada", tmp_path / "ada-2"
    home.mkdir()
    other.mkdir()
    (other / "save").write_text("secret")
    (home / "link").symlink_to(other / "save")
    output = subprocess.check_output([sys.executable, "-c", PROBE, home, other])
    allowed = [name for name, worked in json.loads(output).items() if worked]
    assert allowed == ["write at home", "rename at home", "import", "read a scenario"]
    assert [path.name for path in other.iterdir()] == ["save"]
