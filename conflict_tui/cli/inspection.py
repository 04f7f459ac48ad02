"""For `conflict check`: tells what kind of file or folder a path is, and checks it as that."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from conflict_tui.classic.saving.boards import inspect_board
from conflict_tui.conflict2026.career.solved import SOLVED_FORMAT, Solved
from conflict_tui.conflict2026.scenarios.loading import inspect_scenario
from conflict_tui.games import describe
from conflict_tui.storage.files.overlays import HEAD
from conflict_tui.storage.files.problems import BadFile, Problem, quoted
from conflict_tui.storage.files.schema import read_file
from conflict_tui.storage.files.toml_files import read_text
from conflict_tui.storage.records.daily import TRY_FORMAT, ScoredTry
from conflict_tui.storage.records.game_record import read_record
from conflict_tui.storage.saves.loading import MAX_SAVE_BYTES, read_save
from conflict_tui.storage.settings import SETTINGS_FILE, read_settings

Verdict = tuple[str, tuple[Problem, ...]]
_KEY = re.compile(r"(?m)^[ \t]*(\w+)[ \t]*=")
_FIRST_KEYS = 40


def contents(path: Path) -> list[Path]:
    """The files of a folder of boards, saves or records. Anything else stands for itself."""
    try:
        files = sorted(path.glob("[!.]*.[tT][oO][mM][lL]"))
    except (OSError, ValueError):
        return [path]
    is_scenario = any(file.name.lower() == HEAD for file in files)
    return files if not is_scenario and any(map(_checker_for, files)) else [path]


def inspect(path: Path) -> Verdict:
    """What it is, and notes that do not stop play. Raises BadFile with all that does."""
    try:
        is_file = path.exists() and not path.is_dir()
    except OSError:
        is_file = True  # Reading it will say why not.
    if not is_file:
        return _save(path) if path.suffix in (".toml", ".bak") else _scenario(path)
    if checker := _checker_for(path):
        return checker(path)
    if path.name.lower() == HEAD or os.path.isfile(path.parent / HEAD):  # noqa: PTH113
        return _scenario(path.parent)
    return _save(path)


def _checker_for(path: Path) -> Callable[[Path], Verdict] | None:
    """Goes by the first keys, so that it also knows a file that is not valid TOML."""
    keys = set()
    with suppress(BadFile):
        found = _KEY.finditer(read_text(path, MAX_SAVE_BYTES))
        keys = {key[1].lower() for key in islice(found, _FIRST_KEYS)}
    if "mode" in keys and "saved" not in keys:
        return _record
    by_key = {"game": _save, "rows": _board, "digest": _daily_try, "solved": _solved}
    last = _settings if path.name == SETTINGS_FILE or "theme" in keys else None
    return next((checker for key, checker in by_key.items() if key in keys), last)


def _record(path: Path) -> Verdict:
    return f"The record of a game of {quoted(read_record(path).title)}.", ()


def _daily_try(path: Path) -> Verdict:
    read_file(ScoredTry, path, TRY_FORMAT)
    return "A scored try at a daily game.", ()


def _solved(path: Path) -> Verdict:
    read_file(Solved, path, SOLVED_FORMAT)
    return "The solved puzzles, or the missions won.", ()


def _board(path: Path) -> Verdict:
    board = inspect_board(path).board
    return f"The board {quoted(board.name)}, for {board.players} players.", ()


def _settings(path: Path) -> Verdict:
    if problems := read_settings(path)[1]:
        raise BadFile(problems)
    return "Settings.", ()


def _scenario(path: Path) -> Verdict:
    scenario, notes = inspect_scenario(path)
    counts = (
        f"{len(scenario.actions)} actions, {len(scenario.buildings)} buildings, "
        f"{len(scenario.sites)} sites, {len(scenario.actors)} side actors"
    )
    return f"The scenario {quoted(scenario.name)}: {counts}.", notes


def _save(path: Path) -> Verdict:
    save = read_save(path)
    header = save.header
    period = f"{describe(header.game).period} {len(save.transcript.chapters)}"
    return f"A save of {quoted(header.title)}, in {period}.", save.notes
