"""python -m conflict_tui.training: teach a network, measure a scenario, or attack the expert."""

import argparse
from collections.abc import Iterable
from pathlib import Path
from statistics import mean

from tqdm import tqdm

from conflict_tui.conflict2026.ai.expert.experience import experience_of, figures_of
from conflict_tui.conflict2026.ai.expert.weight_files import own_folder
from conflict_tui.conflict2026.ai.expert.weights import read_network, weights_as_bytes
from conflict_tui.conflict2026.deal import deal
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.core.dice import derive_seed
from conflict_tui.storage.files.atomic import write_file
from conflict_tui.storage.files.locations import STOCK_SCENARIO
from conflict_tui.training import report, self_play
from conflict_tui.training.games import Seat
from conflict_tui.training.learner import Learner, Stage
from conflict_tui.training.matches import EXPERT, shipped_expert, watch

PARTS = ("even", "paths", "bids", "deals")
_GAMES_A_DEAL = 8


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
    add = commands.choices["teach"].add_argument
    add("--games", type=_count, default=150_000)
    add("--deals", type=_count, default=100, help="the dealt scenarios to learn on as well")
    add("--tune", action="store_true", help="go on from the network that plays the scenario today")
    add("--out", type=Path, help="by default, a file among your saves, where the game finds it")
    add = commands.choices["measure"].add_argument
    add("--games", type=_count, default=1000, help="for the even match; other parts are in step")
    add("--only", nargs="+", choices=PARTS, default=PARTS)
    add("--tune", type=_count, default=0, metavar="GAMES", help="fine-tune the network first")
    add("--out", type=Path, help="keep the fine-tuned network")
    add = commands.choices["attack"].add_argument
    add("--games", type=_count, default=25_000)
    return top


def _expert(scenario: Scenario, weights: Path | None) -> Learner:
    return Learner(scenario, read_network(weights)) if weights else shipped_expert(scenario)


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
    experience = experience_of(figures_of(stage.made) for stage in dict.fromkeys(stages))
    file.parent.mkdir(parents=True, exist_ok=True)
    write_file(file, [weights_as_bytes(learner.network(), experience)])
    print(f"Wrote {file}.")


def _dealt(scenario: Scenario, learner: Learner, count: int, *seed: int | str) -> Iterable[Stage]:
    for number in tqdm(range(count), desc="Dealing", unit="deal", leave=False, mininterval=1):
        yield Stage(deal(scenario, derive_seed(*seed, number)), learner)


def teach(args: argparse.Namespace) -> None:
    """Teach a network by self-play: from nothing, unless it is given one to go on from."""
    scenario = load_scenario(args.scenario)
    if args.tune or args.weights:
        learner, course = _expert(scenario, args.weights), self_play.fine_tuning(args.games)
    else:
        learner, course = Learner(scenario, None, args.seed), self_play.from_nothing(args.games)
    stages = [Stage(scenario, learner)] * max(1, args.deals * 2 // 3)
    stages += _dealt(scenario, learner, args.deals, args.seed, "teach")
    _train(learner, stages, course, args.seed)
    _write(args.out or own_folder() / f"{args.scenario.resolve().stem}.npz", learner, stages)


def measure(args: argparse.Namespace) -> None:
    """Report how a scenario plays between two experts."""
    scenario, games, seed = load_scenario(args.scenario), max(20, args.games), args.seed
    expert = _expert(scenario, args.weights)
    stage, both = Stage(scenario, expert), (expert, expert)
    if args.tune:
        _train(expert, [stage], self_play.fine_tuning(args.tune), derive_seed(seed, "tune"))
    if args.out:
        _write(args.out, expert, [stage])

    def show(title: str, *parts: Iterable[str]) -> None:
        print(title)
        for part in parts:
            print(*part, sep="\n", flush=True)

    if "even" in args.only:
        played = list(watch(stage, both, games, seed))
        show("Expert against expert", report.endings(played), report.depth(played))
        show("Orders in a game", report.uses(played))
    if "paths" in args.only:
        title = f"Israel's score with each side held to a path, over {games // 10} games each"
        show(title, report.held_paths(stage, expert, games // 10, seed))
    if "bids" in args.only:
        show("Fixed bids against expert", report.fixed_bids(stage, expert, games // 2, seed))
    if "deals" in args.only:
        deals = _dealt(scenario, expert, 2 * games // _GAMES_A_DEAL, seed, "measure")
        played = [
            g for n, each in enumerate(deals) for g in watch(each, both, _GAMES_A_DEAL, seed + n)
        ]
        show("Dealt games", report.endings(played))
        show("Israel's score by card", report.cards(played))


def attack(args: argparse.Namespace) -> None:
    """Teach a new network against the expert alone, and then see how often it wins."""
    scenario = load_scenario(args.scenario)
    expert, learner = _expert(scenario, args.weights), Learner(scenario, None, args.seed)
    stage = Stage(scenario, learner)
    course = self_play.from_nothing(args.games)._replace(held=(0.7, 0.0))
    _train(learner, [stage], course, args.seed, expert)
    free = Seat(EXPERT.effort)
    for side, players in enumerate(((learner, expert), (expert, learner))):
        seats = (EXPERT, free) if side else (free, EXPERT)
        played = watch(stage, players, 500, derive_seed(args.seed, "attack"), seats)
        name = list(scenario.sides.values())[side].name
        print(f"As {name} it scores {mean(game.score(side) for game in played):.1%} of 500 games.")
