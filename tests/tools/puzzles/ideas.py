"""Tells whether a position has one idea that is clearly best, and which."""

from collections import Counter
from functools import cached_property
from hashlib import blake2b

from attrs import evolve
from conflict_tui.conflict2026.ai.expert.analysis import Analysis

from conflict_tui.conflict2026.puzzles.judge import judge
from conflict_tui.conflict2026.puzzles.puzzle import Answer, Puzzle
from conflict_tui.conflict2026.puzzles.reach import finishing_launches, paths_in_reach
from conflict_tui.conflict2026.puzzles.search import SketchSearch
from conflict_tui.conflict2026.puzzles.sketch import Sketch
from conflict_tui.conflict2026.rules.consequences import losses, own_consequences
from conflict_tui.conflict2026.rules.forecast import forecast
from conflict_tui.conflict2026.rules.initiative import bid_winner, highest_bid
from conflict_tui.conflict2026.rules.state import Phase, View
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES
from conflict_tui.conflict2026.rules.victory import advance

LEAST_ODDS, LEAST_GAP = 50, 20
"""In percent: the solution's odds, and its lead over the best answer without the idea."""
_PROMISING_GAP = 14
"""In the sketch, which is rough. The real rules then decide."""
_NEEDLESS = 2
_ROUNDS, _TRIALS = 8, 64


class Duel:
    """Both sides' searches in one position."""

    def __init__(self, scenario, position, bid=None):
        self.scenario, self.side = scenario, position.side
        self.board = position.after_bid(scenario, bid)[0].board
        sketch = Sketch(scenario, self.board, position.attacker, _TRIALS)
        self._own, self._theirs = (SketchSearch(sketch, s) for s in (self.side, ENEMY[self.side]))
        self._replies = []
        self.odds_of_nothing = self.odds_of(())

    def odds_of(self, plan):
        reply, theirs = self._theirs.best([plan])
        if reply not in self._replies:
            self._replies.append(reply)
        return 100 * (1 - theirs)

    def safest(self, allowed=lambda _: True, least=0, near=()):
        """The plan whose worst case is best, and its odds. It gives up below `least`."""
        best = (), -100
        for _ in range(_ROUNDS):
            plan, hoped = self._own.best(self._replies, allowed, near)
            if 100 * hoped < least:
                return plan, 100 * hoped
            best = max(best, (plan, self.odds_of(plan)), key=lambda pair: pair[1])
            near = best[0]
            if best[1] >= 100 * hoped - 2:
                break
        return best

    @cached_property
    def best(self):
        return self.pruned(*self.safest(least=LEAST_ODDS))

    def pruned(self, plan, odds):
        """Without the orders that add under a point or two, so that the idea stands out."""
        if odds < LEAST_ODDS:
            return plan, odds
        least = odds - _NEEDLESS
        for order in reversed(plan):
            shorter = tuple(each for each in plan if each != order)
            if (kept := self.odds_of(shorter)) >= least:
                plan, odds = shorter, kept
        return plan, odds


def ideas_in(duel, solution, wanted):
    """Each idea that the solution shows, with the test of whether a plan has it."""
    scenario, board, side = duel.scenario, duel.board, duel.side

    def outcome(order):
        return own_consequences(scenario, side, order)

    def is_worse(plan):
        return duel.odds_of(plan) <= duel.best[1] - LEAST_GAP

    def stays_below(plan):
        return not forecast(scenario, board, side, plan[:1]).entered

    if "stay_below" in wanted and len(solution) > 1 and stays_below(solution):
        yield "stay_below", stays_below

    for launch in finishing_launches(scenario, board, side):
        if solution[:1] == (launch.order,):
            yield "launch_first", lambda plan, launch=launch: plan[:1] == (launch.order,)

    threats = [path for path in paths_in_reach(scenario, board) if path.side != side]

    def ends_on_a_repair(plan):
        last = outcome(plan[-1]).success if plan else ()
        return any(advance(path, each, last) < 0 for path in threats for each in path.conditions)

    if ends_on_a_repair(solution) and is_worse((solution[-1], *solution[:-1])):
        yield "last_word", ends_on_a_repair

    for launch in finishing_launches(scenario, board, ENEMY[side]):

        def margins_passed(plan, margins=launch.margins):
            taken = sum((Counter(losses(board, outcome(o), o.target)) for o in plan), Counter())
            return [margin for what, margin in margins.items() if taken[what] > margin]

        if passed := margins_passed(solution):
            yield "drain" if min(passed) else "foil", lambda plan, f=margins_passed: bool(f(plan))


