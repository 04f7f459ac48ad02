"""Tells what kind of thing a path holds, and checks it as that."""

import re
from contextlib import suppress
from pathlib import Path

from conflict_tui.storage.documents import read_text
from conflict_tui.storage.layers import HEAD
from conflict_tui.storage.problems import BadFile, Problem, quoted
from conflict_tui.storage.records import read_record
from conflict_tui.storage.saves import MAX_SAVE_BYTES, read_save
from conflict_tui.storage.scenarios import inspect_scenario
from conflict_tui.storage.settings import SETTINGS_FILE, read_settings

Verdict = tuple[str, tuple[Problem, ...]]


def inspect(path: Path) -> Verdict:
    """What it is, and notes that do not stop play. Raises BadFile with all that does."""
    try:
        is_file = path.exists() and not path.is_dir()
    except OSError:
        is_file = True  # Reading it will say why not.
    if not is_file:
        return _save(path) if path.suffix in (".toml", ".bak") else _scenario(path)
    keys = set()
    with suppress(BadFile):
        keys = set(re.findall(r"(?m)^[ \t]*(\w+)[ \t]*=", read_text(path, MAX_SAVE_BYTES)[:2000]))
    if "mode" in keys and "saved" not in keys:
        return f"The record of a game of {quoted(read_record(path).title)}.", ()
    if "game" in keys:
        return _save(path)
    if "rows" in keys:
        from conflict_tui.storage.boards import inspect_board

        board = inspect_board(path).board
        return f"The board {quoted(board.name)}, for {board.players} players.", ()
    if path.name == SETTINGS_FILE or "theme" in keys:
        if problems := read_settings(path)[1]:
            raise BadFile(problems)
        return "Settings.", ()
    if path.name.lower() == HEAD or (path.parent / HEAD).is_file():
        return _scenario(path.parent)
    return _save(path)


def _scenario(path: Path) -> Verdict:
    scenario, notes = inspect_scenario(path)
    counts = (
        f"{len(scenario.actions)} actions, {len(scenario.buildings)} buildings, "
        f"{len(scenario.sites)} sites, {len(scenario.actors)} side actors"
    )
    return f"The scenario {quoted(scenario.name)}: {counts}.", notes


def _save(path: Path) -> Verdict:
    save = read_save(path)
    heading = save.heading
    period = f"{'round' if heading.game == 'classic' else 'week'} {len(save.transcript.chapters)}"
    return f"A save of {quoted(heading.title)}, in {period}.", save.notes
