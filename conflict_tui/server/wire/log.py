"""The server's log: one line an event, with no code, cookie, decision or dice in it."""

import json
import logging
import re
import traceback
from pathlib import PurePath

LOGGER = logging.getLogger("conflict.server")
_BARE = re.compile(r"[\w.:/+-]+", re.ASCII)


def log(event: str, **facts: object) -> None:
    LOGGER.info(" ".join([event, *(f"{name}={_quoted(fact)}" for name, fact in facts.items())]))


def whereabouts(error: BaseException) -> str:
    """An error's type and innermost frames. Its message could hold a sealed decision."""
    frames = traceback.extract_tb(error.__traceback__)[-4:]
    places = (f"{PurePath(frame.filename).name}:{frame.lineno}" for frame in reversed(frames))
    return " < ".join([type(error).__name__, *places])


def _quoted(fact: object) -> str:
    text = str(fact)[:200]
    return text if _BARE.fullmatch(text) else json.dumps(text)
