"""Plays one numbered game between two contestants, and notes what the balance report needs."""

from collections import Counter

from attrs import frozen

from conflict_tui.conflict2026.ai.levels import agent
from conflict_tui.conflict2026.deal import deal
from conflict_tui.conflict2026.rules.events import ActionResolved, WeekEnded
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.playback import changes_in
from conflict_tui.conflict2026.rules.setup import set_up
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES
from conflict_tui.conflict2026.rules.victory import condition_key, progress
from conflict_tui.conflict2026.simulation import LAST_WEEK
from conflict_tui.core.dice import derive_seed
from conflict_tui.games import describe
from conflict_tui.match.batch import play_out
from conflict_tui.match.match import Match
from tests.tools.balance.tricks import contestant


@frozen
class Fixture:
    first: str
    second: str
    side: str
    """The one that `first` plays."""
    seed: int


@frozen
class Result:
    fixture: Fixture
    finished: bool
    winner: str | None
    path: str | None
    weeks: int
    behind: str | None
    """The side whose best path had come less far, halfway through the game."""
    path_damage: Counter
    """The winning path's damage, by "own", "allies" or "other"."""

    @property
    def won(self):
        return self.winner == self.fixture.side


def fixtures(first, second, games, seed, sides=SIDES):
    """With two sides, each seed is played twice, with the seats swapped."""
    return [
        Fixture(first, second, sides[n % len(sides)], derive_seed(seed, first, n // len(sides)))
        if first != second
        else Fixture(first, second, SIDES[0], derive_seed(seed, first, n))
        for n in range(games)
    ]


def seat(scenario, name, side, seed):
    """A level, a level held to a path as `level=path`, or a trick."""
    level, _, doctrine = name.partition("=")
    if level in describe("conflict-2026").levels:
        return agent(side, level, doctrine, seed)
    return contestant(name, scenario, set_up(scenario), side, seed)


@frozen
class Referee:
    scenario: object
    dealt: bool = False

    def __call__(self, fixture):
        scenario = deal(self.scenario, fixture.seed) if self.dealt else self.scenario
        names = {fixture.side: fixture.first, ENEMY[fixture.side]: fixture.second}
        seeds = {side: derive_seed(fixture.seed, "doctrine", side) for side in SIDES}
        agents = {side: seat(scenario, name, side, seeds[side]) for side, name in names.items()}
        match = play_out(Match.start(Conflict2026(scenario), {}, fixture.seed), agents, LAST_WEEK)
        outcome = match.state.board.outcome
        checks = [event for event in match.events if isinstance(event, WeekEnded)]
        path = outcome and outcome.path
        return Result(
            fixture=fixture,
            finished=outcome is not None,
            winner=outcome and outcome.winner,
            path=path,
            weeks=len(checks),
            behind=self._behind(checks[(len(checks) - 1) // 2].tracks),
            path_damage=_path_damage(scenario.paths[path], match.events) if path else Counter(),
        )

    def _behind(self, tracks):
        best = dict.fromkeys(SIDES, 0.0)
        for key, path in self.scenario.paths.items():
            best[path.side] = max(
                best[path.side], progress(self.scenario, path, tracks[key].values)
            )
        return None if len(set(best.values())) == 1 else min(best, key=best.get)


def _path_damage(path, events):
    keys = {condition_key(path, each) for each in path.conditions if each.kind != "relations"}
    done = Counter()
    for event in events:
        source = "other"
        if isinstance(event, ActionResolved) and event.side == path.side:
            source = "own" if event.actor in SIDES else "allies"
        for change in changes_in(event):
            if (change.kind, change.side, change.what) in keys and change.delta < 0:
                done[source] -= change.delta
    return done
