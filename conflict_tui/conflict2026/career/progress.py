"""How far a player has come: the rank, the paths won at each level, and the handicaps."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from attrs import field, frozen

from conflict_tui.conflict2026 import HANDICAPS, LEVELS
from conflict_tui.conflict2026.career.score import score_of
from conflict_tui.storage.records.game_record import GameRecord

CAREER_LEVELS = LEVELS[LEVELS.index("easy") :]
"""Beating `random` proves nothing."""
PATHS = {
    "remove_nuclear_material": ("israel", "Remove Nuclear Material"),
    "government_overthrow": ("israel", "Government Overthrow"),
    "hezbollah_de_weaponization": ("israel", "Hezbollah De-weaponization"),
    "economic_collapse": ("israel", "Economic Collapse"),
    "political_isolation": ("iran", "Political Isolation"),
    "devastating_military_attack": ("iran", "Devastating Military Attack"),
    "civilian_unrest": ("iran", "Civilian Unrest"),
    "government_collapse": ("iran", "Government Collapse"),
}
"""The stock scenario's, with side and name, so that the main menu need not load it."""
RANKS = (
    (0, "Aide"),
    (200, "Desk Officer"),
    (800, "Analyst"),
    (1_800, "Attaché"),
    (3_200, "Counsellor"),
    (5_000, "Envoy"),
    (7_500, "Ambassador"),
    (10_500, "Security Adviser"),
    (14_000, "Minister"),
    (18_000, "Head of Government"),
)


def _in_shipped_scenarios(games: Sequence[GameRecord]) -> Sequence[GameRecord]:
    return [game for game in games if not game.own_scenario]


@frozen
class Career:
    games: Sequence[GameRecord] = field(converter=_in_shipped_scenarios)
    """Those that count: neither practice nor hot-seat."""

    @property
    def merit(self) -> int:
        """The best score for each path won, for a ceasefire, and for any other game, added up.

        So it rises by doing something new or doing it better, and not by repeating it.
        """
        best: dict[str, int] = {}
        for game in self.games:
            score = score_of(game)
            if score.result == "victory" and game.path in PATHS:
                kind = game.path
            else:
                kind = "ceasefire" if score.result == "ceasefire" else "other"
            best[kind] = max(best.get(kind, 0), score.points)
        return sum(best.values())

    @property
    def rank(self) -> str:
        merit = self.merit
        return [rank for needed, rank in RANKS if needed <= merit][-1]

    @property
    def next_rank(self) -> tuple[int, str] | None:
        """The merit that it needs, and its name."""
        merit = self.merit
        return next((each for each in RANKS if each[0] > merit), None)

    @property
    def checklist(self) -> Mapping[tuple[str, str], bool]:
        """Each (path, level) that has been won, and whether it was ever won without the advisor."""
        won: dict[tuple[str, str], bool] = {}
        for level in CAREER_LEVELS:
            for game in self._victories[level]:
                won[game.path, level] = won.get((game.path, level), False) or not game.advised
        return won

    @property
    def best_level(self) -> str | None:
        """The strongest that has been beaten."""
        return next((level for level in reversed(CAREER_LEVELS) if self._victories[level]), None)

    def handicap_beaten(self, level: str) -> int | None:
        """The highest won with against this level or a stronger one. None if there is no win."""
        stronger = CAREER_LEVELS[CAREER_LEVELS.index(level) :] if level in CAREER_LEVELS else ()
        return max((g.handicap for each in stronger for g in self._victories[each]), default=None)

    def handicap_unlocked(self, level: str) -> int:
        """The highest that may be played against a level."""
        beaten = self.handicap_beaten(level)
        return 0 if beaten is None else min(HANDICAPS, beaten + 1)

    @cached_property
    def _victories(self) -> Mapping[str, list[GameRecord]]:
        """By level."""
        won = [game for game in self.games if game.seats[0] in game.winners]
        return {level: [g for g in won if level in g.opponents.values()] for level in CAREER_LEVELS}
