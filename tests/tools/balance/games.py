"""Plays one numbered game between two contestants, and notes what the balance report needs."""

from collections import Counter

from attrs import frozen

from conflict_tui.conflict2026.ai.levels import Opponent, agent
from conflict_tui.conflict2026.deal import deal
from conflict_tui.conflict2026.rules.events import PlansRevealed, WeekEnded
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES
from conflict_tui.conflict2026.rules.victory import progress
from conflict_tui.conflict2026.simulation import LAST_WEEK
from conflict_tui.core.dice import derive_seed
from conflict_tui.games import describe
from conflict_tui.match.batch import play_out
from conflict_tui.match.match import Match
from tests.tools.balance.depth import Depth, depth_of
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
    doctrines: dict
    uses: Counter
    """Orders given, by action, and investments by building."""
    points: dict
    """The AP that each side spent in each week."""
    behind: str | None
    """The side whose best path had come less far, halfway through the game."""
    depth: Depth
    cards: tuple
    """The ids of the circumstances and cabinets that were dealt."""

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
    return contestant(name, scenario, side, seed)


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
        plans = [event.plans for event in match.events if isinstance(event, PlansRevealed)]
        checks = [event for event in match.events if isinstance(event, WeekEnded)]
        orders = [order for plan in plans for side in SIDES for order in plan[side]]
        built = [order.target for order in orders if order.target in scenario.buildings]
        return Result(
            fixture=fixture,
            finished=outcome is not None,
            winner=outcome and outcome.winner,
            path=outcome and outcome.path,
            weeks=len(checks),
            doctrines={s: Opponent("", "", seeds[s]).doctrine_in(scenario, s) for s in SIDES},
            uses=Counter([order.action for order in orders] + built),
            points={
                side: [sum(scenario.actions[o.action].points for o in plan[side]) for plan in plans]
                for side in SIDES
            },
            behind=self._behind(checks[(len(checks) - 1) // 2].tracks),
            depth=depth_of(scenario, match.events, outcome and outcome.path),
            cards=(*scenario.deal.circumstances, *scenario.deal.cabinet_ids.values())
            if self.dealt
            else (),
        )

    def _behind(self, tracks):
        best = dict.fromkeys(SIDES, 0.0)
        for key, path in self.scenario.paths.items():
            best[path.side] = max(
                best[path.side], progress(self.scenario, path, tracks[key].values)
            )
        return None if len(set(best.values())) == 1 else min(best, key=best.get)
