"""The Service Record's totals, worked out afresh from the records of single games."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

from attrs import asdict, frozen

from conflict_tui.storage.problems import Problem
from conflict_tui.storage.records import ActionLog, ArmyLog, GameRecord, SideLog

RECENT = 20
Result = Literal["victory", "defeat", "ceasefire", "draw", "resigned", "opponent_resigned"]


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


@frozen
class PathResults:
    victories: int
    defeats: int


@frozen
class ActionTotals:
    uses: int
    rolled: int
    hits: int
    expected_hits: float
    damage: int
    expected_damage: float


@frozen
class Initiative:
    weeks: int
    won: int
    budget_bid: int


@frozen
class Escalation:
    peak: int
    mean_peak: float
    mean_by_week: tuple[float, ...]
    """Over the games that lasted that long."""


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


@frozen
class Service:
    """What both games count. Practice and hot-seat games are in no total but their own."""

    games: int
    results: Results
    by_side: dict[str, Results]
    by_opponent: dict[str, Results]
    hot_seat: HotSeat
    practice: int
    recent: tuple[RecentGame, ...]
    """Newest first."""


@frozen
class Career:
    service: Service
    by_path: dict[str, PathResults]
    actions: dict[str, ActionTotals]
    levels_built: dict[str, int]
    specialists_drafted: dict[str, int]
    influence: dict[str, int]
    """Held at the ends of games, in all."""
    arenas_controlled: dict[str, int]
    initiative: Initiative
    escalation: Escalation
    crises_suffered: dict[str, int]
    crises_of_opponents: dict[str, int]
    classic: Service
    classic_totals: ArmyLog
    names: dict[str, dict[str, str]]
    unreadable: tuple[str, ...]

    def as_data(self) -> dict[str, Any]:
        """What `conflict record --json` prints. Scripts rely on these keys."""
        data = asdict(self)
        data["classic"] |= data.pop("classic_totals")
        return {**data.pop("service"), **data}

    def name_of(self, table: str, thing: str) -> str:
        return self.names.get(table, {}).get(thing) or thing.replace("_", " ").title()


def result_of(record: GameRecord) -> Result:
    """For the one seat of a solo or online game."""
    seat = record.seats[0]
    if seat in record.winners:
        return "opponent_resigned" if record.ending == "resignation" else "victory"
    if seat in record.resigned:
        return "resigned"
    if record.winners:
        return "defeat"
    return "ceasefire" if record.ending == "ceasefire" else "draw"


def career_of(records: Sequence[GameRecord], problems: Iterable[Problem] = ()) -> Career:
    wars = [record for record in records if record.game != "classic"]
    classics = [record for record in records if record.game == "classic"]
    counted = _counted(wars)
    own = [log for r in counted for seat, log in r.sides.items() if seat in r.seats]
    others = [log for r in counted for seat, log in r.sides.items() if seat not in r.seats]
    armies = [log for r in _counted(classics) for s, log in r.armies.items() if s in r.seats]
    names: dict[str, dict[str, str]] = defaultdict(dict)
    for record in wars:
        for table, named in record.names.items():
            names[table].update(named)
    return Career(
        service=_service(wars),
        by_path=_by_path(counted),
        actions=_actions(own),
        levels_built=_summed(log.built for log in own),
        specialists_drafted=_summed(log.drafted for log in own),
        influence=_summed(log.influence for log in own),
        arenas_controlled=_summed(Counter(log.arenas) for log in own),
        initiative=Initiative(
            weeks=sum(log.contested for log in own),
            won=sum(log.initiative for log in own),
            budget_bid=sum(log.bids for log in own),
        ),
        escalation=_escalation([record.escalation for record in counted if record.escalation]),
        crises_suffered=_summed(log.crises for log in own),
        crises_of_opponents=_summed(log.crises for log in others),
        classic=_service(classics),
        classic_totals=ArmyLog(
            captures=sum(log.captures for log in armies),
            losses=sum(log.losses for log in armies),
            homes_taken=sum(log.homes_taken for log in armies),
            ships_mined=sum(log.ships_mined for log in armies),
        ),
        names=dict(names),
        unreadable=tuple(map(str, problems)),
    )


def _counted(records: Iterable[GameRecord]) -> list[GameRecord]:
    return [record for record in records if not record.practice and record.mode != "hot_seat"]


def _service(records: Sequence[GameRecord]) -> Service:
    counted = _counted(records)
    shared = [record for record in records if record.mode == "hot_seat" and not record.practice]
    sides, opponents = defaultdict(list), defaultdict(list)
    for record in counted:
        sides[record.seats[0]].append(record)
        levels = set(record.opponents.values())
        opponents[levels.pop() if len(levels) == 1 else "mixed"].append(record)
    return Service(
        games=len(records),
        results=_results(counted),
        by_side={side: _results(games) for side, games in sides.items()},
        by_opponent={level: _results(games) for level, games in opponents.items()},
        hot_seat=HotSeat(
            games=len(shared),
            wins=_summed(Counter(record.winners) for record in shared),
            undecided=sum(not record.winners for record in shared),
        ),
        practice=sum(record.practice for record in records),
        recent=tuple(map(_outcome, reversed(records[-RECENT:]))),
    )


def _results(records: Sequence[GameRecord]) -> Results:
    count = Counter(map(result_of, records))
    return Results(
        games=len(records),
        victories=count["victory"],
        defeats=count["defeat"],
        ceasefires=count["ceasefire"],
        draws=count["draw"],
        resigned=count["resigned"],
        opponent_resigned=count["opponent_resigned"],
    )


def _outcome(record: GameRecord) -> RecentGame:
    return RecentGame(
        finished=record.finished,
        title=record.title,
        mode=record.mode,
        practice=record.practice,
        seats=record.seats,
        opponents=dict(record.opponents),
        result="hot_seat" if record.mode == "hot_seat" else result_of(record),
        ending=record.ending,
        winners=record.winners,
        path=record.path or None,
        periods=record.periods,
    )


def _by_path(records: Iterable[GameRecord]) -> dict[str, PathResults]:
    count = Counter((record.path, result_of(record)) for record in records if record.path)
    return {path: PathResults(count[path, "victory"], count[path, "defeat"]) for path, _ in count}


def _actions(sides: Iterable[SideLog]) -> dict[str, ActionTotals]:
    by_action: dict[str, list[ActionLog]] = defaultdict(list)
    for side in sides:
        for action, log in side.actions.items():
            by_action[action].append(log)
    totals = {
        action: ActionTotals(
            uses=sum(log.uses for log in logs),
            rolled=sum(log.rolled for log in logs),
            hits=sum(log.hits for log in logs),
            expected_hits=round(sum(log.expected_hits for log in logs), 2),
            damage=sum(log.damage for log in logs),
            expected_damage=round(sum(log.expected_damage for log in logs), 2),
        )
        for action, logs in by_action.items()
    }
    return dict(sorted(totals.items(), key=lambda item: -item[1].uses))


def _escalation(courses: Sequence[Sequence[int]]) -> Escalation:
    peaks = [max(course) for course in courses]
    weeks = range(max(map(len, courses), default=0))
    return Escalation(
        peak=max(peaks, default=0),
        mean_peak=_mean(peaks),
        mean_by_week=tuple(_mean([c[week] for c in courses if week < len(c)]) for week in weeks),
    )


def _mean(values: Sequence[int]) -> float:
    return round(sum(values) / len(values), 1) if values else 0.0


def _summed(counts: Iterable[Mapping[str, int]]) -> dict[str, int]:
    """Largest first."""
    total: Counter[str] = Counter()
    for count in counts:
        total.update(count)
    return dict((+total).most_common())
