"""The plan for a puzzle, kept until it is submitted. Trouble with its file never stops play."""

from contextlib import suppress

from conflict_tui.conflict2026.rules.decisions import Decision, Plan
from conflict_tui.core.errors import ConflictError
from conflict_tui.storage.files.atomic import remove_file
from conflict_tui.storage.files.problems import BadFile
from conflict_tui.storage.files.schema import PLAIN, read_file
from conflict_tui.storage.files.versions import FileFormat
from conflict_tui.storage.profile import Profile

PLAN_FORMAT = FileFormat()


class KeptPlan:
    def __init__(self, profile: Profile, puzzle: str) -> None:
        self._path = profile.folder / "puzzles" / "plans" / f"{puzzle}.toml"

    def read(self) -> Plan | None:
        with suppress(BadFile):
            return read_file(Plan, self._path, PLAN_FORMAT)
        return None

    def keep(self, _side: str, decision: Decision) -> None:
        if isinstance(decision, Plan):
            with suppress(ConflictError):
                PLAN_FORMAT.write(self._path, PLAIN.to_data(decision), "The plan")

    def forget(self) -> None:
        with suppress(OSError):
            remove_file(self._path)
