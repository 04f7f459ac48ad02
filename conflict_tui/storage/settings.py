"""A player's preferences."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Literal

from attrs import asdict, evolve, frozen

from conflict_tui.storage.files.problems import BadFile, Problem
from conflict_tui.storage.files.versions import FileFormat

SETTINGS_FILE = "settings.toml"
SETTINGS_FORMAT = FileFormat()

Theme = Literal["dark", "light", "high-contrast", "colour-blind"]
Animation = Literal["normal", "fast", "slow", "off"]
Typing = Literal["normal", "fast", "slow", "instant"]
Advisor = Literal["normal", "expert"]
Glyphs = Literal["full", "basic", "ascii"]


@frozen
class Settings:
    """Each is a number, a text, a choice or a switch, which are read without cattrs."""

    theme: Theme = "dark"
    animation: Animation = "normal"
    typing: Typing = "normal"
    glyphs: Glyphs = "full"
    mouse: bool = True
    alerts: bool = True
    reorder_text: bool = True
    advisor: Advisor = "normal"
    brisk: bool = False
    brisk_offered: bool = False


def read_settings(path: Path) -> tuple[Settings, tuple[Problem, ...]]:
    """Never fails: a setting that cannot be read keeps its default, and has a problem to show."""
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists can raise)
        return Settings(), ()
    # Imported here, so that a launch without a settings file pays for none of it.
    from conflict_tui.storage.files.reading import Reading
    from conflict_tui.storage.files.toml_files import read_document
    from conflict_tui.storage.files.value_hooks import Invalid, value_hook

    reading, values = Reading(), {}
    try:
        document = reading.tidied(read_document(path))
        reading.problems += SETTINGS_FORMAT.upgrade(document, str(path))
    except BadFile as error:
        return Settings(), error.problems
    hooks = {name: value_hook(kind) for name, kind in Settings.__annotations__.items()}
    for name, value in document.items():
        try:
            if (hook := hooks.get(name)) is None:
                raise Invalid("is not a known key", name, hooks)
            values[name] = hook[0](value, None)
        except Invalid as error:
            reading.fault((name,), error.cause, error.word, error.known)
    return Settings(**values), tuple(evolve(p, file=str(path)) for p in reading.problems)


def write_settings(path: Path, settings: Settings) -> None:
    """A file that could not be read in full is kept beside the new one. Raises ConflictError."""
    from conflict_tui.storage.files.toml_files import read_document

    found = None
    with suppress(BadFile):
        found = read_document(path).get("format")
    SETTINGS_FORMAT.refuse_newer(found, path.name)
    faulty = path.with_suffix(".old") if read_settings(path)[1] else None
    SETTINGS_FORMAT.write(path, asdict(settings), "The settings", faulty)
