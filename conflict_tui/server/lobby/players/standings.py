"""The ladder of each game and each day's scores, as the tables that a player is shown."""

from collections.abc import Iterator, Mapping
from heapq import nlargest

from conflict_tui.games import GAMES
from conflict_tui.server.lobby.overview import Overview
from conflict_tui.server.lobby.players.daily_scores import DailyScores
from conflict_tui.server.lobby.players.ladder import DRAWN, LOST, WON
from conflict_tui.server.wire.summaries import Row, Tables

ROWS_SHOWN, DAYS_SHOWN = 100, 30
_LADDER_COLUMNS = ("Rating", "Won", "Lost", "Drawn", "You against them")


def standings(lobby: Overview, daily: DailyScores, viewer: str, today: str) -> Tables:
    """Each has the best, the viewer, and everyone whom the viewer has played."""

    def ranked(points: Mapping[str, float], *wanted: str) -> Iterator[tuple[str, Row]]:
        listed = (p for p in points if lobby.accounts.name_of(p) and p not in lobby.bans.players)
        for rank, player in enumerate(sorted(listed, key=lambda p: -points[p]), 1):
            if rank <= ROWS_SHOWN or player == viewer or player in wanted:
                yield player, (str(rank), lobby.accounts.name_of(player))

    def ladder(game: str) -> Iterator[Row]:
        everyone = lobby.ladder.of(game)
        met = everyone[viewer].against if viewer in everyone else {}
        for player, row in ranked({p: each.points for p, each in everyone.items()}, *met):
            outcomes, yours = everyone[player].outcomes, met.get(player)
            against = f"won {yours[WON]}, lost {yours[LOST]}" if yours else ""
            against += f", drew {yours[DRAWN]}" if yours and yours[DRAWN] else ""
            counts = (str(outcomes[each]) for each in (WON, LOST, DRAWN))
            yield *row, everyone[player].rating, *counts, against

    def day_rows(day: str) -> Iterator[Row]:
        scores = daily.by_day.get(day, {})
        for player, row in ranked({p: score.points for p, score in scores.items()}):
            score = scores[player]
            yield *row, str(score.points), score.verdict + ", with the advisor" * score.advised

    tables: Tables = {game.title: (_LADDER_COLUMNS, [*ladder(game.id)]) for game in GAMES.values()}
    for day in (today, *nlargest(DAYS_SHOWN, (day for day in daily.by_day if day < today))):
        title = "Today's daily game" if day == today else f"Daily game of {day}"
        tables[title] = ("Points", "Result"), [*day_rows(day)]
    return tables
