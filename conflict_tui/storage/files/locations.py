"""Where the shipped scenarios are, and where a player's files go."""

import os
import sys
from pathlib import Path

STOCK_SCENARIO = "conflict-2026"
ADMIN_SOCKET = "admin.sock"
"""In a running server's folder."""
HOSTED_SCENARIOS: dict[Path, bool] = {}
"""In a server's processes: the host's own scenarios, and whether each is offered for new games."""
_PACKAGE = Path(__file__).resolve().parents[2]


def scenario_root() -> Path:
    """The folder of shipped data: inside the package once installed, beside it in a checkout."""
    installed = _PACKAGE / "scenario"
    return installed if installed.is_dir() else _PACKAGE.parent / "scenario"


def saves_folder(flag: Path | None = None) -> Path:
    """`--saves`, else CONFLICT_SAVES, else `saves/` in a checkout, else the user's data folder."""
    if chosen := flag or os.environ.get("CONFLICT_SAVES"):
        # Path.expanduser would raise on a name such as "~old".
        return Path(os.path.expanduser(chosen))  # noqa: PTH111
    checkout = _PACKAGE.parent
    if (checkout / "pyproject.toml").is_file() and (checkout / "scenario").is_dir():
        return checkout / "saves"
    if sys.platform == "darwin":
        # Some versions of platformdirs follow XDG_DATA_HOME here, so saves may be in either place.
        usual = Path.home() / "Library" / "Application Support" / "conflict"
        other = Path(os.environ.get("XDG_DATA_HOME", "").strip() or usual.parent, "conflict")
        return max(filter(Path.is_dir, (usual, other)), key=os.path.getmtime, default=usual)
    from platformdirs import user_data_path

    return user_data_path("conflict", appauthor=False)
