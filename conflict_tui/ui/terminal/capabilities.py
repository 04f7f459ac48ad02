"""What this process's terminal can do. Read at launch, never at import: a server forks."""

import codecs
import os
import sys
from collections.abc import Mapping
from typing import Literal

from conflict_tui.core.control_characters import strip_controls
from conflict_tui.core.errors import ConflictError

Depth = Literal["truecolor", "256", "16", "none"]
LOCALE = ("LC_ALL", "LC_CTYPE", "LANG")
_PYTHONS_OWN = ("C.UTF-8", "C.utf8")
"""What Python sets LC_CTYPE to when the locale is C, or is not installed."""


def encoding_of(variables: Mapping[str, str]) -> str:
    """What a terminal with this environment is sent: UTF-8, unless its locale says otherwise."""
    locale = next(filter(None, map(variables.get, LOCALE)), "")
    named = locale.partition(".")[2].partition("@")[0].lower().replace("-", "")
    return "ascii" if locale in ("C", "POSIX") or named not in ("", "utf8") else "utf-8"


def speaks_utf8() -> bool:
    """The locale is asked as well as the output, because Python takes the C locale for UTF-8."""
    coerced = sys.flags.utf8_mode and os.environ.get("LC_CTYPE") in _PYTHONS_OWN
    variables = {**os.environ, "LC_CTYPE": ""} if coerced else os.environ
    output = codecs.lookup(getattr(sys.__stdout__, "encoding", "utf-8")).name
    return encoding_of(variables) == output == "utf-8"


def depth_of_terminal(*, truecolor: bool) -> Depth:
    """256 colours, unless it claims true colour or the system's terminfo says that it has fewer."""
    if os.environ.get("NO_COLOR"):
        return "none"
    colours = _colours_in_terminfo()
    if colours < 8:
        return "none"
    return "truecolor" if truecolor else "256" if colours >= 256 else "16"


def _colours_in_terminfo() -> int:
    try:
        import curses

        curses.setupterm(fd=1)
    except Exception:  # No curses, as on Windows, or a terminal that this system has never met.
        return 256
    return curses.tigetnum("colors")


def at_terminal() -> bool:
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))


def require_terminal() -> None:
    instead = "With --plain the game is played in lines of text."
    if not at_terminal():
        raise ConflictError(f"The screens need a terminal, and this is a pipe or a file. {instead}")
    if os.environ.get("TERM") == "dumb":
        raise ConflictError(f"This terminal (TERM=dumb) cannot show the screens. {instead}")


def alert_codes(news: str, before: str = "") -> str:
    """Rings, and titles the window with `news` in place of `before`. No news restores the title."""
    # The title is emptied first, for the terminals that keep no stack of titles.
    restore = before and "\x1b]2;\x1b\\\x1b[23;2t"
    return restore + (news and f"\x1b[22;2t\x1b]2;{strip_controls(news)} - Conflict\x1b\\\a")
