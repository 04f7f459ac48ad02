import os

import pytest

collect_ignore = [] if os.name == "posix" else ["server"]


@pytest.fixture(autouse=True)
def one_terminal(monkeypatch):
    """Screens fit themselves to the terminal, so a snapshot would depend on who ran the tests."""
    for name in ("COLORTERM", "NO_COLOR", "FORCE_COLOR", "LC_ALL", "LC_CTYPE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("LANG", "C.UTF-8")
