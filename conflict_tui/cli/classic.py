"""`conflict classic`: the board game, to play or to simulate."""

import argparse
from pathlib import Path
from typing import Any

from conflict_tui.classic import LEVELS
from conflict_tui.classic.new_game_options import Seating
from conflict_tui.classic.saving.boards import inspect_board
from conflict_tui.cli.batches import add_batch_options, with_progress
from conflict_tui.cli.screens import add_game_options, run_game, whole_number
from conflict_tui.core.dice import MAX_SEED
from conflict_tui.core.errors import ConflictError
from conflict_tui.games import BOARD_GAME

_HUMAN = "human"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "With no table given, a set-up screen asks for one."
    _add_table_options(parser, "human,hard,easy")
    add = parser.add_argument
    add("--hot-seat", action="store_true", help="a person in every seat")
    add("--seed", type=whole_number(0, MAX_SEED), metavar="N", help="fixes the dice")
    add_game_options(parser)
    simulate = parser.add_subparsers(dest="command", title="commands").add_parser(
        "simulate", help="play AI against AI", description="Plays board games between AIs."
    )
    _add_table_options(simulate, "hard,normal", argparse.SUPPRESS)
    simulate.add_argument(
        "--rotate", action="store_true", help="replay each game's dice with the seats moved round"
    )
    add_batch_options(simulate)


def _add_table_options(parser: argparse.ArgumentParser, example: str, unset: Any = None) -> None:
    """`unset` keeps a subcommand from wiping out an option that was given before its name."""

    def add(name: str, **how: Any) -> None:
        parser.add_argument(name, default=unset, **how)

    add("--players", type=int, choices=(2, 3, 4), help="how many seats (default: 2)")
    add("--ai", choices=LEVELS, type=str.lower, help="the computer's level (default: normal)")
    add("--seats", type=_seat_list, metavar="LIST", help=f"each seat from Red on, as in {example}")
    add("--partnership", action="store_true", help="four players, in two teams")
    add("--reserves", action="store_true", help="four pieces of each army start in reserve")
    add("--all-home", action="store_true", help="all 16 pieces start at home (the default)")
    add(
        "--open-skies",
        action="store_true",
        help="drop the house rule that keeps planes out of a garrisoned home",
    )
    add("--board", type=Path, metavar="FILE", help="a board of your own")


def _seat_list(text: str) -> tuple[str, ...]:
    seats = tuple(word.strip().lower() for word in text.split(","))
    if not 2 <= len(seats) <= 4 or not set(seats) <= {_HUMAN, *LEVELS}:
        choices = ", ".join((_HUMAN, *LEVELS))
        raise argparse.ArgumentTypeError(f"give two to four of {choices}, with commas between")
    return seats


def run(args: argparse.Namespace) -> int:
    if args.command == "simulate":
        return _simulate(args)
    seating = _seating(args, people=4 if args.hot_seat else 1)
    chosen = args.players or args.seats or args.board or args.partnership
    return run_game(
        args,
        lambda app: BOARD_GAME.parts.new_game(app, seating, ask=not chosen),
        lambda at: at.play_match(seating.start()),
    )


def _seating(args: argparse.Namespace, people: int) -> Seating:
    if args.seats and (args.ai or args.hot_seat):
        raise ConflictError("--seats names every seat, so it goes without --ai and --hot-seat")
    if args.seats and args.players not in (None, len(args.seats)):
        raise ConflictError(f"--seats names {len(args.seats)}, but --players is {args.players}")
    if args.reserves and args.all_home:
        raise ConflictError("--all-home leaves no piece in reserve, so it goes without --reserves")
    board = inspect_board(args.board).board if args.board else None
    players = args.players or (board.players if board else 4 if args.partnership else 2)
    seats = args.seats or (*[_HUMAN] * people, *[args.ai or "normal"] * players)[:players]
    options = (bool(args.partnership), bool(args.reserves), bool(args.open_skies))
    seating = Seating(seats, *options, board=board, seed=args.seed)
    seating.game()  # so that a table that cannot be is refused before any screen opens
    return seating


def _simulate(args: argparse.Namespace) -> int:
    import json
    import time

    from conflict_tui.classic.ai.levels import classic_agent
    from conflict_tui.classic.simulation import Series
    from conflict_tui.match.batch import in_order

    seating = _seating(args, people=0)
    if _HUMAN in seating.seats:
        raise ConflictError(f"--seats: a simulation seats only {', '.join(LEVELS)}")
    setup = seating.game().setup
    series = Series(setup, tuple(map(classic_agent, seating.seats)), args.seed, args.rotate)
    began = time.perf_counter()
    games = with_progress(in_order(series, range(args.games), args.jobs), args.games)
    summary = {**series.summary(games), "levels": seating.seats}
    summary["seconds"] = round(time.perf_counter() - began, 3)
    print(json.dumps(summary, indent=2) if args.json else _report(setup.seats, summary, args))
    return 0


def _report(seats: tuple[str, ...], summary: dict[str, Any], args: argparse.Namespace) -> str:
    games, levels = summary["games"], summary["levels"]
    names = [
        seat.title() if args.rotate else f"{seat.title()} ({level})"
        for seat, level in zip(seats, levels, strict=True)
    ]
    rows = list(zip(names, summary["wins"], strict=True))
    if args.rotate:
        rows += zip(levels, summary["wins_by_level"], strict=True)
    rows += [("Stalemates", summary["stalemates"]), ("  drawn", summary["draws"])]
    header = (
        f"{games} {'game' if games == 1 else 'games'} in {summary['seconds']:.1f} s,"
        f" median {summary['rounds']['median']:g} rounds\n"
    )
    return "\n".join([header, *(f"{name:<20}{won:>7}{won / games:>8.1%}" for name, won in rows)])
