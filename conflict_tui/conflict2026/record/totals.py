"""What the player did over many games: paths, actions, buildings, bids and crises."""

from collections import Counter
from collections.abc import Iterable, Sequence

from attrs import frozen

from conflict_tui.storage.records.game_record import ActionLog, GameRecord, SideLog
from conflict_tui.storage.records.service_record import added_up, summed


@frozen
class PathResults:
    victories: int
    defeats: int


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
class Totals:
    """Its field names are keys of `conflict record --json`."""

    by_path: dict[str, PathResults]
    actions: dict[str, ActionLog]
    levels_built: dict[str, int]
    specialists_drafted: dict[str, int]
    influence: dict[str, int]
    """Held at the ends of games, in all."""
    arenas_controlled: dict[str, int]
    initiative: Initiative
    escalation: Escalation
    crises_suffered: dict[str, int]
    crises_of_opponents: dict[str, int]


def totals_of(games: Sequence[GameRecord]) -> Totals:
    """In a hot-seat game both sides are the player's own, and its path counts as a victory."""
    own = [log for r in games for seat, log in r.sides.items() if seat in r.seats]
    others = [log for r in games for seat, log in r.sides.items() if seat not in r.seats]
    return Totals(
        by_path=_by_path(games),
        actions=_actions(own),
        levels_built=summed(log.built for log in own),
        specialists_drafted=summed(log.drafted for log in own),
        influence=summed(log.influence for log in own),
        arenas_controlled=summed(Counter(log.arenas) for log in own),
        initiative=Initiative(
            weeks=sum(log.contested for log in own),
            won=sum(log.initiative for log in own),
            budget_bid=sum(log.bids for log in own),
        ),
        escalation=_escalation([game.escalation for game in games if game.escalation]),
        crises_suffered=summed(log.crises for log in own),
        crises_of_opponents=summed(log.crises for log in others),
    )


def _by_path(games: Iterable[GameRecord]) -> dict[str, PathResults]:
    count = Counter((g.path, not set(g.winners).isdisjoint(g.seats)) for g in games if g.path)
    return {path: PathResults(count[path, True], count[path, False]) for path, _ in count}


def _actions(sides: Sequence[SideLog]) -> dict[str, ActionLog]:
    totals = {
        action: added_up(
            ActionLog, [side.actions[action] for side in sides if action in side.actions]
        )
        for action in dict.fromkeys(action for side in sides for action in side.actions)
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
