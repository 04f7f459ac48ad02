"""Finds the bots that a saved game was played against, without letting a save run code."""

from collections.abc import Mapping

from conflict_tui.core.errors import ConflictError
from conflict_tui.core.game import AnyAgent
from conflict_tui.games import MAIN_GAME, describe
from conflict_tui.match.transcript import AnyTranscript
from conflict_tui.storage.files.problems import quoted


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
