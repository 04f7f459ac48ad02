"""A child's environment, built from allow-lists and never inherited."""

import re
from collections.abc import Mapping

from conflict_tui.ui.terminal.capabilities import LOCALE

# What Python itself may need in order to start, and the time zone.
_FROM_SERVER = ("PYTHONHOME", "LD_LIBRARY_PATH", "TZ")
_FROM_CLIENT = ("TERM", "COLORTERM", "TERM_PROGRAM", "LC_TERMINAL", "NO_COLOR", *LOCALE)
_HARMLESS = re.compile(r"[\w.+@-]{1,40}", re.ASCII)


def from_server(variables: Mapping[str, str]) -> dict[str, str]:
    return {name: variables[name] for name in _FROM_SERVER if name in variables}


def from_client(variables: Mapping[str, str]) -> dict[str, str]:
    """The client's harmless terminal settings."""
    harmless = (name for name in _FROM_CLIENT if _HARMLESS.fullmatch(variables.get(name, "")))
    return {name: variables[name] for name in harmless}
