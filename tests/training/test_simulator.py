"""The simulator against the real rules: the same decisions and dice give the same boards."""

from pathlib import Path

import pytest
from attrs import evolve

from conflict_tui.conflict2026.ai.expert.kernel import preparation, rows
from conflict_tui.conflict2026.ai.expert.kernel.rules import CEASEFIRE, GOES_ON, is_open
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.conflict2026.rules.tables import SIDES, WORLD
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.core.dice import Dice, derive_seed
from conflict_tui.match.match import Match, agents_for
from conflict_tui.match.transcript import Player
from conflict_tui.training import side_actors, week
from conflict_tui.training.world_tables import Simulated

LAST_WEEK = 25


def follow(made, levels, seed):
    """Plays a real game, and the same in the simulator, which is never put right on the way."""
    scenario, t, w, slot = made.scenario, made.tables, made.world, made.slot
    numbers = {key: n for n, key in enumerate(made.orders[: t.sides[1].orders.stop])}
    players = {side: Player(level=level) for side, level in zip(SIDES, levels, strict=True)}
    match = Match.start(Conflict2026(scenario), players, seed)
    agents, dice = agents_for(match, {}), Dice(derive_seed(seed, "dice")).roller()
    board, ending = rows.part(w.numbers, w.start), GOES_ON

    def decide(seat):
        decision = agents[seat].decide(match.view(seat), match.dice_for(seat))
        match.decide(seat, decision)
        return decision

    while ending == GOES_ON and match.period <= LAST_WEEK:
        week.begin_week(t, w, board, dice)
        board[rows.NOWHERE] = 0
        assert board == slot.flatten(match.state.board), f"week {match.period}"
        preparation.pay_bids(t, board, *(decide(side).amount for side in SIDES))
        while match.state.phase is Phase.DRAFT:
            side = match.awaited[0]
            kind = list(scenario.specialists).index(decide(side).specialist)
            preparation.take(t, board, SIDES.index(side), kind, 1)
        for side in SIDES:
            decide(side)
        real = slot.flatten(match.state.board)
        for (kind, _, _), place in slot.known.items():
            if kind in ("staffed", "reserve"):
                board[place] = real[place]
        legal = {
            (side, order)
            for side in SIDES
            for order in PlanBuilder(scenario, match.state.board, side).legal_orders()
        }
        assert legal == {key for key, n in numbers.items() if is_open(t, board, t.orders[n])}
        plans = [[numbers[side, order] for order in decide(side).orders] for side in SIDES]
        attempts = week.carry_out_plans(t, board, *plans, dice)
        side_actors.act(t, w, board, attempts, dice, match.dice_for(WORLD))
        week.roll_crisis(t, w, board, attempts, dice)
        ending = week.check_victory(t, board)
        decide(WORLD)

    outcome = match.state.board.outcome
    assert (outcome is None) == (ending == GOES_ON)
    if outcome:
        assert outcome.path == (None if ending == CEASEFIRE else list(scenario.paths)[ending])


@pytest.mark.parametrize("name", ["conflict-2026", "deep-war", "eight-weeks", "first-edition"])
def test_the_simulator_plays_each_week_as_the_rules_do(name):
    scenario = load_scenario(Path(name))
    made = Simulated(evolve(scenario, rules=evolve(scenario.rules, request_chance=50)))
    for seed, levels in enumerate(
        [("normal", "normal"), ("random", "random"), ("easy", "random")] * 2
    ):
        follow(made, levels, seed)
