"""One game's Service Record: the totals that every game has, from the records of single games."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypeVar

from attrs import asdict, evolve, fields_dict, frozen

from conflict_tui.games import GAMES, MAIN_GAME, AnyDescription
from conflict_tui.storage.files.problems import Problem
from conflict_tui.storage.records.game_record import ActionLog, ArmyLog, GameRecord

Log = TypeVar("Log", ActionLog, ArmyLog)
RECENT = 20
Result = Literal[
    "victory", "defeat", "ceasefire", "draw", "resigned", "opponent_resigned", "timed_out"
]


@frozen
class Results:
    """Each game is in exactly one of the columns after `games`."""

    games: int
    victories: int
    defeats: int
    ceasefires: int
    draws: int
    resigned: int
    opponent_resigned: int

    @property
    def won(self) -> int:
        """As players see it, a resignation is a victory for one side and a defeat for the other."""
        return self.victories + self.opponent_resigned

    @property
    def lost(self) -> int:
        return self.defeats + self.resigned


@frozen
class HotSeat:
    games: int
    wins: dict[str, int]
    undecided: int


@frozen
class RecentGame:
    finished: str
    title: str
    mode: str
    practice: bool
    seats: tuple[str, ...]
    opponents: dict[str, str]
    result: str
    """A `Result`, or "hot_seat", in which this profile both won and lost."""
    ending: str
    winners: tuple[str, ...]
    path: str | None
    periods: int
    handicap: int
    daily: str | None
    advised: bool
    own_scenario: bool
    score: int | None
    """None where the game has no score, or no one player."""


@frozen
class Summary:
    """Practice and hot-seat games are counted apart from the player's results."""

    games: int
    results: Results
    by_side: dict[str, Results]
    by_opponent: dict[str, Results]
    hot_seat: HotSeat
    practice: int
    recent: tuple[RecentGame, ...]
    """Newest first."""


@frozen
class ServiceRecord:
    game: AnyDescription
    finished: tuple[GameRecord, ...]
    """Oldest first."""
    summary: Summary
    names: dict[str, dict[str, str]]
    """By kind of thing and id, as the scenarios had them."""
    unreadable: tuple[str, ...]
    """Why each file that was left out could not be read. It may have been of any game."""

    @property
    def counted(self) -> list[GameRecord]:
        """The games that count towards the player's results."""
        return counted_of(self.finished)

    @property
    def hot_seat(self) -> list[GameRecord]:
        """The games between people at this keyboard, which have totals of their own."""
        return _hot_seat(self.finished)

    def name_of(self, kind: str, thing: str) -> str:
        return self.names.get(kind, {}).get(thing) or thing.replace("_", " ").title()


def service_records(
    records: Sequence[GameRecord], problems: Iterable[Problem] = ()
) -> dict[str, ServiceRecord]:
    """One for each game, by its id."""
    unreadable, by_game = tuple(map(str, problems)), {}
    for game in GAMES.values():
        finished = tuple(record for record in records if record.game == game.id)
        names: dict[str, dict[str, str]] = {}
        for record in finished:
            for kind, named in record.names.items():
                names.setdefault(kind, {}).update(named)
        by_game[game.id] = ServiceRecord(game, finished, _summary(finished), names, unreadable)
    return by_game


def as_data(records: Mapping[str, ServiceRecord]) -> dict[str, Any]:
    """What `conflict record --json` prints: the main game at the top, others under their ids."""
    by_game = {game: _game_data(record) for game, record in records.items()}
    main = records[MAIN_GAME.id]
    top = by_game.pop(MAIN_GAME.id)
    return {**top, **by_game, "names": main.names, "unreadable": main.unreadable}


def _game_data(record: ServiceRecord) -> dict[str, Any]:
    totals_of = record.game.parts.record_totals
    data = asdict(record.summary) | asdict(totals_of(record.counted))
    data["hot_seat"] |= asdict(totals_of(record.hot_seat))
    if record.game is MAIN_GAME:
        data["career"] = MAIN_GAME.parts.career(record)
    return data


def result_of(record: GameRecord) -> Result:
    """For the one seat of a solo or online game."""
    seat = record.seats[0]
    if seat in record.winners:
        return "opponent_resigned" if record.ending == "resignation" else "victory"
    if seat in record.resigned:
        return "resigned"
    if seat in record.timed_out:
        return "timed_out"
    if record.winners:
        return "defeat"
    return "ceasefire" if record.ending == "ceasefire" else "draw"


def summed(counts: Iterable[Mapping[str, int]]) -> dict[str, int]:
    """The counts added up by key, largest first."""
    total: Counter[str] = Counter()
    for count in counts:
        total.update(count)
    return dict((+total).most_common())


def added_up(kind: type[Log], logs: Sequence[Log]) -> Log:
    """Field by field, to two decimal places."""
    return kind(*(round(sum(getattr(log, name) for log in logs), 2) for name in fields_dict(kind)))


def counted_of(records: Iterable[GameRecord]) -> list[GameRecord]:
    return [record for record in records if not record.practice and record.mode != "hot_seat"]


def _hot_seat(records: Iterable[GameRecord]) -> list[GameRecord]:
    return [record for record in records if not record.practice and record.mode == "hot_seat"]


def _summary(records: Sequence[GameRecord]) -> Summary:
    counted = counted_of(records)
    hot_seat = _hot_seat(records)
    sides, opponents = defaultdict(list), defaultdict(list)
    for record in counted:
        sides[record.seats[0]].append(record)
        levels = set(record.opponents.values())
        opponents[levels.pop() if len(levels) == 1 else "mixed"].append(record)
    return Summary(
        games=len(records),
        results=_results(counted),
        by_side={side: _results(games) for side, games in sides.items()},
        by_opponent={level: _results(games) for level, games in opponents.items()},
        hot_seat=HotSeat(
            games=len(hot_seat),
            wins=summed(Counter(record.winners) for record in hot_seat),
            undecided=sum(not record.winners for record in hot_seat),
        ),
        practice=sum(record.practice for record in records),
        recent=tuple(map(_recent_game, reversed(records[-RECENT:]))),
    )


def _results(records: Sequence[GameRecord]) -> Results:
    count = Counter(map(result_of, records))
    return Results(
        games=len(records),
        victories=count["victory"],
        defeats=count["defeat"] + count["timed_out"],
        ceasefires=count["ceasefire"],
        draws=count["draw"],
        resigned=count["resigned"],
        opponent_resigned=count["opponent_resigned"],
    )


def _recent_game(record: GameRecord) -> RecentGame:
    scored = record.game == MAIN_GAME.id and record.mode != "hot_seat"
    shared: dict[str, Any] = {name: getattr(record, name, None) for name in fields_dict(RecentGame)}
    shared |= {"path": record.path or None, "daily": record.daily or None}
    return evolve(
        RecentGame(**shared),
        opponents=dict(record.opponents),
        result="hot_seat" if record.mode == "hot_seat" else result_of(record),
        score=MAIN_GAME.parts.score(record).points if scored else None,
    )
