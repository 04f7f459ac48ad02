"""The format number that every stored file opens with."""

from conflict_tui.storage.problems import BadFile, Problem
from conflict_tui.storage.toml_files import Document

FORMAT = 1


class NewerFormat(BadFile):
    """Not damaged: a later release can read it."""


def take_format(document: Document, file: str) -> list[Problem]:
    """Removes `format` from the document. Raises NewerFormat, since nothing more can be said."""
    version = document.pop("format", None)
    if version is None:
        return [Problem(("format",), f"is missing; put `format = {FORMAT}` first", file)]
    if type(version) is int and FORMAT < version < 2**63:
        cause = (
            f"is from a newer version of Conflict (format {version}; this version reads format "
            f"{FORMAT}). Upgrade to open it."
        )
        raise NewerFormat([Problem((), cause, file)])
    if version != FORMAT or version is True:
        return [Problem(("format",), f"must be {FORMAT}", file)]
    return []
