import os
import random
import sys
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

collect_ignore = [] if os.name == "posix" else ["server"]
# On Windows a pipe is not UTF-8, and the screens would keep to ASCII.
sys.__stdout__.reconfigure(encoding="utf-8")


def pytest_addoption(parser):
    about = "the seed of every game that is begun without one, and of the day of the daily game"
    parser.addoption("--dice", type=int, default=2026, help=about)


@pytest.fixture(autouse=True)
def same_dice_and_day(request, monkeypatch):
    """A test plays the same games on every run, though it gives them no seed."""
    seed = request.config.getoption("dice")
    dice = random.Random(f"{seed} {request.node.nodeid}")
    monkeypatch.setattr("secrets.randbelow", dice.randrange)
    day = datetime(2027, 1, 1, tzinfo=UTC) + timedelta(days=seed % 1000)
    monkeypatch.setattr(
        "conflict_tui.storage.records.daily.datetime", SimpleNamespace(now=day.astimezone)
    )


@pytest.fixture(scope="session", autouse=True)
def same_dice_in_other_processes(pytestconfig, tmp_path_factory):
    """They draw one constant, since tests share a server and come to it in any order."""
    folder, seed = tmp_path_factory.mktemp("startup"), pytestconfig.getoption("dice")
    code = f"import secrets\nsecrets.randbelow = lambda bound: {seed} % bound\n"
    (folder / "sitecustomize.py").write_text(code)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
        patch.syspath_prepend(folder)  # from which a server makes its children's PYTHONPATH
        yield


@pytest.fixture(autouse=True)
def one_terminal(monkeypatch):
    """Screens fit themselves to the terminal, so a snapshot would depend on who ran the tests."""
    for name in ("COLORTERM", "NO_COLOR", "FORCE_COLOR", "LC_ALL", "LC_CTYPE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("LANG", "C.UTF-8")
    if os.name == "nt":  # It has no terminfo to say that an xterm has 8 colours.
        monkeypatch.setattr("conflict_tui.ui.terminal.capabilities._colours_in_terminfo", lambda: 8)


@pytest.fixture(autouse=True)
def saves_folder_stays_in_its_test(monkeypatch):
    """`--saves` sets this for the rest of the process."""
    monkeypatch.setenv("CONFLICT_SAVES", "")


def pytest_collection_modifyitems(items):
    """Training compiles for minutes, so it must not start last."""
    items.sort(key=lambda item: item.path.parent.name != "training")
