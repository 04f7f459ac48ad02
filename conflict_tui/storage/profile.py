"""One player's saves, settings and Service Record, in one folder."""

from pathlib import Path

from conflict_tui.storage.settings import Settings, read_settings, write_settings


class Profile:
    """Cheap to make: nothing is read, written or imported until it is asked for."""

    def __init__(self, folder: Path, max_saves: int | None = None) -> None:
        self.folder = folder
        self.max_saves = max_saves

    def settings(self) -> Settings:
        return read_settings(self.folder / "settings.toml")[0]

    def save_settings(self, settings: Settings) -> None:
        """Raises ConflictError if the folder cannot be written."""
        write_settings(self.folder / "settings.toml", settings)
