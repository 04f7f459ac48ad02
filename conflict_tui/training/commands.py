"""python -m conflict_tui.training: teach a network, measure a scenario, or attack the expert."""

import argparse
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from statistics import mean

from tqdm import tqdm

from conflict_tui.conflict2026.ai.judges.choice import nearest_network, own_folder
from conflict_tui.conflict2026.ai.judges.network import read_network
from conflict_tui.conflict2026.ai.judges.roles import roles_in
from conflict_tui.conflict2026.ai.judges.training_range import figures_of
from conflict_tui.conflict2026.ai.ladder import EXPERT, LADDER
from conflict_tui.conflict2026.deal import deal
from conflict_tui.conflict2026.model.tabulation import Tabulation
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.core.dice import derive_seed
from conflict_tui.storage.files.atomic import write_file
from conflict_tui.storage.files.locations import STOCK_SCENARIO
from conflict_tui.training import report, self_play
from conflict_tui.training.edits import edited
from conflict_tui.training.games import Seat
from conflict_tui.training.learner import Learner, Stage
from conflict_tui.training.matches import watch

PARTS = ("even", "deals", "paths", "bids", "ladder", "veterans", "handicaps")


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of 0 or more")
    return int(text)


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser("python -m conflict_tui.training", description=__doc__)
    commands = top.add_subparsers(required=True)
    for run in (teach, measure, attack):
        each = commands.add_parser(run.__name__, help=run.__doc__, description=run.__doc__)
        each.set_defaults(run=run)
        each.add_argument("scenario", type=Path, nargs="?", default=Path(STOCK_SCENARIO))
        each.add_argument("--seed", type=_count, default=1)
        each.add_argument("--weights", type=Path, help="a network to use, or to go on from")
        each.add_argument("--deals", type=_count, default=60, help="how many to play on as well")
    add = commands.choices["teach"].add_argument
    add("--games", type=_count, default=150_000)
    add("--tune", action="store_true", help="go on from the network that is nearest today")
    add("--edits", type=_count, default=0, help="how many randomly edited copies to learn")
    add("--also", type=Path, nargs="+", default=(), help="other starts of the scenario to learn")
    add("--out", type=Path, help="by default, a file among your saves, where the game finds it")
    add = commands.choices["measure"].add_argument
    add("--games", type=_count, default=1000, help="for each even match; other parts are in step")
    add("--only", nargs="+", choices=PARTS, default=PARTS[:2])
    add("--level", choices=LADDER, nargs="+", default=["expert"])
    add("--tune", type=_count, default=0, metavar="GAMES", help="fine-tune the network first")
    add("--out", type=Path, help="keep the fine-tuned network")
    add = commands.choices["attack"].add_argument
    add("--games", type=_count, default=25_000)
    return top


def _learner(scenario: Scenario, weights: Path | None) -> Learner:
    """With every veteran in view, so that it can learn and play the deals too."""
    figures = figures_of(Tabulation(scenario), roles_in(scenario))
    known = read_network(weights) if weights else nearest_network(figures)
    return Learner(deal(scenario, 0), known)


def _train(
    learner: Learner,
    stages: list[Stage],
    course: self_play.Course,
    seed: int,
    rival: Learner | None = None,
) -> None:
    with tqdm(
        total=course.games, desc="Learning", unit="game", smoothing=0.02, mininterval=1
    ) as bar:

        def advance(games: int, error: float) -> None:
            bar.set_postfix_str(f"error {error:.3f}", refresh=False)
            bar.update(min(games, course.games - bar.n))

        self_play.train(learner, stages, course, seed, advance, rival)


def _write(file: Path, learner: Learner, stages: list[Stage]) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    write_file(file, [learner.network(stages).as_bytes()])
    print(f"Wrote {file}.")


def _dealt(scenario: Scenario, learner: Learner, count: int, *seed: int | str) -> list[Stage]:
    numbers = tqdm(range(count), desc="Dealing", unit="deal", leave=False, mininterval=1)
    return [Stage(deal(scenario, derive_seed(*seed, number)), learner) for number in numbers]


