"""What a plan tends to bring about, counted over many trials, and how two plans differ in it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple

from attrs import frozen

from conflict_tui.conflict2026.rules.arenas import controlled
from conflict_tui.conflict2026.rules.effects import Key
from conflict_tui.conflict2026.rules.events import ActionResolved, Event
from conflict_tui.conflict2026.rules.preemption import launches
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Board
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.rules.victory import condition_key, readings
from conflict_tui.conflict2026.rules.week import Result
from conflict_tui.conflict2026.text.wording import gauge_name, listed, possessive

Kind = Literal["wins", "foiled", "lands", "enters", "holds", "ready", "controls"]
_WORDS: Mapping[Kind, str] = {
    "wins": "{side} wins that week",
    "foiled": "{whose} {what} is foiled",
    "lands": "{whose} {what} succeeds",
    "enters": "{side} pays for entering {what}",
    "holds": "{what} holds at the check",
    "ready": "{side} can launch {what} next week",
    "controls": "{side} controls the arena of {what}",
}
"""The weightiest first."""
_SETBACKS = ("foiled", "enters")
_CLEARLY_MORE_OFTEN = 0.12
_CLEARLY_FURTHER = 1.5
_NEAR_A_GOAL = 60


class Happening(NamedTuple):
    kind: Kind
    side: str
    what: str = ""

    def favours(self, side: str) -> bool:
        return (self.side == side) != (self.kind in _SETBACKS)

    def words(self, scenario: Scenario, chance: float) -> str:
        name = scenario.name_of(self.side)
        band = scenario.bands.get(self.what) if self.kind == "enters" else None
        what = band.name if band else scenario.name_of(self.what)
        happens = _WORDS[self.kind].format(side=name, whose=possessive(name), what=what)
        return f"The chance that {happens} is {chance:.0%}"


@frozen
class Prospects:
    shares: Mapping[Happening, float]
    """How often each thing happens."""
    levels: Mapping[Key, float]
    """The average, after the week, of each stock and each number that a victory path reads."""

    def share(self, kind: Kind, side: str, what: str = "") -> float:
        return self.shares.get(Happening(kind, side, what), 0.0)


def prospects(scenario: Scenario, trials: Iterable[Result], *, ahead: bool = False) -> Prospects:
    """`ahead` also counts what the next week opens with: packages ready, and arenas held."""
    counts, sums, total = Counter[Happening](), Counter[Key](), 0
    for state, events in trials:
        total += 1
        counts.update(set(_happenings(scenario, state.board, events, ahead=ahead)))
        sums.update(_levels(scenario, state.board))
    return Prospects(
        {each: count / total for each, count in sorted(counts.items())},
        {key: value / total for key, value in sums.items()},
    )


def better_chances(scenario: Scenario, side: str, better: Prospects, worse: Prospects) -> list[str]:
    """The chances that clearly move the side's way, the weightiest first. Each is a sentence."""
    found, told = [], set()
    for each in sorted({*better.shares, *worse.shares}, key=_weight):
        new, old = better.share(*each), worse.share(*each)
        gain = new - old if each.favours(side) else old - new
        if gain >= _CLEARLY_MORE_OFTEN and (each.side, each.what) not in told:
            told.add((each.side, each.what))
            way = "up" if new > old else "down"
            found.append(f"{each.words(scenario, new)}, {way} from {old:.0%}.")
    return found


def advantages(scenario: Scenario, side: str, better: Prospects, worse: Prospects) -> list[str]:
    """All that clearly goes better for the side: chances, then a path's number, then stock."""
    found, gains = better_chances(scenario, side, better, worse), {}
    for path in scenario.paths.values():
        for condition in path.conditions:
            key = condition_key(path, condition)
            new, old = better.levels[key], worse.levels[key]
            toward_goal = new - old if condition.kind == "relations" else old - new
            gain = toward_goal if path.side == side else -toward_goal
            if gain >= _CLEARLY_FURTHER and abs(old - condition.goal) <= _NEAR_A_GOAL:
                # Weighed by nearness: a point counts for more where few are left.
                gains[key] = gain / (10 + abs(old - condition.goal))
    for key in sorted(gains, key=gains.__getitem__, reverse=True)[:1]:
        new, old = better.levels[key], worse.levels[key]
        found.append(f"{key_name(scenario, key)} ends near {new:.0f}, not {old:.0f}.")
    stocks = [("stock", side, each) for each in scenario.resources]
    if richer := [
        f"{gain:.0f} more {scenario.name_of(key[2])}"
        for key in better.levels
        if key in stocks and (gain := better.levels[key] - worse.levels[key]) >= 1
    ]:
        found.append(f"Next week opens with about {listed(richer[:3])}.")
    return found


def _weight(each: Happening) -> tuple[int, Happening]:
    return list(_WORDS).index(each.kind), each


def key_name(scenario: Scenario, key: Key) -> str:
    kind, side, what = key
    if kind == "strengths":
        return gauge_name(scenario, what)
    thing = f"level of relations with {scenario.name_of(what)}" if kind == "relations" else ""
    return f"{possessive(scenario.name_of(side))} {thing or scenario.name_of(what)}"


def _levels(scenario: Scenario, board: Board) -> dict[Key, int]:
    stocks: dict[Key, int] = {
        ("stock", side, key): amount
        for side, nation in board.nations.items()
        for key, amount in nation.stock.items()
    }
    return stocks | {
        condition_key(path, condition): value
        for path in scenario.paths.values()
        for condition, value in zip(path.conditions, readings(board, path), strict=True)
    }


def _happenings(
    scenario: Scenario, board: Board, events: Iterable[Event], *, ahead: bool
) -> Iterator[Happening]:
    for event in events:
        if isinstance(event, ActionResolved) and event.actor == event.side:
            yield from (Happening("enters", event.side, band) for band in event.entered)
            if event.action in scenario.lookups.packages[event.side]:
                if event.foiled_by:
                    yield Happening("foiled", event.side, event.action)
                elif event.success:
                    yield Happening("lands", event.side, event.action)
    if board.outcome:
        if board.outcome.winner:
            yield Happening("wins", board.outcome.winner)
        return
    for key, track in board.tracks.items():
        if track.streak:
            yield Happening("holds", scenario.paths[key].side, key)
    for side in SIDES if ahead else ():
        yield from (Happening("controls", side, key) for key in controlled(scenario, board, side))
        for launch in launches(scenario, board, side):
            if launch.this_week:
                yield Happening("ready", side, launch.order.action)
