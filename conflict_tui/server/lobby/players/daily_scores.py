"""Reads a player's score in today's daily game, which their own process has recorded."""

from pathlib import Path

from conflict_tui.games import MAIN_GAME
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.server_files import DailyScore


def daily_score(home: Path, day: str) -> DailyScore | None:
    if (record := Profile(home).daily_record(day)) is None:
        return None
    score = MAIN_GAME.parts.score(record)
    return DailyScore(day, score.points, score.verdict, record.advised)