def teach(args: argparse.Namespace) -> None:
    """Teach a network by self-play: from nothing, unless it is given one to go on from."""
    scenario, seed, weight = load_scenario(args.scenario), args.seed, max(1, args.deals // 2)
    if args.tune or args.weights:
        learner, course = _learner(scenario, args.weights), self_play.fine_tuning(args.games)
    else:
        learner, course = Learner(deal(scenario, 0), None, seed), self_play.from_nothing(args.games)
    stages = [Stage(scenario, learner)] * weight + _dealt(
        scenario, learner, args.deals, seed, "teach"
    )
    for other in map(load_scenario, args.also):
        stages += [Stage(other, learner)] * max(1, weight // 3)
        stages += _dealt(other, learner, args.deals // 20, seed, "teach")
    starts = [scenario, *map(load_scenario, args.also)]
    edits = [
        edited(starts[n % len(starts)], derive_seed(seed, "edit", n)) for n in range(args.edits)
    ]
    _train(learner, stages + [Stage(each, learner) for each in edits], course, seed)
    _write(args.out or own_folder() / f"{args.scenario.resolve().stem}.npz", learner, stages)


def measure(args: argparse.Namespace) -> None:
    """Report how a scenario plays."""
    scenario, games, seed = load_scenario(args.scenario), max(20, args.games), args.seed
    player = _learner(scenario, args.weights)
    stage, both = Stage(scenario, player), (player, player)
    wanted = args.tune or {"deals", "veterans"} & set(args.only)
    deals = _dealt(scenario, player, args.deals if wanted else 0, seed, "measure")
    stages = [stage] * max(1, len(deals)) + deals
    if args.tune:
        _train(player, stages, self_play.fine_tuning(args.tune), derive_seed(seed, "tune"))
    if args.out:
        _write(args.out, player, stages)

    def show(part: str, title: str, *lines: Iterable[str]) -> None:
        if part in args.only:
            print(title, *(line for each in lines for line in each), sep="\n", flush=True)

    for name in args.level:
        seat = Seat(LADDER[name])
        for part, on in (("even", [stage]), ("deals", deals)):
            if part in args.only and on:
                played = watch(on, both, (seat, seat), games, seed)
                show(
                    part,
                    f"{name} against itself{', dealt' * (on is deals)}",
                    report.endings(played),
                )
                show(part, "Depth", report.depth(played))
                show(part, "Winners' orders", report.uses(played))
                if on is deals:
                    show(part, "Israel's score by card", report.cards(played))
        title = f"Israel's score with each side held to a path, over {games // 10} games each"
        show("paths", title, report.held_paths(stage, player, seat.level, games // 10, seed))
        fixed = (
            report.duel(
                f"Always bidding {n}",
                deals or [stage],
                player,
                (seat._replace(bid=n), seat),
                games // 4,
                seed,
            )
            for n in (0, scenario.rules.max_bid)
        )
        show("bids", f"Fixed bids against {name}", fixed)
        if "veterans" in args.only and deals:
            played = watch(deals, both, (seat, seat), games, seed, audits=True)
            show(
                "veterans", "Weeks in which each veteran changes the plan", report.veterans(played)
            )
    ladder = (
        report.duel(
            f"Ladder: {upper} against {lower}",
            [stage],
            player,
            (Seat(LADDER[upper]), Seat(LADDER[lower])),
            games // 2,
            seed,
        )
        for lower, upper in pairwise(LADDER)
    )
    show("ladder", "Each level against the one below", ladder)
    show(
        "handicaps",
        f"{name} with each handicap",
        report.handicaps(scenario, player, seat, games, seed),
    )


def attack(args: argparse.Namespace) -> None:
    """Teach a new network against the expert alone, and then see how often it wins."""
    scenario = load_scenario(args.scenario)
    expert, learner = _learner(scenario, args.weights), Learner(deal(scenario, 0), None, args.seed)
    stages = [Stage(scenario, learner)]
    course = self_play.from_nothing(args.games)._replace(held=(0.7, 0.0))
    _train(learner, stages, course, args.seed, expert)
    free = Seat(EXPERT._replace(weeks_held=0))
    for side, players in enumerate(((learner, expert), (expert, learner))):
        seats = (Seat(EXPERT), free) if side else (free, Seat(EXPERT))
        played = watch(stages, players, seats, 500, derive_seed(args.seed, "attack"))
        name = list(scenario.sides.values())[side].name
        print(f"As {name} it scores {mean(game.score(side) for game in played):.1%} of 500 games.")
