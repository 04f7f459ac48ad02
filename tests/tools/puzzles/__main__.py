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
from conflict_tui.conflict2026.puzzles.reach import finishing_launches, gap_of, paths_in_reach
from conflict_tui.conflict2026.rules.escalation import entry_price
from conflict_tui.conflict2026.rules.events import BidsRevealed
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.ledger import Ledger
from conflict_tui.conflict2026.rules.preemption import takings
from conflict_tui.conflict2026.rules.state import Phase, Track
from conflict_tui.conflict2026.rules.tables import BUDGET, ENEMY, SIDES
from conflict_tui.conflict2026.rules.victory import condition_key, readings
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.core.errors import ConflictError
from conflict_tui.core.frozen import freeze
from conflict_tui.match.match import Match, agents_for
from conflict_tui.storage.files.schema import PLAIN
from tests.tools.puzzles.ideas import LEAST_ODDS, bid_puzzle, plan_puzzle

WANTED = {
    "foil": 6, "launch_first": 5, "last_word": 3, "drain": 4, "stay_below": 3,
    "outbid": 3, "keep_budget": 1, "just_enough": 2,
}  # fmt: skip
_HARDNESS = {
    "foil": 0, "launch_first": 0, "outbid": 1, "drain": 2, "keep_budget": 2, "stay_below": 2,
    "last_word": 2, "just_enough": 3,
}  # fmt: skip
_WEEKS_FROM_THE_END = 2
_ENOUGH = 25
"""Fewer than are wanted, since the rarest ideas would take most of the time."""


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

    The initiative may be handed over, a margin set, or the war brought to a band's edge.
    """
    paths = paths_in_reach(scenario, board)
    for attacker in SIDES:
        defender, ready = ENEMY[attacker], finishing_launches(scenario, board, attacker)
        gaps = [gap_of(board, path) for path in paths if path.side == attacker]
        if not gaps or min(gaps) > (24 if ready else 10):
            continue

        def position(side, board, first, attacker=attacker):
            goal = "win" if side == attacker else "survive"
            return Position(side, goal, evolve(board, initiative=first))

        for launch in ready[:1]:
            for tight in _with_no_margin(scenario, board, launch):
                yield plan_puzzle, position(attacker, tight, attacker), {"launch_first"}
                yield plan_puzzle, position(defender, tight, defender), {"foil"}
                for unbid, ideas in _before_bids(scenario, tight, bids, launch):
                    yield bid_puzzle, position(attacker, unbid, None), ideas
            for stocked in _with_a_margin(scenario, board, launch):
                yield plan_puzzle, position(defender, stocked, defender), {"drain"}
        yield plan_puzzle, position(defender, board, attacker), {"last_word"}
        if board.nations[defender].stock[BUDGET] + bids[defender] <= 4:
            unbid = _with_budgets(scenario, board, bids)
            yield bid_puzzle, position(defender, unbid, None), {"keep_budget"}
    for side in SIDES:
        for tense in _near_a_costly_band(scenario, evolve(board, initiative=side), side):
            # It is a lesson only with a package to tempt the player over: to launch, or to foil.
            if any(finishing_launches(scenario, tense, each) for each in SIDES):
                yield plan_puzzle, Position(side, "survive", tense), {"stay_below"}


def _with_no_margin(scenario, board, launch):
    """With none to spare of the resource that the opponent is likeliest to hit."""
    chances = {
        what: taking.chance
        for taking in sorted(takings(scenario, board, ENEMY[launch.side]), key=lambda t: t.chance)
        for what in taking.taken
        if what in launch.margins and what in scenario.resources and what != BUDGET
    }
    if max(chances.values(), default=0) >= LEAST_ODDS:
        ledger, what = Ledger(scenario, board), max(chances, key=chances.get)
        ledger.add("stock", launch.side, what, -launch.margins[what])
        yield ledger.close()


def _near_a_costly_band(scenario, board, side):
    """A point short of the highest band, with an index that its price would make critical."""
    key, band = list(scenario.bands.items())[-1]
    price = {each.key: -each.amounts[0] for each in entry_price(scenario, side, key)}
    for name, path in scenario.paths.items():
        index, goal = condition_key(path, path.conditions[0]), path.conditions[0].goal
        if index in price and gap_of(board, path) <= 45:
            # A path that needs two checks is set as having just held at the first.
            for level in [goal] if path.checks > 1 else [goal + price[index] + 2]:
                ledger, track = Ledger(scenario, board), Track((level,), path.checks - 1)
                ledger.add(*index, level - readings(board, path)[0])
                tense = ledger.close(tracks=freeze({**board.tracks, name: track}))
                yield evolve(tense, escalation=band.starts_at - 1)


def _with_a_margin(scenario, board, launch):
    """With one to spare of all that the package needs, if one heavy hit could still foil it."""
    heavy = {
        what
        for taking in takings(scenario, board, ENEMY[launch.side])
        for what, amount in taking.taken.items()
        if amount > 1 and taking.chance >= LEAST_ODDS and what in launch.margins
    }
    ledger = Ledger(scenario, board)
    for what, margin in launch.margins.items():
        if margin == 0 or what == min(sorted(heavy), key=launch.margins.get, default=""):
            kind = "stock" if what in scenario.resources else "buildings"
            ledger.add(kind, launch.side, what, 1 - margin)
    return [ledger.close()] if heavy else []


def _before_bids(scenario, board, bids, launch):
    """With the bids given back; and with Budgets so small that there is one right bid."""
    if spare := launch.margins.get(BUDGET, 0) - 2 * (BUDGET in launch.margins):
        rival = ENEMY[launch.side]
        cuts = {launch.side: -spare, rival: 1 - board.nations[rival].stock[BUDGET]}
        yield _with_budgets(scenario, board, cuts), {"just_enough"}
    yield _with_budgets(scenario, board, bids), {"outbid"}


def _with_budgets(scenario, board, changes):
    ledger = Ledger(scenario, board)
    for side, amount in changes.items():
        ledger.add("stock", side, BUDGET, amount)
    return ledger.close()


def difficulty(puzzle):
    """Subtler ideas, longer solutions and narrower leads are harder. So is doing nothing."""
    lead = puzzle.odds - puzzle.runner_up_odds
    return _HARDNESS[puzzle.idea] + (len(puzzle.solution.orders) or 4) - lead / 25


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
    """Adds to `found`, one from a week at most, and writes them as it goes."""
    for seed in seeds:
        for board, bids in reversed(last_weeks(scenario, seed)):
            if any(
                each.position.board.strengths == board.strengths
                and each.position.board.sites == board.sites
                for each in found
            ):
                continue
            for finder, position, ideas in attempts(scenario, board, bids):
                wanted = {idea for idea in ideas & sought if _is_wanted(idea, position.side, found)}
                if wanted and (puzzle := finder(scenario, position, wanted)):
                    found.append(puzzle)
                    write(found)
                    odds = f"{puzzle.odds}% against {puzzle.runner_up_odds}%"
                    print(f"game {seed}: {puzzle.idea} as {position.side}, {odds}", flush=True)
                    break
        counts = Counter(each.idea for each in found)
        if len(found) >= _ENOUGH and all(counts[idea] >= min(2, WANTED[idea]) for idea in sought):
            return


def _is_wanted(idea, side, found):
    """A common idea is not all one side's."""
    sides = [each.position.side for each in found if each.idea == idea]
    return len(sides) < WANTED[idea] and sides.count(side) < max(3, WANTED[idea] - 2)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="the first game's")
    parser.add_argument("--games", type=int, default=150, help="the most to play")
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
