"""Collects everything that is wrong with one document, so that its author hears it all at once."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from attrs import evolve

from conflict_tui.core.control_characters import spell_controls
from conflict_tui.core.frozen import EMPTY
from conflict_tui.storage.files.problems import BadFile, Key, Problem, hint, quoted
from conflict_tui.storage.files.toml_files import MAX_NESTING

MAX_PROBLEMS = 500


class Reading:
    """One pass over a document. `ids` holds the tables that `IdOf` marks refer to."""

    def __init__(self, ids: Mapping[str, Collection[str]] = EMPTY) -> None:
        self.ids = ids
        self.problems: list[Problem] = []
        self.notes: list[Problem] = []
        """What was not taken quite as written, though it does not stop play."""
        self.unsound_ids = False
        """Whether an id was wrong or missing, which makes it unsafe to look ids up."""

    def fault(self, key: Key, cause: str, word: str = "", known: Iterable[str] = ()) -> None:
        """Notes a problem, with a hint if `word` should have been one of `known`."""
        if len(self.problems) < MAX_PROBLEMS:
            self.problems.append(Problem(key, cause + hint(word, known)))

    def take(self, other: "Reading", under: str) -> None:
        """Takes over what was found in a document that lies inside this one."""
        self.problems += [evolve(p, key=(under, *p.key)) for p in other.problems]
        self.notes += [evolve(note, key=(under, *note.key)) for note in other.notes]

    def add(self, findings: Iterable[Problem]) -> None:
        """Adds the findings of later checks, except those about a value already reported."""
        reported = {_up_to_list_item(problem.key) for problem in self.problems}
        holders = {key[:size] for key in reported for size in range(len(key))}
        for finding in findings:
            key = finding.key
            if key not in holders and not any(key[: n + 1] in reported for n in range(len(key))):
                self.fault(key, finding.cause)
            if len(self.problems) >= MAX_PROBLEMS:
                return

    def raise_problems(self, file: object) -> None:
        """Raises BadFile if anything is wrong."""
        if self.problems:
            raise BadFile([evolve(problem, file=str(file)) for problem in self.problems])

    def tidied(self, value: Any, key: Key = ()) -> Any:
        """A copy with its keys in small letters and its control characters spelled out."""
        if type(value) is str and (safe := spell_controls(value)) != value:
            self.notes.append(Problem(key, f"has control characters, and shows as {quoted(safe)}"))
            return safe
        if type(value) not in (list, dict) or len(key) > MAX_NESTING:
            return value
        if type(value) is list:
            return [self.tidied(item, (*key, place)) for place, item in enumerate(value)]
        table = {}
        for written, item in value.items():
            name = self.tidied(written.lower(), (*key, written))
            if name in table:
                self.fault((*key, written), "is given twice, in different letter case")
            else:
                table[name] = self.tidied(item, (*key, name))
        return table


def _up_to_list_item(key: Key) -> Key:
    """The fields of a list's item, such as an effect, only make sense together."""
    return key[:-1] if len(key) > 1 and isinstance(key[-2], int) else key
