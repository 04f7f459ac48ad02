"""Plays one game between two levels, noting the first one's thinking time and `win_chance`."""

from time import process_time

from attrs import define, field, frozen

from conflict_tui import bots
from conflict_tui.conflict2026.deal import deal
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.conflict2026.rules.tables import ENEMY
from conflict_tui.conflict2026.simulation import LAST_WEEK
from conflict_tui.match.batch import play_out
from conflict_tui.match.match import Match, agents_for
from conflict_tui.match.transcript import Player


@define
class Watched:
    """An agent, with its processor time in each week and its chance at each bid and plan."""

    agent: object
    seconds: dict = field(factory=dict)
    chances: list = field(factory=list)

    def decide(self, view, dice):
        began, week = process_time(), view.board.week
        decision = self.agent.decide(view, dice)
        self.seconds[week] = self.seconds.get(week, 0) + process_time() - began
        if view.phase in (Phase.BID, Phase.PLAN):
            self.chances.append(bots.win_chance(view))
        return decision


@frozen
class Played:
    side: str
    finished: bool
    winner: str | None
    path: str | None
    weeks: int
    seconds: list
    chances: list

    @property
    def score(self):
        return float(self.winner == self.side) if self.winner else 0.5


@frozen
class WatchingReferee:
    scenario: object
    dealt: bool

    def __call__(self, fixture):
        scenario = deal(self.scenario, fixture.seed) if self.dealt else self.scenario
        levels = {fixture.side: fixture.first, ENEMY[fixture.side]: fixture.second}
        players = {side: Player(level=level) for side, level in levels.items()}
        match = Match.start(Conflict2026(scenario), players, fixture.seed)
        watched = Watched(agents_for(match, {})[fixture.side])
        outcome = play_out(match, {fixture.side: watched}, LAST_WEEK).state.board.outcome
        path = outcome and outcome.path
        return Played(
            fixture.side, outcome is not None, outcome and outcome.winner, path, match.period,
            [*watched.seconds.values()], watched.chances,
        )  # fmt: skip
