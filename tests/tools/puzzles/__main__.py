"""Finds the puzzles in self-play, and writes them: `make puzzles`.

Those that still hold on today's tables are kept, so that players keep what they have solved.
"""

import argparse
import json
import time
from collections import Counter
from contextlib import suppress

from attrs import evolve

from conflict_tui.conflict2026.puzzles.puzzle import Position, puzzles_file, shipped
from conflict_tui.conflict2026.puzzles.sketch import finishing_launches, paths_in_reach
from conflict_tui.conflict2026.rules.escalation import entry_price
from conflict_tui.conflict2026.rules.events import BidsRevealed
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.ledger import Ledger
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.conflict2026.rules.tables import BUDGET, ENEMY, SIDES
from conflict_tui.conflict2026.rules.victory import condition_key, readings, shortfall
from conflict_tui.conflict2026.saving.scenarios import load_scenario
from conflict_tui.core.errors import ConflictError
from conflict_tui.match.match import Match, agents_for
from conflict_tui.storage.schema import PLAIN
from tests.tools.puzzles.ideas import bid_puzzle, plan_puzzle

WANTED = {
    "foil": 5, "launch_first": 4, "last_word": 3, "drain": 3, "spare": 2, "stay_below": 4,
    "outbid": 2, "keep_budget": 2, "just_enough": 2,
}  # fmt: skip
_BIDS = {"outbid", "keep_budget", "just_enough"}
_HARDNESS = {
    "foil": 0, "launch_first": 0, "outbid": 1, "drain": 2, "keep_budget": 2, "stay_below": 2,
    "last_word": 2, "spare": 3, "just_enough": 3,
}  # fmt: skip
_WEEKS_FROM_THE_END = 2


def last_weeks(scenario, seed):
    """The boards on which `normal` planned the last weeks of a game, each with its bids."""
    match, weeks = Match.start(Conflict2026(scenario), {}, seed), {}
    agents = agents_for(match, {})
    while match.awaited and match.period < 40:
        if match.state.phase is Phase.PLAN:
            bids = next(each for each in reversed(match.events) if isinstance(each, BidsRevealed))
            weeks[match.period] = match.state.board, bids.bids
        seat = match.awaited[0]
        match.decide(seat, agents[seat].decide(match.view(seat), match.dice_for(seat)))
    return list(weeks.values())[-_WEEKS_FROM_THE_END:]


def attempts(scenario, board, bids):
    """Each way to make a puzzle of a week: the finder, the position, and the ideas it may show.

    The initiative may be handed over, or escalation be set just short of a band.
    """
    paths = paths_in_reach(scenario, board)
    ready = {side: finishing_launches(scenario, board, side) for side in SIDES}
    for attacker in SIDES:
        gaps = [_gap(board, path) for path in paths if path.side == attacker]
        if not gaps or min(gaps) > (28 if ready[attacker] else 10):
            continue
        for side, goal in ((attacker, "win"), (ENEMY[attacker], "survive")):
            for first in (side, ENEMY[side]):
                position = Position(side, goal, evolve(board, initiative=first))
                for escalation in _near_a_costly_band(scenario, board, paths, side):
                    tense = evolve(position, board=evolve(position.board, escalation=escalation))
                    yield plan_puzzle, tense, {"stay_below"}
                ideas = {"foil", "drain"} if ready[ENEMY[side]] else set()
                if goal == "survive" and first != side:
                    ideas.add("last_word")
                if goal == "win" and ready[side]:
                    ideas.add("launch_first" if first == side else "spare")
                yield plan_puzzle, position, ideas
            if ready[attacker] and min(ready[attacker][0].margins.values()) == 0:
                yield bid_puzzle, Position(side, goal, _before_bids(scenario, board, bids)), _BIDS


def _gap(board, path):
    return sum(map(shortfall, path.conditions, readings(board, path)))


def _near_a_costly_band(scenario, board, paths, side):
    """The nearest band whose price would bring the opponent a good part of the way to victory."""
    threats = [path for path in paths if path.side != side]
    for key, band in sorted(
        scenario.bands.items(), key=lambda item: abs(item[1].starts_at - board.escalation)
    ):
        price = {each.key: -each.mean for each in entry_price(scenario, side, key)}
        if any(
            (paid := price.get(condition_key(path, condition), 0)) > 0
            and _gap(board, path) < paid + 16
            for path in threats
            for condition in path.conditions
        ):
            return [band.starts_at - 3]
    return []


def _before_bids(scenario, board, bids):
    ledger = Ledger(scenario, board)
    for side, bid in bids.items():
        ledger.add("stock", side, BUDGET, bid)
    return ledger.close(initiative=None)


def difficulty(puzzle):
    """Subtler ideas, longer solutions and narrower leads are harder."""
    lead = puzzle.odds - puzzle.runner_up_odds
    return _HARDNESS[puzzle.idea] + len(puzzle.solution.orders) - lead / 25


def still_sound(scenario):
    with suppress(ConflictError):
        for old in shipped():
            finder = bid_puzzle if old.position.counter_bids else plan_puzzle
            if new := finder(scenario, evolve(old.position, counter_bids=()), {old.idea}):
                yield evolve(new, id=old.id)


def write(puzzles):
    rows = (PLAIN.to_data(each) for each in sorted(puzzles, key=difficulty))
    text = ",\n".join(json.dumps(row, separators=(",", ":")) for row in rows)
    puzzles_file().write_text(f"[\n{text}\n]\n", encoding="utf-8")


def find(scenario, found, seeds, sought):
    """Adds to `found`. A game gives two puzzles at most, and no idea is all one side's."""
    for seed in seeds:
        before = len(found)
        for board, bids in reversed(last_weeks(scenario, seed)):
            for finder, position, ideas in attempts(scenario, board, bids):
                counts = Counter(each.idea for each in found)
                own = Counter(each.idea for each in found if each.position.side == position.side)
                wanted = {
                    i
                    for i in ideas & sought
                    if counts[i] < WANTED[i] and own[i] < max(2, WANTED[i] - 1)
                }
                if wanted and (puzzle := finder(scenario, position, wanted)):
                    if puzzle.position.board.nations not in [
                        p.position.board.nations for p in found
                    ]:
                        found.append(puzzle)
                        write(found)
                        print(f"game {seed}: {puzzle.idea}, {position.goal} as {position.side},",
                              f"{puzzle.odds}% against {puzzle.runner_up_odds}%",
                              f"({time.process_time():.0f} s)", flush=True)  # fmt: skip
                    break
            if len(found) - before == 2:
                break
        if len(found) == sum(WANTED.values()):
            return


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="the first game's")
    parser.add_argument("--games", type=int, default=60, help="the most to play")
    parser.add_argument("--afresh", action="store_true", help="keep none of the present puzzles")
    parser.add_argument(
        "--ideas", nargs="+", choices=WANTED, default=WANTED, help="seek only these"
    )
    parser.add_argument("--add", action="store_true", help="keep the present ones, unchecked")
    args, scenario = parser.parse_args(), load_scenario()
    found = [] if args.afresh else list(shipped() if args.add else still_sound(scenario))
    print(f"{len(found)} kept")
    find(scenario, found, range(args.seed, args.seed + args.games), set(args.ideas))
    write(found)
    print(
        f"{len(found)} puzzles in {time.process_time():.0f} s:",
        dict(Counter(p.idea for p in found)),
    )


if __name__ == "__main__":
    main()
