"""Each day's table, from the scores that the players' own processes have recorded."""

import asyncio
from collections import defaultdict

from conflict_tui.games import MAIN_GAME
from conflict_tui.server.lobby.store.database import Table
from conflict_tui.server.lobby.store.folder import ServerFolder
from conflict_tui.server.lobby.store.records import DailyScore
from conflict_tui.storage.profile import DAILY_FOLDER, Profile


class DailyScores:
    def __init__(self, folder: ServerFolder, table: Table[DailyScore]) -> None:
        self._folder, self._table = folder, table
        self.by_day: defaultdict[str, dict[str, DailyScore]] = defaultdict(dict)
        """And then by player."""
        for key, score in table.items():
            self.by_day[score.day][key.partition("/")[2]] = score

    async def collect(self, *players: str) -> None:
        """A score enters the table of the day on which its game was begun, however late."""
        found = await asyncio.to_thread(lambda: {player: self._new(player) for player in players})
        for player, scores in found.items():
            for score in scores:
                self._enter(player, score)

    def hand_over(self, former: str, player: str) -> None:
        """Of two tries at one day, the player's own is the one that is listed."""
        for day, scores in self.by_day.items():
            if former in scores and player not in scores:
                self._table.put(f"{day}/{former}", None)
                self._enter(player, scores.pop(former))

    def _enter(self, player: str, score: DailyScore) -> None:
        self._table.put(f"{score.day}/{player}", score)
        self.by_day[score.day][player] = score

    def _new(self, player: str) -> list[DailyScore]:
        home, found = self._folder.home(player), []
        for day in (path.stem for path in (home / DAILY_FOLDER).glob("*.toml")):
            if f"{day}/{player}" not in self._table and (record := Profile(home).daily_record(day)):
                score = MAIN_GAME.parts.score(record)
                found.append(DailyScore(day, score.points, score.verdict, record.advised))
        return found
