"""Where the networks' weights are kept. This module alone does without NumPy."""

import zlib
from functools import cache
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from conflict_tui.core.errors import ConflictError
from conflict_tui.storage.files.locations import STOCK_SCENARIO, saves_folder, scenario_root

SHIPPED = (STOCK_SCENARIO, "deep-war", "eight-weeks", "first-edition")
STOCK_DEALT = f"{STOCK_SCENARIO}-dealt"
"""It takes the place of the stock network in a dealt game."""
UNREADABLE = (OSError, EOFError, ValueError, KeyError, RuntimeError, BadZipFile, zlib.error)


def shipped_file(name: str) -> Path:
    return scenario_root() / "expert" / f"{name}.npz"


def own_folder() -> Path:
    """For the networks that a player has trained."""
    return saves_folder() / "expert"


def weight_files() -> list[Path]:
    try:
        own = sorted(own_folder().glob("*.npz"))
    except OSError:
        own = []  # A server's workers may not read it.
    return [*map(shipped_file, SHIPPED), *own]


def refusal(file: Path) -> ConflictError:
    fault = "damaged" if file.exists() else "missing"
    remedy = "Delete it, or train it again" if file.parent == own_folder() else "Reinstall the game"
    return ConflictError(
        f"The expert's weights in {file} are {fault}. {remedy}; the other levels do not need them."
    )


@cache
def check_weight_files() -> None:
    """Raises ConflictError before a game begins, and not in the middle of a decision."""
    for file in (*weight_files(), shipped_file(STOCK_DEALT)):
        try:
            with ZipFile(file) as archive:
                if archive.testzip() is not None:
                    raise refusal(file)
        except UNREADABLE:
            raise refusal(file) from None
