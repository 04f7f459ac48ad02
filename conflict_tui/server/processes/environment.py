"""A child's environment, built from allow-lists and never inherited."""

import re
from collections.abc import Mapping

# What Python itself may need in order to start, and the time zone.
_FROM_SERVER = ("PYTHONHOME", "LD_LIBRARY_PATH", "TZ")
_LOCALE = ("LC_ALL", "LC_CTYPE", "LANG")
_FROM_CLIENT = ("TERM", "COLORTERM", "TERM_PROGRAM", "LC_TERMINAL", "NO_COLOR", *_LOCALE)
_HARMLESS = re.compile(r"[\w.+@-]{1,40}", re.ASCII)


def from_server(variables: Mapping[str, str]) -> dict[str, str]:
    return {name: variables[name] for name in _FROM_SERVER if name in variables}


def from_client(variables: Mapping[str, str]) -> dict[str, str]:
    """The client's harmless terminal settings. Without a locale, UTF-8 is assumed."""
    chosen = {
        name: variables[name]
        for name in _FROM_CLIENT
        if _HARMLESS.fullmatch(variables.get(name, ""))
    }
    if not any(name in chosen for name in _LOCALE):
        chosen["LANG"] = "C.UTF-8"
    return chosen


def encoding_of(variables: Mapping[str, str]) -> str:
    """UTF-8, unless the locale is C or names another encoding."""
    locale = next(variables[name] for name in _LOCALE if name in variables)
    named = locale.partition(".")[2].partition("@")[0].lower().replace("-", "")
    return "ascii" if locale in ("C", "POSIX") or named not in ("", "utf8") else "utf-8"
