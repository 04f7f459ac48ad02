"""Many board games between AIs, summed up."""

from collections.abc import Iterable
from statistics import median
from typing import Any

from attrs import frozen

from conflict_tui.classic.rules.decisions import Decision
from conflict_tui.classic.rules.game import Classic
from conflict_tui.classic.rules.state import Setup, View
from conflict_tui.core.dice import derive_seed
from conflict_tui.core.game import Agent
from conflict_tui.match.batch import play_out
from conflict_tui.match.match import Match


@frozen
class Played:
    seats: tuple[int, ...]
    """The places of the seats that won."""
    entrants: tuple[int, ...]
    """The places in the series' list of the agents that won."""
    rounds: int
    stalemate: bool


@frozen
class Series:
    """Plays the game with a given number. That game depends on nothing but these fields."""

    setup: Setup
    agents: tuple[Agent[View, Decision], ...]
    seed: int
    rotate: bool = False
    """Each sequence of dice is played once for each seat, with the agents moved on by one."""

    def __call__(self, number: int) -> Played:
        seats = self.setup.seats
        deal, shift = divmod(number, len(seats)) if self.rotate else (number, 0)
        entrant = {seat: (place - shift) % len(seats) for place, seat in enumerate(seats)}
        match = Match.start(Classic(self.setup), {}, derive_seed(self.seed, "game", deal))
        scene = play_out(match, {seat: self.agents[entrant[seat]] for seat in seats}).state.scene
        return Played(
            seats=tuple(map(seats.index, scene.winners)),
            entrants=tuple(entrant[seat] for seat in scene.winners),
            rounds=scene.round,
            stalemate=scene.ending == "stalemate",
        )

    def summary(self, games: Iterable[Played]) -> dict[str, Any]:
        """`wins` is by seat, stalemate wins included; both partners are credited with a win."""
        played, places = list(games), range(len(self.agents))
        rounds = [game.rounds for game in played]
        return {
            "games": len(played),
            "players": len(self.agents),
            "wins": [sum(place in game.seats for game in played) for place in places],
            "wins_by_level": [sum(place in game.entrants for game in played) for place in places],
            "stalemates": sum(game.stalemate for game in played),
            "draws": sum(not game.seats for game in played),
            "rounds": {"median": median(rounds), "total": sum(rounds)},
        }
