"""Whether a game is played at the brisk pace. The screens and plain mode both use this."""

from contextlib import suppress
from typing import Any

from attrs import evolve

from conflict_tui.core.errors import ConflictError
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.settings import Settings


class Pace:
    def __init__(self, profile: Profile, settings: Settings, flag: bool = False) -> None:
        """`flag` is `--brisk`, which outranks the setting until the player switches."""
        self._profile = profile
        self.settings = settings
        self.brisk = flag or settings.brisk

    def switch(self) -> str:
        """Changes the pace and the setting, and says so."""
        self.brisk = not self.brisk
        told = "The pace is now brisk." if self.brisk else "Each phase now has its own stop."
        try:
            self._save(brisk=self.brisk, brisk_offered=True)
        except ConflictError as error:
            return f"{told} {error}"
        return told

    def take_offer(self) -> bool:
        """True once for each player who has not found the brisk pace by themselves."""
        if self.settings.brisk_offered:
            return False
        with suppress(ConflictError):  # Then it is offered again after the next game.
            self._save(brisk_offered=True)
        return not self.brisk

    def _save(self, **changes: Any) -> None:
        self.settings = evolve(self.settings, **changes)
        self._profile.change_settings(**changes)
