"""A player's preferences."""

from pathlib import Path
from typing import Literal

from attrs import asdict, evolve, frozen

from conflict_tui.core.errors import ConflictError
from conflict_tui.storage.atomic import write_file
from conflict_tui.storage.problems import BadFile, Problem, reason

SETTINGS_FILE = "settings.toml"

Theme = Literal["dark", "light", "high-contrast", "colour-blind"]
Animation = Literal["normal", "fast", "slow", "off"]
Typing = Literal["normal", "fast", "slow", "instant"]
Glyphs = Literal["full", "basic", "ascii"]


@frozen
class Settings:
    theme: Theme = "dark"
    animation: Animation = "normal"
    typing: Typing = "normal"
    glyphs: Glyphs = "full"
    mouse: bool = True


def read_settings(path: Path) -> tuple[Settings, tuple[Problem, ...]]:
    """Never fails: a setting that cannot be read keeps its default, and has a problem to show."""
    # Imported here, so that a launch without a settings file pays for none of it.
    if not _exists(path):
        return Settings(), ()
    from conflict_tui.storage.strict import Reading, read
    from conflict_tui.storage.toml_files import read_document
    from conflict_tui.storage.versions import take_format

    try:
        document = read_document(path)
        problems = take_format(document, str(path))
    except BadFile as error:
        return Settings(), error.problems
    reading = Reading()
    read(Settings, document, reading)
    wrong = {str(problem.key[0]).lower() for problem in reading.problems}
    sound = {name: value for name, value in document.items() if name.lower() not in wrong}
    problems += [evolve(problem, file=str(path)) for problem in reading.problems]
    return read(Settings, sound, Reading()), tuple(problems)


def write_settings(path: Path, settings: Settings) -> None:
    """A file that could not be read in full is kept beside the new one. Raises ConflictError."""
    import tomli_w

    from conflict_tui.storage.versions import FORMAT

    text = tomli_w.dumps({"format": FORMAT, **asdict(settings)})
    _, problems = read_settings(path)
    try:
        write_file(path, [text.encode()], path.with_suffix(".old") if problems else None)
    except OSError as error:
        raise ConflictError(f"The settings could not be saved: {reason(error)}.") from None


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:
        return False
