"""A child's environment, built from allow-lists and never inherited."""

import re
from collections.abc import Mapping

# What Python itself needs in order to start the process in which an AI thinks.
_FROM_SERVER = ("PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH", "TZ")
_LOCALE = ("LC_ALL", "LC_CTYPE", "LANG")
_FROM_CLIENT = ("TERM", "COLORTERM", "TERM_PROGRAM", "NO_COLOR", *_LOCALE)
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
    locale = next(variables[name] for name in _LOCALE if name in variables)
    return "utf-8" if "utf8" in locale.lower().replace("-", "") else "ascii"
