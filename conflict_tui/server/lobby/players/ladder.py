"""Elo ratings and head-to-head records, worked out from the results of rated matches."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import permutations, product
from statistics import fmean

from attrs import Factory, define, evolve

from conflict_tui.core.frozen import EMPTY, freeze
from conflict_tui.server.lobby.store.database import Table
from conflict_tui.server.lobby.store.records import Result

START, PROVISIONAL_GAMES = 1000.0, 5
K_PROVISIONAL, K_SETTLED = 64, 32
"""The most that one match can change a rating."""
WON, LOST, DRAWN = "won", "lost", "drawn"
_SCORES = {WON: 1.0, DRAWN: 0.5, LOST: 0.0}


@define
class Competitor:
    """One player's record in one game."""

    points: float = START
    outcomes: Counter[str] = Factory(Counter)
    against: defaultdict[str, Counter[str]] = Factory(lambda: defaultdict(Counter))
    """The outcomes against each opponent, by id."""

    @property
    def provisional(self) -> bool:
        return self.outcomes.total() < PROVISIONAL_GAMES

    @property
    def rating(self) -> str:
        return f"{round(self.points)}{'?' * self.provisional}"


class Ladder:
    def __init__(self, table: Table[Result]) -> None:
        self._table = table
        self.results: dict[str, Result] = dict(table)
        """By match, oldest first. One enters the table only once its save is on disk."""
        self._recount()

    def of(self, game: str) -> Mapping[str, Competitor]:
        return self._games[game]

    def has_rated(self, player: str) -> bool:
        return any(player in competitors for competitors in self._games.values())

    def count(self, match: str, result: Result) -> None:
        """A match that has been counted before is not counted again."""
        if match not in self.results:
            self.results[match] = result if result.struck else self._counted(result)

    def store(self, match: str) -> None:
        self._table.put(match, self.results.get(match))

    def strike(self, match: str) -> None:
        """Leaves every rating as it would be had the match never been played."""
        struck = self.results[match] = evolve(self.results[match], struck=True)
        for other, result in self.results.items():
            if result.game == struck.game and result.ended >= struck.ended:
                self.results[other] = evolve(result, changes=EMPTY)
        self._recount()

    def _recount(self) -> None:
        results, self.results = self.results, {}
        self._games: defaultdict[str, defaultdict[str, Competitor]] = defaultdict(
            lambda: defaultdict(Competitor)
        )
        for match in sorted(results, key=lambda match: results[match].ended):
            self.count(match, results[match])
            if match in self._table:
                self.store(match)

    def _counted(self, result: Result) -> Result:
        """Each team meets each other, at the mean of its players' ratings."""
        competitors, teams = self._games[result.game], result.teams
        won = {team: not set(team).isdisjoint(result.winners) for team in teams}
        outcome = {team: WON if won[team] else LOST if result.winners else DRAWN for team in teams}
        strength = {team: fmean(competitors[player].points for player in team) for team in teams}
        changes = {player: 0.0 for team in teams for player in team}
        for team, other in permutations(teams, 2):
            # Two who both lost to a third, or won as allies, have settled nothing between them.
            if result.winners and won[team] == won[other]:
                continue
            expected = 1 / (1 + 10 ** ((strength[other] - strength[team]) / 400))
            for player in team:
                k = K_PROVISIONAL if competitors[player].provisional else K_SETTLED
                changes[player] += k * (_SCORES[outcome[team]] - expected) / (len(teams) - 1)
            for player, opponent in product(team, other):
                competitors[player].against[opponent][outcome[team]] += 1
        result = evolve(result, changes=result.changes or freeze(changes))
        for team in teams:
            for player in team:
                competitors[player].points += result.changes.get(player, 0.0)
                competitors[player].outcomes[outcome[team]] += 1
        return result
