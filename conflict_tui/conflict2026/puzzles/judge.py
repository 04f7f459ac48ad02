"""An answer's odds in the real rules, against the reply that suits it least."""

from conflict_tui.conflict2026.ai.trials import play_out
from conflict_tui.conflict2026.puzzles.puzzle import Answer, Judged, Position
from conflict_tui.conflict2026.puzzles.search import SketchSearch
from conflict_tui.conflict2026.puzzles.sketch import Sketch
from conflict_tui.conflict2026.review.prospects import prospects
from conflict_tui.conflict2026.rules.planning import check_plan
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import ENEMY

TRIALS = 400
_SEARCHES = 4
"""For the reply, each from other random plans, since one alone can stop short of the best."""


def judge(scenario: Scenario, position: Position, answer: Answer, trials: int = TRIALS) -> Judged:
    """The same answer always gets the same odds. Raises IllegalDecision."""
    side, board = position.side, position.after_bid(scenario, answer.bid)[0].board
    check_plan(scenario, board, side, answer.orders)
    sketch = Sketch(scenario, board, position.attacker)
    searches = (SketchSearch(sketch, ENEMY[side], seed) for seed in range(_SEARCHES))
    reply, _ = max((each.best([answer.orders]) for each in searches), key=lambda found: found[1])
    played = play_out(scenario, board, [{side: answer.orders, ENEMY[side]: reply}] * trials)
    found = prospects(scenario, played)
    victories = round(100 * found.share("wins", position.attacker))
    return Judged(answer, reply, victories if position.goal == "win" else 100 - victories, found)
