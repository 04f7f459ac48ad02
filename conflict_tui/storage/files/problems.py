"""What is wrong with a file, said so that its author can put it right."""

import re
from collections.abc import Iterable, Iterator, Sequence

from attrs import frozen

from conflict_tui.core.control_characters import spell_controls
from conflict_tui.core.errors import ConflictError

Key = tuple[str | int, ...]
"""The way to a value: table keys, and places in lists from 0."""

Faults = Iterator[tuple[str | int, ...]]
"""What a check finds. Each is the key from the thing that was checked, and then the cause."""

MISSING = "is missing"
_PROBLEMS_SHOWN = 8
_LONGEST_QUOTE = 60


def one_line(text: str) -> str:
    return spell_controls(text).replace("\n", "\\n")


def quoted(text: str) -> str:
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "..."
    return f'"{one_line(text)}"'


def hint(word: str, known: Iterable[str]) -> str:
    """What to add to a cause: the near miss, else the choices if they are few."""
    from difflib import get_close_matches

    choices = [choice for choice in known if choice]
    if near := get_close_matches(word[:_LONGEST_QUOTE].lower(), choices, n=1, cutoff=0.7):
        return f"; did you mean {quoted(near[0])}?"
    if 0 < len(choices) <= 12:
        return f"; the choices are {', '.join(one_line(choice) for choice in choices)}"
    return ""


def spelled(key: Key) -> str:
    """`actions.air_strike.on_success[1].what`. People count from 1."""
    parts = (
        f"[{part + 1}]"
        if isinstance(part, int)
        else "." + (part if re.fullmatch(r"[\w-]{1,60}", part) else quoted(part))
        for part in key
    )
    return "".join(parts).removeprefix(".")


@frozen
class Problem:
    key: Key
    cause: str
    file: str = ""

    def __str__(self) -> str:
        return ": ".join(filter(None, (one_line(self.file), spelled(self.key), self.cause)))


def under(key: Key, faults: Faults) -> Faults:
    """The faults of a part, as those of what holds it at `key`."""
    return ((*key, *fault) for fault in faults)


def as_problems(faults: Faults) -> Iterator[Problem]:
    return (Problem(fault[:-1], str(fault[-1])) for fault in faults)


class BadFile(ConflictError):
    """A file or a folder that cannot be used, with all that is wrong with it."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__(tuple(problems))
        self.problems = tuple(problems)

    def __str__(self) -> str:
        if len(self.problems) == 1:
            return str(self.problems[0])
        lines = [f"{len(self.problems)} problems:", *map(str, self.problems[:_PROBLEMS_SHOWN])]
        if len(self.problems) > _PROBLEMS_SHOWN:
            lines.append("`conflict check` lists the rest.")
        return "\n  ".join(lines)


def refusal(file: object, cause: str, key: Key = ()) -> BadFile:
    return BadFile([Problem(key, cause, str(file))])


def reason(error: OSError) -> str:
    """The system's own words, fit for the middle of a sentence and without any path."""
    words = error.strerror or "an error from the system"
    return words[0].lower() + words[1:]
