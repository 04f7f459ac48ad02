"""The format number that every stored file opens with, and the way from an older one to today's."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from attrs import frozen

from conflict_tui.core.errors import ConflictError
from conflict_tui.storage.files.atomic import write_file
from conflict_tui.storage.files.problems import BadFile, Problem, reason

Migration = Callable[[dict[str, Any]], None]
"""Rewrites a document for the next format. It runs before any check, so it trusts nothing."""


def only_adds_keys(_: dict[str, Any]) -> None:
    """The migration to a format whose new keys have defaults that keep the old behaviour."""


class NewerFormat(BadFile):
    """Not damaged: a later release can read it."""


@frozen
class FileFormat:
    """The versions of one kind of file. Adding a migration raises its number by one."""

    migrations: tuple[Migration, ...] = ()
    """The first leads from format 1 to 2, and so on."""

    @property
    def number(self) -> int:
        """The format that is written today."""
        return len(self.migrations) + 1

    def upgrade(self, document: dict[str, Any], file: str) -> list[Problem]:
        """Removes `format` from the document and migrates the rest. Raises NewerFormat."""
        found = document.pop("format", None)
        self.refuse_newer(found, file)
        if found is None:
            return [Problem(("format",), f"is missing; put `format = {self.number}` first", file)]
        if found is True or found not in range(1, self.number + 1):
            known = " or ".join(map(str, range(1, self.number + 1)))
            advice = ", without quotes" if type(found) is str else ""
            return [Problem(("format",), f"must be {known}{advice}", file)]
        for migrate in self.migrations[int(found) - 1 :]:
            migrate(document)
        return []

    def write(
        self, path: Path, data: Mapping[str, object], what: str, previous: Path | None = None
    ) -> None:
        """Raises ConflictError, whose message opens with `what`."""
        import tomli_w  # Here, so that the launch does not pay for it.

        text = tomli_w.dumps({"format": self.number, **data})
        if "end" in data:  # With no line end after that table, the loss of even one byte shows.
            text = text.rstrip()
        try:
            write_file(path, [text.encode()], previous)
        except OSError as error:
            raise ConflictError(f"{what} could not be saved: {reason(error)}.") from None

    def refuse_newer(self, found: object, file: str) -> None:
        if type(found) is int and self.number < found < 2**63:
            cause = (
                f"is from a newer version of Conflict (format {found}; this version reads format "
                f"{self.number}). Upgrade to open it."
            )
            raise NewerFormat([Problem((), cause, file)])
