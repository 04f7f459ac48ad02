"""What a player is offered when a save is damaged: the copy from one save earlier."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from conflict_tui.core.errors import ConflictError
from conflict_tui.storage.files.problems import one_line
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.saves.loading import DamagedSave, Save


async def load_or_ask(
    profile: Profile, path: Path, confirm: Callable[[str], Awaitable[object]]
) -> Save | None:
    """The save, or its previous copy if the player agrees to that. None if they do not."""
    try:
        return profile.load(path)
    except DamagedSave as damage:
        if damage.previous is None:
            raise
        question = f"{damage}\n\nThe previous copy, from one decision earlier, is sound."
        return profile.load(damage.previous) if await confirm(question) else None


def load_or_advise(profile: Profile, path: Path, advice: str) -> Save:
    """Where nobody can be asked, the error says how to open the copy. `{}` stands for its path."""
    try:
        return profile.load(path)
    except DamagedSave as damage:
        if damage.previous is None:
            raise
        how = advice.format(one_line(str(damage.previous)))
        raise PreviousCopyIsSound(f"{damage}\nThe previous copy is sound: {how}") from None


class PreviousCopyIsSound(ConflictError):
    """A save is damaged, and the message says how to go on from the copy before it."""
