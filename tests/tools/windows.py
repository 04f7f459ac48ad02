"""Runs the tests that need no terminal and no server with a Windows Python, under Wine.

python -m tests.tools.windows                 rules, saves, commands, plain mode, headless screens
python -m tests.tools.windows tests/storage   any other arguments for pytest

Wine's console draws nothing, so this cannot show how the screens look on Windows.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from uv import find_uv_bin

CHECKOUT = Path(__file__).parents[2]
HOME = Path(os.environ.get("CONFLICT_WINDOWS", CHECKOUT / ".venv" / "windows"))
PYTHON, VERSION = HOME / "python", "3.12"
COMPILER = "x86_64-w64-mingw32-gcc"
PROGRAMS = {
    "wine": "apt install wine wine64",
    COMPILER: "apt install gcc-mingw-w64-x86-64-win32",
    "micromamba": "it fetches Python for Windows from conda-forge",
}
TESTS = [
    *("core", "match", "storage", "cli", "ui/plain", "ui/screens", "test_bots.py"),
    *("conflict2026/rules", "conflict2026/scenarios", "classic/rules", "classic/saving"),
    *(f"{game}/{part}" for game in ("conflict2026", "classic") for part in ("plain", "screens")),
]
# Wine 8 lacks this one function, which programs written in Rust, such as rtoml, ask for.
PROCESS_PRNG = """
unsigned char SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) {
    return SystemFunction036(bytes, count);
}
"""


def run(*words, **options):
    subprocess.run(list(map(str, words)), check=True, **options)


def set_up():
    if not (PYTHON / "python.exe").exists():
        channel = ["--platform", "win-64", "-c", "conda-forge"]
        run("micromamba", "create", "-q", "-y", "-p", PYTHON, *channel, f"python={VERSION}")
    library = PYTHON / "bcryptprimitives.dll"
    if not library.exists():
        source = {"input": PROCESS_PRNG.encode()}
        run(COMPILER, "-shared", "-o", library, "-x", "c", "-", "-ladvapi32", **source)
    packages = PYTHON / "Lib" / "site-packages"
    run(
        *(find_uv_bin(), "pip", "install", "-q", "--only-binary", ":all:", "--target", packages),
        *("--python-platform", "windows", "--python-version", VERSION),
        *("-r", CHECKOUT / "pyproject.toml", "--extra", "dev"),
    )
    (packages / "checkout.pth").write_text(f"Z:{CHECKOUT}\n", "utf-8")
    # Wine 8 lacks CopyFile2, and shutil does without it if it is not there.
    (packages / "wine.pth").write_text("import _winapi; del _winapi.CopyFile2\n", "utf-8")
    if not (HOME / "wine").exists():
        run("wine", "wineboot", "-i")
        run("wine", "winecfg", "-v", "win10")


def main():
    if lacking := [f"`{name}` ({how})" for name, how in PROGRAMS.items() if not shutil.which(name)]:
        sys.exit(f"`make windows` needs {', '.join(lacking)}.")
    os.environ.update(WINEPREFIX=str(HOME / "wine"), WINEDEBUG="-all", LANG="C.UTF-8")
    # A crash must end the run and not wait; and NumPy needs the C library that comes with Python.
    os.environ["WINEDLLOVERRIDES"] = "winedbg.exe=d;ucrtbase=n,b"
    HOME.mkdir(parents=True, exist_ok=True)
    set_up()
    arguments = sys.argv[1:] or [f"tests/{each}" for each in TESTS]
    pytest = ["wine", PYTHON / "python.exe", "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    # Python under Wine starts only if its three standard streams are pipes or the null device.
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([*pytest, *arguments], cwd=CHECKOUT, bufsize=0, **streams) as tests:
        while output := tests.stdout.read(4096):
            os.write(1, output)
    sys.exit(tests.returncode)


if __name__ == "__main__":
    main()
