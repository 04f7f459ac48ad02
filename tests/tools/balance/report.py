"""The balance report, with each figure beside its target: make balance"""

import argparse
import os
from collections import Counter
from math import sqrt
from pathlib import Path
from statistics import mean, median

from conflict_tui.conflict2026.rules.scenario import SIDES
from conflict_tui.conflict2026.saving.scenarios import load_scenario
from conflict_tui.match.batch import in_order
from tests.tools.balance.games import Referee, fixtures
from tests.tools.balance.tricks import TRICKS

LADDER = (("easy", "random", 1000, 0.9), ("normal", "easy", 1000, 0.75))
OVERLAYS = ("eight-weeks", "deep-war")
DECISIVE = 0.25
"""A ban or a forced action decides the game if it moves an even match by this much."""


def interval(wins, games):
    """Wilson's, at 95%."""
    z2 = 1.96**2
    middle = (wins + z2 / 2) / (games + z2)
    half = sqrt(z2 * (wins * (games - wins) / games + z2 / 4)) / (games + z2)
    return middle - half, middle + half


class Report:
    def __init__(self, scenario, seed, scale, jobs):
        self.scenario, self.seed, self.scale, self.jobs = scenario, seed, scale, jobs
        self.missed = []

    def play(self, first, second, games, sides=SIDES, scenario=None):
        listed = fixtures(first, second, max(2, round(games * self.scale)), self.seed, sides)
        return list(in_order(Referee(scenario or self.scenario), listed, self.jobs))

    def row(self, label, figure, target, met):
        if not met:
            self.missed.append(label)
        print(
            f"  {label:<44}{figure:<28}{target:<10}{'' if met else 'MISSED'}".rstrip(), flush=True
        )

    def share(self, label, outcomes, least=0.0, most=1.0):
        wins, games = sum(outcomes), max(1, len(outcomes))
        low, high = interval(wins, games)
        target = f"{least:.0%}-{most:.0%}"
        if not least or most == 1:
            target = f">= {least:.0%}" if least else f"< {most:.0%}"
        figure = f"{wins / games:6.1%} ({low:.0%}-{high:.0%}) of {games}"
        self.row(label, figure, target, least <= wins / games <= most)

    def sides(self, label, results, least, most):
        self.share(label, [r.winner == SIDES[0] for r in results if r.winner], least, most)

    def balance(self):
        """Normal against normal"""
        results = self.play("normal", "normal", 2000)
        decided = [r for r in results if r.winner]
        self.sides("Israel's share of decided games", results, 0.45, 0.55)
        for key, path in self.scenario.paths.items():
            self.share(path.name, [r.path == key for r in decided], 0.06, 0.22)
        weeks = median(r.weeks for r in results)
        self.row("Median weeks", f"{weeks:4g}", "12-24", 12 <= weeks <= 24)
        self.share("Reach week 104", [not r.finished for r in results], most=0.01)
        self.share("End in a ceasefire", [r.finished and not r.winner for r in results], most=0.1)
        spent = [points for r in results for points in r.points.values()]
        self.share("Weeks with 3 AP or more", [n >= 3 for each in spent for n in each], 0.5)
        opening = [[each[week] >= 3 for each in spent if each[week:]] for week in range(5)]
        self.share("The same in the worst of weeks 1-5", min(opening, key=mean), 0.5)
        behind = [r.winner == r.behind for r in results if r.behind]
        self.share("Won from behind at halfway", behind, 0.25)
        used = Counter(key for r in results for key in r.uses)
        for kind, table in (
            ("action", self.scenario.actions),
            ("building", self.scenario.buildings),
        ):
            rarest = min(table, key=used.__getitem__)
            figure = f"in {used[rarest] / len(results):.1%} of games"
            self.row(f"Rarest {kind}: {table[rarest].name}", figure, "used", used[rarest] > 0)

    def strength(self):
        """Easy and normal"""
        for first, second, games, least in LADDER:
            results = self.play(first, second, games)
            self.share(f"{first} beats {second}", [r.won for r in results], least)

    def tricks(self):
        """Tricks against normal"""
        for trick in TRICKS:
            most = 0.45 if "bid" in trick else 0.35
            self.share(trick, [r.won for r in self.play(trick, "normal", 400)], most=most)

    def hard(self):
        """Hard, and the tricks against it"""
        self.share("hard beats normal", [r.won for r in self.play("hard", "normal", 200)], 0.75)
        self.sides("Israel's share, hard against hard", self.play("hard", "hard", 100), 0.4, 0.6)
        for trick in TRICKS:
            most = 0.45 if "bid" in trick else 0.2
            self.share(trick, [r.won for r in self.play(trick, "hard", 40)], most=most)

    def scenarios(self):
        """Israel's share in the other scenarios, normal against normal"""
        for name in OVERLAYS:
            results = self.play("normal", "normal", 400, scenario=load_scenario(Path(name)))
            weeks = median(r.weeks for r in results)
            self.sides(f"{name} (median {weeks:g} weeks)", results, 0.45, 0.55)

    def dominance(self):
        """Normal with one thing banned or forced, against normal"""
        for key, thing in {**self.scenario.actions, **self.scenario.buildings}.items():
            if key == "invest":
                continue  # never_invest is a trick, and has to lose; each building is tried instead
            banned = self.play(f"ban:{key}", "normal", 60, thing.sides)
            self.share(f"ban {key}", [r.won for r in banned], least=0.5 - DECISIVE)
            forced = self.play(f"force:{key}", "normal", 60, thing.sides)
            self.share(f"force {key}", [r.won for r in forced], most=0.5 + DECISIVE)


PARTS = ("balance", "strength", "tricks", "hard", "scenarios", "dominance")


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies every sample's size")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--scenario", type=Path)
    args = parser.parse_args(argv)
    report = Report(load_scenario(args.scenario), args.seed, args.scale, args.jobs)
    for name in args.only:
        part = getattr(report, name)
        print(part.__doc__, flush=True)
        part()
    print(f"Missed: {', '.join(report.missed)}" if report.missed else "Every target is met.")
    return int(bool(report.missed))


if __name__ == "__main__":
    raise SystemExit(main())
