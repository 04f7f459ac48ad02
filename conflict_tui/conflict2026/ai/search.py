"""Improves a plan by trying its neighbours against the plans that the enemy is likely to make."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from conflict_tui.conflict2026.ai.finishing_odds import paths_in_reach, victory
from conflict_tui.conflict2026.ai.planner import (
    PlanDraft,
    PlannedOrder,
    best_draft,
    fill,
    in_running_order,
    open_options,
)
from conflict_tui.conflict2026.ai.position_values import PositionValues
from conflict_tui.conflict2026.ai.scenario_model import Option
from conflict_tui.conflict2026.ai.valuation import OrderValuation
from conflict_tui.conflict2026.ai.weights import NORMAL
from conflict_tui.conflict2026.rules.initiative import first_player
from conflict_tui.conflict2026.rules.resolution import running_order
from conflict_tui.core.dice import Roller

_SHORTLIST = 14
_STAKE = 70.0
"""The whole game, in points of progress, near its end."""

Line = tuple[Option, ...]


class PlanSearch:
    """Its budget is a number of plans weighed, so that a seed plays alike on any machine."""

    def __init__(self, position: PositionValues, dice: Roller) -> None:
        self.position, self.dice = position, dice
        self.valuation = OrderValuation(position)
        estimates, board = position.estimates, position.board
        self._initiative = board.initiative or first_player(position.scenario, board.week)
        self._own = paths_in_reach(estimates, position.side)
        self._theirs = paths_in_reach(estimates, position.enemy)
        self._replies = self._guess_replies() if self._own or self._theirs else []
        self._weighed: dict[Line, tuple[float, list[PlannedOrder]]] = {}
        self._endings: dict[Line, float] = {}

    def best(self, budget: int) -> tuple[float, list[PlannedOrder]]:
        blank = PlanDraft(self.valuation)
        options = open_options(blank)
        shortlist = self._shortlist(blank, options)
        greedy = in_running_order(best_draft(self.valuation, self.dice))
        best = tuple(step.option for step in greedy)
        score, improved = self._weigh(best)[0], True
        while improved:
            improved = False
            for line in self._neighbours(best, shortlist):
                if len(self._weighed) >= budget:
                    break
                if (worth := self._weigh(line)[0]) > score + 1e-6:
                    best, score, improved = line, worth, True
        return self._weigh(best)

    def _shortlist(self, blank: PlanDraft, options: list[Option]) -> list[Option]:
        """The most profitable options, and whatever bears on a path that could end the game."""
        keys = {
            condition.key for model in (*self._own, *self._theirs) for condition in model.conditions
        }
        ranked = sorted(options, key=blank.profit, reverse=True)
        vital = [o for o in ranked[_SHORTLIST:] if any(key in keys for key, _ in o.success)]
        return ranked[:_SHORTLIST] + vital[:_SHORTLIST]

    def _neighbours(self, line: Line, shortlist: Sequence[Option]) -> Iterator[Line]:
        shorter = [line[:place] + line[place + 1 :] for place in range(len(line))]
        yield from shorter
        if self._replies:
            for rest, option in zip(shorter, line, strict=True):
                yield (*rest, option)
                yield (option, *rest)
        for option in shortlist:
            yield (option, *line)
            for place in range(len(line)):
                yield (*line[:place], option, *line[place + 1 :])
        # Leaving one order out may free the stock for several others.
        for left_out in dict.fromkeys(line):
            others = [option for option in shortlist if option is not left_out]
            steps = in_running_order(fill(PlanDraft(self.valuation), others, self.dice))
            yield tuple(step.option for step in steps)

    def _weigh(self, line: Line) -> tuple[float, list[PlannedOrder]]:
        if (known := self._weighed.get(line)) is None:
            known = self._weighed[line] = self._played(line)
        return known

    def _played(self, line: Line) -> tuple[float, list[PlannedOrder]]:
        draft = PlanDraft(self.valuation)
        for option in line:
            if (order := draft.order_for(option)) is None:
                return float("-inf"), []
            draft.add(option, order, draft.profit(option))
        profit = draft.worth
        if not self._replies:
            return profit, in_running_order(draft)
        # The usual order stands unless another does better for the week's check.
        endings = [(self._ending(steps), steps) for steps in (in_running_order(draft), draft.steps)]
        ending, steps = max(endings, key=lambda each: round(each[0]))
        return profit + ending, steps

    def _ending(self, steps: Sequence[PlannedOrder]) -> float:
        line = tuple(step.option for step in steps)
        if line not in self._endings:
            stakes = [self._finishing_worth(line, reply) for reply in self._replies]
            self._endings[line] = sum(stakes) / len(stakes)
        return self._endings[line]

    def _finishing_worth(self, line: Line, reply: Line) -> float:
        """What the chances of winning or losing at once add, against playing on."""
        position = self.position
        turns = list(
            running_order(
                position.scenario, {position.side: line, position.enemy: reply}, self._initiative
            )
        )
        win = victory(position.estimates, self._own, turns)
        loss = victory(position.estimates, self._theirs, turns)
        if self._initiative == position.side:
            loss *= 1 - win
        else:
            win *= 1 - loss
        lead = position.weeks_to_lose - position.weeks_to_win
        ahead = 0.5 + 0.4 * lead / (abs(lead) + 1.5)
        return _STAKE * (win * (1 - ahead) - loss * ahead)

    def _guess_replies(self) -> list[Line]:
        """The enemy's plan if it plays soundly, all for attack, or all for defence."""
        position, replies = self.position, []
        for defence in (NORMAL.defence, 0.2, 3.0):
            weights = evolve(NORMAL, defence=defence)
            theirs = PositionValues(position.scenario, position.board, position.enemy, weights)
            steps = in_running_order(best_draft(OrderValuation(theirs), self.dice))
            replies.append(tuple(step.option for step in steps))
        return replies
