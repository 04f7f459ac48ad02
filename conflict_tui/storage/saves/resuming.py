"""Settled before a save is played on: the previous copy of a damaged one, and any bot."""

from collections.abc import Awaitable, Callable, Mapping
from pathlib import Path

from conflict_tui.core.errors import ConflictError
from conflict_tui.core.game import AnyAgent
from conflict_tui.games import MAIN_GAME, describe
from conflict_tui.match.transcript import AnyTranscript
from conflict_tui.storage.files.problems import one_line, quoted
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


def bots_for(transcript: AnyTranscript, allowed: str | None) -> Mapping[str, AnyAgent]:
    """Loads the bot that the command line names. A name in a save alone is never imported."""
    game, bots = describe(transcript.game), {}
    for seat, player in transcript.players.items():
        if not player.is_human and player.level not in game.levels:
            if player.level != allowed or game is not MAIN_GAME:
                raise ConflictError(
                    f"This game is against the bot {quoted(player.level)}. A save never runs code "
                    "by itself: if you trust that bot, name it with `conflict resume --ai`."
                )
            bots[seat] = MAIN_GAME.parts.bots(player.level)
    return bots
