"""The two games by their ids: their rules, and the AIs that play them."""

from collections.abc import Mapping

from conflict_tui.core.dice import derive_seed
from conflict_tui.core.game import AnyAgent, AnyGame
from conflict_tui.match.match import Match
from conflict_tui.match.transcript import AnyTranscript, Player

CONFLICT_2026 = "conflict-2026"
CLASSIC = "classic"
LEVELS = ("random", "easy", "normal", "hard")


def game_of(transcript: AnyTranscript) -> AnyGame:
    # Imported on demand, so that neither game pays for the other at launch.
    if transcript.game == CLASSIC:
        from conflict_tui.classic.rules.game import Classic

        return Classic(transcript.setup)
    from conflict_tui.conflict2026.rules.game import Conflict2026

    return Conflict2026(transcript.setup)


def resume(transcript: AnyTranscript) -> Match:
    return Match(game_of(transcript), transcript)


def agents_for(match: Match, given: Mapping[str, AnyAgent]) -> dict[str, AnyAgent]:
    """An agent for each seat that no person holds."""
    return {
        seat: given[seat] if seat in given else _agent(match.game, seat, player)
        for seat, player in match.players.items()
        if not player.is_human
    }


def _agent(game: AnyGame, seat: str, player: Player) -> AnyAgent:
    if game.id == CLASSIC:
        from conflict_tui.classic.ai.levels import classic_agent

        return classic_agent(player.level)
    from conflict_tui.conflict2026.ai.levels import agent

    return agent(seat, player.level, player.doctrine, derive_seed(player.seed, "doctrine"))
