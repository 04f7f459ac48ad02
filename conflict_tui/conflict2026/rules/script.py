"""Which of a script's cues applies. A script changes no rule: it only reads the board."""

from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from attrs import evolve

from conflict_tui.conflict2026.rules.consequences import own_consequences, tried
from conflict_tui.conflict2026.rules.ledger import Ledger
from conflict_tui.conflict2026.rules.measures import count, probe
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.tables import THIS_WEEK, Cue

CueT = TypeVar("CueT", bound=Cue)


def first_cue(cues: Iterable[CueT], plan: PlanBuilder) -> CueT | None:
    """On the board as it would stand if the plan so far were paid for, and all of it succeeded."""
    scenario, side, ledger = plan.scenario, plan.side, Ledger(plan.scenario, plan.board)
    for resource, held in plan.nation.stock.items():
        ledger.add("stock", side, resource, plan.stock[resource] - held)
    for order in plan.orders:
        tried(ledger, own_consequences(scenario, side, order), 0)
    board = ledger.close()
    done = Counter(order.action for order in plan.orders)
    done.update(orders=len(plan.orders), initiative=board.initiative == side)
    counters = {**board.nations[side].counters, **{THIS_WEEK + k: n for k, n in done.items()}}
    nation = evolve(board.nations[side], counters=counters)
    board = evolve(board, nations={**board.nations, side: nation})
    applying = (
        cue
        for cue in cues
        if cue.week in (0, board.week) and not (cue.able and plan.missing(cue.able))
        if all(count(scenario, board, probe(scenario, each, side)) for each in cue.only_if)
    )
    return next(applying, None)
