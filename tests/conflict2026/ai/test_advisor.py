from itertools import pairwise

import pytest

from conflict_tui.conflict2026.ai.advisor import advise
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.match.batch import play_out
from conflict_tui.match.match import Match
from tests.tools.positions import Position, stock


class Follower:
    def __init__(self):
        self.heard = []

    def decide(self, view, dice):
        advice = advise(view)
        assert advise(view) == advice
        self.heard.append((view.phase, advice.reason))
        return advice.decision


@pytest.mark.parametrize("side", SIDES)
def test_advice_is_legal_repeatable_steady_and_explained_in_one_line(side):
    follower = Follower()
    match = play_out(Match.start(Conflict2026(stock()), {}, 11), {side: follower}, 60)
    assert match.state.board.outcome
    assert {phase for phase, _ in follower.heard} == set(Phase) - {Phase.SIDE_PLANS, Phase.OVER}
    for _, reason in follower.heard:
        assert reason[0].isupper() and reason.endswith(".")
        assert len(reason) <= 78 and "\n" not in reason and "_" not in reason
    names = [path.name for path in stock().paths.values() if path.side == side]
    pursued = [name for _, reason in follower.heard for name in names if name in reason]
    assert pursued
    assert sum(before != after for before, after in pairwise(pursued)) <= 1


def test_the_advisor_follows_the_player_to_another_path():
    position = Position({"week": 9, "iran.indexes.economy": 40}).at(Phase.PLAN)
    assert "Economic Collapse" in advise(position.game.view(position.state, "israel")).reason
