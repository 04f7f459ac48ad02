"""Puts a staged position on the real screens."""

from attrs import evolve

from conflict_tui.core.dice import Dice
from conflict_tui.match.match import Match
from conflict_tui.match.transcript import Chapter, Player


def match_at(table, **players):
    """Every seat that is not given a player is a person's."""
    seated = dict.fromkeys(table.game.seats, Player()) | players
    state = evolve(table.state, dice=Dice(4))
    transcript = Match.start(table.game, seated, 1).transcript()
    return Match(table.game, evolve(transcript, state=state, chapters=(Chapter(state),)))
