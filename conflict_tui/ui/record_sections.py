"""What a Service Record shows, for the screens and plain mode alike, and what every game has."""

from collections.abc import Iterator, Mapping, Sequence

from attrs import frozen

from conflict_tui.core.frozen import EMPTY
from conflict_tui.core.wording import capital, counted
from conflict_tui.storage.records.service_record import RecentGame, ServiceRecord
from conflict_tui.storage.saves.header import moment

_RECENT_SHOWN = 8
_TONES = {"victory": "good", "defeat": "bad", "ceasefire": "info"}
_OPPONENTS = {"human": "a person", "bot": "a bot", "mixed": "a mix"}


@frozen
class Row:
    label: str
    figures: Sequence[object] = ()
    """One for each column. None is a blank, and a bool a victory, alone or with the advisor."""
    most: int = 0
    """If it is given, the one figure has a bar, which is full at this."""
    tone: str = "text"
    """The palette's colour for the bar, or else for the label."""


@frozen
class Section:
    """It is left out if it has no rows."""

    title: str
    rows: Sequence[Row]
    columns: Mapping[str, str] = EMPTY
    """What each is called in a sentence, and in a heading."""
    by_week: Sequence[float] = ()
    """For a chart."""


def common_sections(record: ServiceRecord, sides: str) -> list[Section]:
    summary = record.summary
    match_ups = {
        **{f"As {record.name_of('sides', side)}": r for side, r in summary.by_side.items()},
        **{f"Against {_OPPONENTS.get(who, who)}": r for who, r in summary.by_opponent.items()},
    }
    recent = summary.recent[:_RECENT_SHOWN]
    return [
        Section("Results", list(_results(record))),
        Section("Recent games", [row for game in recent for row in _recent(record, game)]),
        Section(
            f"{sides} and opponents",
            [Row(label, (r.games, r.won, r.lost)) for label, r in match_ups.items()],
            {word: word for word in ("games", "won", "lost")},
        ),
    ]


def _results(record: ServiceRecord) -> Iterator[Row]:
    results, hot_seat = record.summary.results, record.summary.hot_seat
    yield Row(f"{counted(record.summary.games, 'game')} finished")
    yield Row("Victories", [results.won], results.games, "good")
    yield Row("Defeats", [results.lost], results.games, "bad")
    undecided = results.ceasefires + results.draws
    yield Row(f"{record.game.undecided.title()}s", [undecided], results.games, "info")
    wins = ", ".join(f"{record.name_of('sides', side)} {n}" for side, n in hot_seat.wins.items())
    others = {
        "Won by resignation": results.opponent_resigned,
        "Lost by resigning": results.resigned,
        f"Hot-seat ({wins})" if wins else "Hot-seat": hot_seat.games,
        "Practice": record.summary.practice,
    }
    yield from (Row(label, [games], tone="muted") for label, games in others.items() if games)


def _recent(record: ServiceRecord, game: RecentGame) -> Iterator[Row]:
    result = {"timed_out": "lost on time", "hot_seat": "hot-seat"}.get(game.result, game.result)
    result = capital(result.replace("_", " "))
    if game.path:
        result += f": {record.name_of('paths', game.path)}"
    elif game.ending in ("conquest", "stalemate"):
        result += f" by {game.ending}"
    yield Row(result, tone=_TONES.get(game.result, "text"))
    time = moment(game.finished)
    day = time and f"{time.astimezone().day} {time.astimezone():%b}"
    when = f"{record.game.period} {game.periods}"
    yield Row(f"  {_who_played(record, game)}, {when}", [day], tone="muted")
    marks = {
        f"{game.score} points": game.score is not None,
        "daily": game.daily,
        f"handicap {game.handicap}": game.handicap,
        "advisor": game.advised,
        "own scenario": game.own_scenario,
    }
    if any(marks.values()):
        yield Row(f"  {', '.join(filter(marks.get, marks))}", tone="muted")


def _who_played(record: ServiceRecord, game: RecentGame) -> str:
    if game.practice:
        return "Practice"
    if game.mode == "hot_seat":
        winners = " and ".join(record.name_of("sides", side) for side in game.winners)
        return f"{winners or 'Nobody'} won"
    rivals = dict.fromkeys(_OPPONENTS.get(who, who) for who in game.opponents.values())
    return f"{record.name_of('sides', game.seats[0])} v {'/'.join(rivals)}"
