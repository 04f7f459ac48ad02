"""The expert's figures in the real engine: python -m tests.tools.expert_report"""

import argparse
import os
from pathlib import Path
from statistics import mean, quantiles
from time import process_time

from attrs import define, field, frozen

from conflict_tui import bots
from conflict_tui.conflict2026.deal import deal
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES
from conflict_tui.conflict2026.saving.scenarios import load_scenario
from conflict_tui.conflict2026.simulation import LAST_WEEK
from conflict_tui.match.batch import in_order, play_out
from conflict_tui.match.match import Match, agents_for
from conflict_tui.match.transcript import Player
from tests.tools.balance.depth import depth_of
from tests.tools.balance.games import fixtures
from tests.tools.balance.report import Report

AGAINST_HARD = {"stock": 400, "dealt": 200, "first-edition": 200}
PARTS = (*AGAINST_HARD, "even")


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
    depth: object
    seconds: list
    chances: list

    @property
    def score(self):
        return float(self.winner == self.side) if self.winner else 0.5


@frozen
class Referee:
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
            depth_of(scenario, match.events, path), [*watched.seconds.values()], watched.chances,
        )  # fmt: skip


def calibration(report, games):
    """Each board counts from both seats, so the upper five tenths mirror the lower."""
    pairs = [(chance, game.score) for game in games for chance in game.chances]
    pairs += [(1 - chance, 1 - score) for chance, score in pairs]
    for tenth in range(5, 10):
        inside = [pair for pair in pairs if min(9, int(10 * pair[0])) == tenth]
        said, scored = map(mean, zip(*inside, strict=True)) if inside else (0, 0)
        figure = f"{said:.1%} scored {scored:.1%}"
        report.row(f"win_chance from {tenth}0%", figure, "within 5", abs(said - scored) <= 0.05)


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies every sample's size")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    args = parser.parse_args(argv)
    report, everything = Report(load_scenario(), args.seed, args.scale, args.jobs), []
    for part in args.only:
        scenario = load_scenario(Path(part)) if part == "first-edition" else report.scenario
        count = max(2, round(AGAINST_HARD.get(part, 600) * args.scale))
        listed = fixtures("expert", "hard" if part in AGAINST_HARD else "expert", count, args.seed)
        games = list(in_order(Referee(scenario, part == "dealt"), listed, args.jobs))
        everything += games
        if part == "even":
            print("Expert against expert")
            report.even_match(games)
            calibration(report, games)
            continue
        print(f"Against hard: {part}, with {sum(not game.winner for game in games)} undecided")
        for side in SIDES:
            report.share(
                f"{part} as {side}", [g.winner == side for g in games if g.side == side], 0.75
            )
    print(f"Over all {len(everything)} games")
    calibration(report, everything)
    seconds = [each for game in everything for each in game.seconds]
    slow = quantiles(seconds, n=20)[-1]
    report.row("Seconds a week", f"{mean(seconds):.3f}, p95 {slow:.3f}", "p95 < 1", slow < 1)
    return int(bool(report.missed))


if __name__ == "__main__":
    raise SystemExit(main())
