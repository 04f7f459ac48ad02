"""Builds the converters of a save once, in the fork server, for every process that is killed."""

from pathlib import Path

from conflict_tui.conflict2026.ai import levels  # noqa: F401
from conflict_tui.storage.saves.loading import read_save
from conflict_tui.storage.saves.text import SaveText

_save = read_save(Path(__file__).parents[2] / "storage" / "format-2" / "stock.toml")
SaveText().pieces(_save.header, _save.transcript)
