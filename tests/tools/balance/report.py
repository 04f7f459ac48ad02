"""The balance report, with each figure beside its target: make balance"""

import argparse
import os
from collections import Counter
from math import sqrt
from pathlib import Path
from statistics import mean, median, quantiles

from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.match.batch import in_order
from tests.tools.balance.depth import LATE, package_swings
from tests.tools.balance.games import Referee, fixtures
from tests.tools.balance.tricks import TRICKS
from tests.tools.balance.watched_games import WatchingReferee

LADDER = (
    ("easy", "random", 200, 0.9),
    ("normal", "easy", 400, 0.75),
    ("hard", "normal", 200, 0.7),
)
OVERLAYS = ("eight-weeks", "deep-war")
MOST_STRUCK = 15
DECISIVE = 0.25
"""A ban or a forced action decides the game if it moves an even match by this much."""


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
    def __init__(self, scenario, seed, scale, jobs):
        self.scenario, self.seed, self.scale, self.jobs = scenario, seed, scale, jobs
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

    def paths(self, results, scenario, least=0.06, most=0.22):
        decided = [r for r in results if r.winner]
        for key, path in scenario.paths.items():
            self.share(path.name, [r.path == key for r in decided], least, most)

    def even_match(self, results):
        self.sides("Israel's share of decided games", results, 0.45, 0.55)
        self.paths(results, self.scenario)
        weeks = median(r.weeks for r in results)
        self.row("Median weeks", f"{weeks:4g}", "12-24", 12 <= weeks <= 24)
        self.share("Reach week 104", [not r.finished for r in results], most=0.01)
        self.depth([r.depth for r in results])

    def depth(self, games):
        scenario = self.scenario

        def pooled(label, name, least=0.0, most=1.0):
            marks = [mark for game in games for mark in getattr(game, name)]
            self.ratio(label, sum(marks), len(marks), least, most)

        top = scenario.rules.max_escalation
        self.share(
            f"Games in which escalation reaches {top}", [g.peak >= top for g in games], 0.05, 0.2
        )
        pooled(f"Weeks from {LATE} with the crisis chance capped", "at_cap", most=0.15)
        strikes = sum((game.strikes for game in games), Counter())
        favourites = sum(count for _, count in strikes.most_common(MOST_STRUCK))
        self.ratio(
            f"Strikes on the {MOST_STRUCK} most struck sites",
            favourites,
            strikes.total(),
            most=0.75,
        )
        pooled("Packages foiled", "foiled", 0.1, 0.25)
        pooled("Orders that take the opponent's stock", "took_stock", least=0.1)
        blow = max(game.largest_blow for game in games)
        self.row("The largest single blow", f"{blow:4}", "<= 30", blow <= 30)
        swing = max(package_swings(scenario))
        self.row(
            "A package's best success over its worst", f"{swing:4.1f}", "about 2", swing <= 2.3
        )
        self.share("Games with a ceasefire offer", [game.offered for game in games], 0.25)
        damage = sum((game.path_damage for game in games), Counter())
        self.ratio(
            "Side actors' share of the winning damage", damage["allies"], damage.total(), 0.1, 0.2
        )

    def balance(self):
        """Normal against normal"""
        results = self.play("normal", "normal", 2000)
        self.even_match(results)
        blind = self.play("ignore_the_opponent", "normal", 400)
        self.share("Wins when it ignores the opponent", [r.won for r in blind], most=0.15)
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

    def deals(self):
        """Normal against normal, dealt"""
        results = [r for r in self.play("normal", "normal", 2000, dealt=True) if r.winner]
        self.sides("Israel's share of decided games", results, 0.45, 0.55)
        best = {side: set() for side in SIDES}
        for card in sorted({card for r in results for card in r.cards}):
            games = [r for r in results if card in r.cards]
            self.sides(f"with {card}", games, 0.35, 0.65)
            for side in SIDES:
                wins = Counter(r.path for r in games if r.winner == side)
                best[side].update(path for path, _ in wins.most_common(1))
        for side, paths in best.items():
            self.row(
                f"Paths of {side} that lead with some card",
                f"{len(paths):4}",
                "2 or more",
                len(paths) > 1,
            )

    def strength(self):
        """The ladder"""
        for first, second, games, least in LADDER:
            results = self.play(first, second, games)
            self.share(f"{first} beats {second}", [r.won for r in results], least)

    def tricks(self):
        """Tricks against normal"""
        for trick in TRICKS:
            most = 0.45 if "bid" in trick else 0.35
            self.share(trick, [r.won for r in self.play(trick, "normal", 400)], most=most)

    def hard(self):
        """Hard against itself, and the tricks against it"""
        self.sides("Israel's share, hard against hard", self.play("hard", "hard", 100), 0.4, 0.6)
        for trick in TRICKS:
            most = 0.45 if "bid" in trick else 0.2
            self.share(trick, [r.won for r in self.play(trick, "hard", 40)], most=most)

    def expert(self):
        """Expert against itself"""
        games = self.play("expert", "expert", 600, referee=WatchingReferee)
        self.even_match(games)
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

    def expert_strength(self):
        """Expert against hard"""
        for label, count, scenario in (
            ("stock", 400, None),
            ("dealt", 200, None),
            ("first-edition", 200, load_scenario(Path("first-edition"))),
        ):
            games = self.play(
                "expert", "hard", count, SIDES, scenario, label == "dealt", WatchingReferee
            )
            for side in SIDES:
                won = [game.winner == side for game in games if game.side == side]
                self.share(f"{label} as {side}", won, 0.75)

    def expert_tricks(self):
        """Tricks against expert"""
        for trick in TRICKS:
            self.share(trick, [r.won for r in self.play(trick, "expert", 40)], most=0.1)

    def scenarios(self):
        """The other scenarios, normal against normal"""
        for name in OVERLAYS:
            scenario = load_scenario(Path(name))
            results = self.play("normal", "normal", 400, scenario=scenario)
            weeks = median(r.weeks for r in results)
            self.sides(f"{name} (median {weeks:g} weeks)", results, 0.45, 0.55)
            self.share(
                "Twice as long as the median", [r.weeks > 2 * weeks for r in results], most=0.03
            )
            self.paths(results, scenario, least=0.04, most=0.25)

    def dominance(self):
        """Normal with one thing banned or forced, against normal"""
        for key, thing in {**self.scenario.actions, **self.scenario.buildings}.items():
            if key == "invest":
                continue  # never_invest is a trick, and has to lose; each building is tried instead
            banned = self.play(f"ban:{key}", "normal", 60, thing.sides)
            self.share(f"ban {key}", [r.won for r in banned], least=0.5 - DECISIVE)
            forced = self.play(f"force:{key}", "normal", 60, thing.sides)
            self.share(f"force {key}", [r.won for r in forced], most=0.5 + DECISIVE)


PARTS = (
    "balance",
    "deals",
    "strength",
    "tricks",
    "hard",
    "expert",
    "expert_strength",
    "expert_tricks",
    "scenarios",
    "dominance",
)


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
