"""Ratings and head-to-head records, worked out from the results of rated matches."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import permutations, product

from attrs import Factory, define
from openskill.models import PlackettLuce, PlackettLuceRating

from conflict_tui.storage.server_files import Result

_MODEL = PlackettLuce()
_START, _SCALE = 1000, 40
"""The rating shown is the model's cautious estimate, which starts at 0, on a familiar scale."""
WON, LOST, DRAWN = "won", "lost", "drawn"


@define
class Competitor:
    """One player's record in one game."""

    skill: PlackettLuceRating = Factory(_MODEL.rating)
    outcomes: Counter[str] = Factory(Counter)
    against: defaultdict[str, Counter[str]] = Factory(lambda: defaultdict(Counter))
    """The outcomes against each opponent, by id."""
    rating: int = _START


class Ladder:
    def __init__(self, results: Mapping[str, Result]) -> None:
        """`results` are by the id of their match."""
        self._counted: set[str] = set()
        self._games: defaultdict[str, defaultdict[str, Competitor]] = defaultdict(
            lambda: defaultdict(Competitor)
        )
        for match in sorted(results, key=lambda match: results[match].ended):
            self.count(match, results[match])

    def of(self, game: str) -> Mapping[str, Competitor]:
        return self._games[game]

    def has_rated(self, player: str) -> bool:
        return any(player in competitors for competitors in self._games.values())

    def count(self, match: str, result: Result) -> bool:
        """Whether it counted: a match that has been counted before does not."""
        if match in self._counted:
            return False
        self._counted.add(match)
        competitors, teams = self._games[result.game], result.teams
        won = {team: not set(team).isdisjoint(result.winners) for team in teams}
        skills = _MODEL.rate(
            [[competitors[player].skill for player in team] for team in teams],
            ranks=[float(not won[team]) for team in teams],
        )
        outcome = {team: WON if won[team] else LOST if result.winners else DRAWN for team in teams}
        for team, new in zip(teams, skills, strict=True):
            for player, skill in zip(team, new, strict=True):
                competitors[player].skill = skill
                competitors[player].rating = round(_START + _SCALE * skill.ordinal())
                competitors[player].outcomes[outcome[team]] += 1
        for team, other in permutations(teams, 2):
            # Two who both lost to a third have settled nothing between them.
            if not outcome[team] == outcome[other] == LOST:
                for player, opponent in product(team, other):
                    competitors[player].against[opponent][outcome[team]] += 1
        return True
