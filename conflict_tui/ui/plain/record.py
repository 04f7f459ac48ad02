"""The Service Record in sentences, without its charts."""

from collections.abc import Iterator, Mapping

from conflict_tui.core.wording import capital, counted, listed
from conflict_tui.games import MAIN_GAME
from conflict_tui.storage.records.service_record import (
    RecentGame,
    Results,
    ServiceRecord,
    Summary,
    marks_of,
)

_RECENT = 5


def record_sentences(records: Mapping[str, ServiceRecord]) -> Iterator[str]:
    for record in records.values():
        game = record.game
        if game is MAIN_GAME or record.finished:
            gap = "" if game is MAIN_GAME else "\n"
            yield from _summary(gap + capital(game.phrase), record.summary)
            if game is MAIN_GAME:
                yield from MAIN_GAME.parts.record_sentences(record)
    if unreadable := records[MAIN_GAME.id].unreadable:
        yield f"{counted(len(unreadable), 'record')} could not be read."


def _summary(game: str, summary: Summary) -> Iterator[str]:
    apart = f" Of those, {summary.hot_seat.games} hot-seat and {summary.practice} practice."
    counted_apart = summary.hot_seat.games or summary.practice
    yield f"{game}: {counted(summary.games, 'finished game')}.{apart if counted_apart else ''}"
    for title, results in (
        ("In all", summary.results),
        *((f"As {side.title()}", each) for side, each in summary.by_side.items()),
        *((f"Against {level}", each) for level, each in summary.by_opponent.items()),
    ):
        if results.games:
            yield f"{title}: {_tally(results)}."
    if recent := [_recent(each) for each in summary.recent[:_RECENT]]:
        yield f"Latest first: {listed(recent)}."


def _recent(game: RecentGame) -> str:
    marks = ["practice"] * game.practice + marks_of(game)
    return game.result.replace("_", " ") + (f" ({', '.join(marks)})" if marks else "")


def _tally(results: Results) -> str:
    figures = {
        "games": results.games,
        "victories": results.won,
        "defeats": results.lost,
        "ceasefires": results.ceasefires,
        "draws": results.draws,
    }
    return ", ".join(f"{name} {figure}" for name, figure in figures.items() if figure)
