"""The balance report, with each figure beside its target: make balance"""

import argparse
import os
from collections import Counter
from contextlib import redirect_stdout
from io import StringIO
from math import sqrt
from pathlib import Path
from statistics import mean, median, quantiles

from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.match.batch import in_order
from conflict_tui.training import commands
from conflict_tui.training.report import OUTSIDE
from tests.tools.balance.games import Referee, fixtures
from tests.tools.balance.tricks import TRICKS
from tests.tools.balance.watched_games import WatchingReferee

OVERLAYS = ("eight-weeks", "deep-war")


def interval(wins, games):
    """Wilson's, at 95%."""
    z2 = 1.96**2
    middle = (wins + z2 / 2) / (games + z2)
    half = sqrt(z2 * (wins * (games - wins) / games + z2 / 4)) / (games + z2)
    return middle - half, middle + half


def _target(least, most):
    if not least or most == 1:
        return f">= {least:.0%}" if least else f"< {most:.0%}"
    return f"{least:.0%}-{most:.0%}"


class Report:
    def __init__(self, name, seed, scale, jobs):
        self.name, self.seed, self.scale, self.jobs = name, seed, scale, jobs
        self.scenario = load_scenario(Path(name))
        self.missed = []

    def play(self, first, second, games, sides=SIDES, scenario=None, dealt=False, referee=Referee):
        listed = fixtures(first, second, max(2, round(games * self.scale)), self.seed, sides)
        return list(in_order(referee(scenario or self.scenario, dealt), listed, self.jobs))

    def row(self, label, figure, target, met):
        if not met:
            self.missed.append(label)
        print(
            f"  {label:<44}{figure:<28}{target:<10}{'' if met else 'MISSED'}".rstrip(), flush=True
        )

    def share(self, label, outcomes, least=0.0, most=1.0):
        wins, games = sum(outcomes), max(1, len(outcomes))
        low, high = interval(wins, games)
        figure = f"{wins / games:6.1%} ({low:.0%}-{high:.0%}) of {games}"
        self.row(label, figure, _target(least, most), least <= wins / games <= most)

    def sides(self, label, results, least, most):
        self.share(label, [r.winner == SIDES[0] for r in results if r.winner], least, most)

    def ratio(self, label, part, whole, least=0.0, most=1.0):
        """A share of things that are not independent games, and so without an interval."""
        share = part / max(1, whole)
        self.row(label, f"{share:6.1%} of {whole}", _target(least, most), least <= share <= most)

    def measure(self, *words, games=2000, scenario=None):
        """Prints a part of the simulator's report, and notes the rows that it marks."""
        words += ("--games", str(round(games * self.scale)), "--seed", str(self.seed))
        args = commands.parser().parse_args(["measure", scenario or self.name, *words])
        with redirect_stdout(StringIO()) as printed:
            args.run(args)
        print(printed.getvalue(), end="", flush=True)
        self.missed += [
            line[:52].strip() for line in printed.getvalue().splitlines() if OUTSIDE in line
        ]

    def even(self):
        """Each level against itself in the simulator, stock and dealt"""
        self.measure("--level", "normal", "expert")

    def paths(self):
        """Path against path, and fixed bids"""
        self.measure("--only", "paths", "bids")

    def ladder(self):
        """The ladder"""
        self.measure("--only", "ladder", games=1000)

    def veterans(self):
        """The veterans"""
        self.measure("--only", "veterans", "--level", "hard", games=500)

    def scenarios(self):
        """The other starts"""
        for name in OVERLAYS:
            self.measure("--only", "even", "--level", "normal", "expert", games=1000, scenario=name)

    def engine(self):
        """Normal against normal in the real engine"""
        results = self.play("normal", "normal", 400)
        self.sides("Israel's share of decided games", results, 0.45, 0.55)
        weeks = median(r.weeks for r in results)
        self.row("Median weeks", f"{weeks:4g}", "12-24", 12 <= weeks <= 24)
        damage = sum((result.path_damage for result in results), Counter())
        label = "Side actors' share of the winning damage"
        self.ratio(label, damage["allies"], damage.total(), 0.1, 0.2)
        self.share(
            "Won from behind at halfway", [r.winner == r.behind for r in results if r.behind], 0.25
        )

    def tricks(self):
        """Bots with one idea, in the real engine"""
        self.share(
            "one_package against novice",
            [r.won for r in self.play("one_package", "novice", 200)],
            0.5,
        )
        for trick in TRICKS:
            self.share(
                f"{trick} against normal",
                [r.won for r in self.play(trick, "normal", 80)],
                most=0.35,
            )

    def expert(self):
        """Expert against itself in the real engine"""
        games = self.play("expert", "expert", 100, referee=WatchingReferee)
        self.calibration(games)
        seconds = [each for game in games for each in game.seconds]
        slow = quantiles(seconds, n=20)[-1]
        self.row("Seconds a week", f"{mean(seconds):.3f}, p95 {slow:.3f}", "p95 < 1", slow < 1)

    def calibration(self, games):
        """Each board counts from both seats, so the upper five tenths mirror the lower."""
        pairs = [(chance, game.score) for game in games for chance in game.chances]
        pairs += [(1 - chance, 1 - score) for chance, score in pairs]
        for tenth in range(5, 10):
            inside = [pair for pair in pairs if min(9, int(10 * pair[0])) == tenth]
            said, scored = map(mean, zip(*inside, strict=True)) if inside else (0, 0)
            figure, met = f"{said:.1%} scored {scored:.1%}", abs(said - scored) <= 0.05
            self.row(f"win_chance from {tenth}0%", figure, "within 5", met)


PARTS = ("even", "paths", "ladder", "veterans", "scenarios", "engine", "tricks", "expert")


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies every sample's size")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    parser.add_argument("--scenario", default="conflict-2026")
    args = parser.parse_args(argv)
    report = Report(args.scenario, args.seed, args.scale, args.jobs)
    for name in args.only:
        part = getattr(report, name)
        print(part.__doc__, flush=True)
        part()
    print(f"Missed: {', '.join(report.missed)}" if report.missed else "Every target is met.")
    return int(bool(report.missed))


if __name__ == "__main__":
    raise SystemExit(main())