def plan_puzzle(scenario, position, wanted):
    """A puzzle with one of the wanted ideas, if the position is one."""
    duel = Duel(scenario, position)
    if duel.odds_of_nothing > 100 - 2 * LEAST_GAP:
        return None
    solution, odds = duel.best
    if odds < LEAST_ODDS or duel.odds_of_nothing > odds - LEAST_GAP:
        return None
    for idea, has_it in ideas_in(duel, solution, wanted):
        if idea in wanted:
            runner_up, theirs = duel.safest(lambda plan, f=has_it: not f(plan), near=solution)
            if theirs <= odds - _PROMISING_GAP:
                # The expert also knows of side actors and of changing odds, as the sketch does not.
                view = View(scenario, position.side, position.board, Phase.PLAN, SIDES)
                experts = [each.decision.orders for each in Analysis(view).candidates]
                rivals = [runner_up, *[plan for plan in experts if not has_it(plan)][:1]]
                # Last, so that it is the one on show if none does better: it is the natural slip.
                swapped = (*solution[1:2], *solution[:1], *solution[2:])
                rivals += [swapped] if idea == "launch_first" and len(solution) > 1 else []
                return verified(scenario, position, idea, Answer(solution), map(Answer, rivals))
    return None


def bid_puzzle(scenario, position, wanted):
    """The same for a position before the bids."""
    side, board = position.side, position.board
    bids, theirs = (range(highest_bid(scenario, board, s) + 1) for s in (side, ENEMY[side]))

    def is_won(own, other):
        return bid_winner(scenario, board.week, {side: own, ENEMY[side]: other}) == side

    def against(own, other):
        trial = evolve(position, counter_bids=(other,) * len(bids))
        return other, *Duel(scenario, trial, own).safest(least=LEAST_ODDS - LEAST_GAP)

    lines = []
    for own in bids:
        # The opponent either keeps its Budget, or pays the least that takes the initiative.
        counters = sorted({0, next((other for other in theirs if not is_won(own, other)), 0)})
        lines.append(against(own, counters.pop()))
        if counters and lines[-1][2] >= LEAST_ODDS - LEAST_GAP:
            lines[-1] = min(lines[-1], against(own, 0), key=lambda line: line[2])
    best = max(bids, key=lambda own: (round(lines[own][2]), -own))
    good = [own for own in bids if lines[own][2] > lines[best][2] - LEAST_GAP]
    if lines[best][2] < LEAST_ODDS or len(good) > len(bids) // 2:
        return None
    if 0 in good:
        idea = "keep_budget"
    elif is_won(best, lines[best][0]):
        idea = "outbid" if bids[-1] in good else "just_enough"
    else:
        return None
    if idea not in wanted:
        return None
    position = evolve(position, counter_bids=tuple(line[0] for line in lines))
    rivals = [Answer(lines[own][1], own) for own in bids if own not in good]
    solution, _ = Duel(scenario, position, best).pruned(*lines[best][1:])
    return verified(scenario, position, idea, Answer(solution, best), rivals)


def verified(scenario, position, idea, solution, rivals):
    """A puzzle, if the real rules agree that the solution is clearly the best."""
    odds = judge(scenario, position, solution).odds
    if odds < LEAST_ODDS:
        return None
    rivals = list(dict.fromkeys(rivals))
    if len(rivals) > 1:
        rivals.sort(key=lambda rival: judge(scenario, position, rival, _TRIALS).odds // 4)
    runner_up = judge(scenario, position, rivals[-1])
    if runner_up.odds > odds - LEAST_GAP:
        return None
    name = blake2b(repr(position).encode(), digest_size=5).hexdigest()
    return Puzzle(name, idea, solution, odds, runner_up.answer, runner_up.odds, position)
