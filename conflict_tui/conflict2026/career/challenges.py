"""What a player might try next."""

from collections.abc import Sequence

from attrs import frozen

from conflict_tui.conflict2026 import HANDICAPS
from conflict_tui.conflict2026.career.progress import CAREER_LEVELS, PATHS, Career
from conflict_tui.storage.records.game_record import GameRecord
from conflict_tui.storage.records.service_record import ServiceRecord


@frozen
class Challenge:
    level: str
    handicap: int = 0
    path: str = ""

    @property
    def side(self) -> str | None:
        """None if either will do."""
        return PATHS[self.path][0] if self.path else None

    @property
    def words(self) -> str:
        by = f" by {PATHS[self.path][1]}" if self.path else ""
        handicap = f" with handicap {self.handicap}" if self.handicap else ""
        return f"beat the {self.level} AI{by}{handicap}"


def challenges(career: Career) -> list[Challenge]:
    """The next level, then a path and a handicap still to be won, the one that lags first."""
    if (level := career.best_level) is None:
        return [Challenge(CAREER_LEVELS[0])]
    stronger = [Challenge(each) for each in CAREER_LEVELS[CAREER_LEVELS.index(level) + 1 :]]
    won, beaten = career.checklist, career.handicap_beaten(level) or 0
    paths = [
        Challenge(each, path=path)
        for each in reversed(CAREER_LEVELS[: CAREER_LEVELS.index(level) + 1])
        for path in PATHS
        if (path, each) not in won
    ]
    handicap = [Challenge(level, beaten + 1)] if beaten < HANDICAPS else []
    paths_lag = sum((path, level) in won for path in PATHS) <= beaten
    return stronger[:1] + (paths[:1] + handicap if paths_lag else handicap + paths[:1])


def next_in_words(career: Career) -> str:
    if found := challenges(career):
        return f"Next challenge: {found[0].words}."
    return "Every path and every handicap is won."


def next_challenge(games: Sequence[GameRecord]) -> str:
    """For the main menu."""
    return next_in_words(Career(games))


def career_data(record: ServiceRecord) -> dict[str, object]:
    """The `career` key of `conflict record --json`."""
    career = Career(record.counted)
    won = career.checklist
    return {
        "rank": career.rank,
        "merit": career.merit,
        "paths": {level: [p for p in PATHS if (p, level) in won] for level in CAREER_LEVELS},
        "handicaps": {level: career.handicap_unlocked(level) for level in CAREER_LEVELS},
        "next": next_in_words(career),
    }
