"""Finished games with only the events that a test names."""

from conflict_tui.conflict2026.rules.state import Outcome, Phase
from conflict_tui.match.transcript import Chapter
from tests.tools.positions import altered
from tests.tools.storage.games import seated, young_war

PATHS = {"israel": "economic_collapse", "iran": "civilian_unrest", None: None}


def ended(game_id, winner, *people, events=(), **changes):
    """A game with just these events, and just this ending."""
    game = young_war()
    state = altered(
        game.state, {"board.outcome": Outcome(winner, PATHS[winner]), "phase": Phase.OVER}
    )
    state = altered(state, {"awaited": (), "board.nations.israel.influence": {"china": 40}})
    chapters = (Chapter(state, events=tuple(events)),)
    return seated(game, *people, id=game_id, state=state, chapters=chapters, **changes)
