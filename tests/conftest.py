import os
import sys

import pytest

collect_ignore = [] if os.name == "posix" else ["server"]
# On Windows a pipe is not UTF-8, and the screens would keep to ASCII.
sys.__stdout__.reconfigure(encoding="utf-8")


@pytest.fixture(autouse=True)
def one_terminal(monkeypatch):
    """Screens fit themselves to the terminal, so a snapshot would depend on who ran the tests."""
    for name in ("COLORTERM", "NO_COLOR", "FORCE_COLOR", "LC_ALL", "LC_CTYPE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("LANG", "C.UTF-8")
    if os.name == "nt":  # It has no terminfo to say that an xterm has 8 colours.
        monkeypatch.setattr("conflict_tui.ui.terminal.capabilities._colours_in_terminfo", lambda: 8)
