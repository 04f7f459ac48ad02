"""Joins a scenario's files into one document, and remembers which file gave each key."""

import re
from pathlib import Path
from typing import Any

from attrs import evolve

from conflict_tui.storage.files.problems import BadFile, Key, Problem, hint, quoted, reason, refusal
from conflict_tui.storage.files.toml_files import MAX_BYTES, MEGABYTE, Document, parse, read_text

HEAD = "scenario.toml"
MAX_FILES = 200
MAX_TOTAL_BYTES = 4 * MAX_BYTES
_HEADER = re.compile(r"^[ \t]*\[+[ \t]*(\w+)", re.MULTILINE)


class Layer:
    """One folder's files. They add up: no two of them may give the same value."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.document: Document = {}
        self.problems: list[Problem] = []
        self.unread: set[str] = set()
        """The top-level tables that a file which is not TOML seems to have a part in."""
        self._origins: dict[Key, str] = {(): str(folder / HEAD)}
        for path in scenario_files(folder):
            text = ""
            try:
                text = read_text(path)
                self._add(self.document, parse(text, str(path)), (), str(path))
            except BadFile as error:
                self.problems += error.problems
                self.unread.add(path.stem.lower())
                self.unread.update(table.lower() for table in _HEADER.findall(text))

    def file_of(self, key: Key) -> str:
        return self._origins.get(key) or self.file_of(key[:-1])

    def inherits(self, key: Key) -> bool:
        return Path(self.file_of(key)).parent != self.folder

    def placed(self, problem: Problem) -> Problem:
        return problem if problem.file else evolve(problem, file=self.file_of(problem.key))

    def lay_over(self, base: "Layer", removals: tuple[str, ...], only: tuple[str, ...]) -> None:
        """Tables are merged key by key; any other value, a list too, replaces the base's.

        `removals` are dotted keys to delete from the base first. `only`, unless it is empty, names
        the top-level keys to take from it. A key that is then missed is this folder's fault.
        """
        for name in self._left_out(base.document, [name.lower() for name in only]):
            del base.document[name]
            base._origins[(name,)] = self.file_of(("only",))
        for place, removal in enumerate(removals):
            names = removal.lower().split(".")
            if cause := _remove(base.document, names):
                self.problems.append(self.placed(Problem(("remove", place), cause)))
            else:
                base._origins[tuple(names)] = self.file_of(("remove",))
        self.document = _merged(base.document, self.document)
        self._origins = base._origins | self._origins
        self.problems += base.problems
        self.unread |= base.unread

    def _left_out(self, base: Document, only: list[str]) -> list[str]:
        """Nothing if a name is mistyped, or all that it should have kept would be reported too."""
        unknown = [(place, name) for place, name in enumerate(only) if name not in base]
        for place, name in unknown:
            cause = f"the base scenario has no {quoted(name)}{hint(name, base)}"
            self.problems.append(self.placed(Problem(("only", place), cause)))
        return [name for name in base if name not in only] if only and not unknown else []

    def _add(self, into: Document, table: Document, key: Key, file: str) -> None:
        seen = set()
        for written, value in table.items():
            name = written.lower()
            here = (*key, name)
            if name in seen:
                cause = "is given twice, in different letter case"
                self.problems.append(Problem((*key, written), cause, file))
            elif name in into and not (type(value) is type(into[name]) is dict):
                cause = f"is already given in {quoted(Path(self._origins[here]).name)}"
                self.problems.append(Problem(here, cause, file))
            else:
                self._origins.setdefault(here, file)
                if type(value) is dict:
                    self._add(into.setdefault(name, {}), value, here, file)
                else:
                    into[name] = value
            seen.add(name)


def scenario_files(folder: Path) -> list[Path]:
    try:
        # Editors and macOS leave hidden companions, such as ._sites.toml, beside a file.
        paths = [
            path
            for path in folder.iterdir()
            if path.suffix.lower() == ".toml" and not path.name.startswith((".", "~"))
        ]
        size = sum(path.stat().st_size for path in paths if path.is_file())
    except OSError as error:
        raise refusal(folder, f"cannot be read as a scenario folder: {reason(error)}") from None
    if not any(path.name.lower() == HEAD for path in paths):
        raise refusal(folder, f"is not a scenario folder: it has no {HEAD}")
    if len(paths) > MAX_FILES:
        raise refusal(folder, f"has more than {MAX_FILES} files, which is the limit")
    if size > MAX_TOTAL_BYTES:
        limit = MAX_TOTAL_BYTES // MEGABYTE
        raise refusal(folder, f"holds more than {limit} MB of TOML, which is the limit")
    return sorted(paths, key=lambda path: (path.name.lower(), path.name))


def _merged(base: Document, overlay: Document) -> Document:
    merged = dict(base)
    for name, value in overlay.items():
        both_tables = type(value) is type(merged.get(name)) is dict
        merged[name] = _merged(merged[name], value) if both_tables else value
    return merged


def _remove(document: Document, names: list[str]) -> str:
    """Why the key could not be removed, or nothing."""
    table: Any = document
    for name in names:
        parent = table if type(table) is dict else {}
        if name not in parent:
            return f"the base scenario has no {quoted(name)} there{hint(name, parent)}"
        table = parent[name]
    del parent[name]
    return ""
