"""No level cheats, every decision is legal, and a seed fixes the game."""

import pickle
from functools import cache

import pytest
from attrs import evolve

from conflict_tui.conflict2026 import LEVELS
from conflict_tui.conflict2026.ai.levels import agent
from conflict_tui.conflict2026.ai.side_actors import SideActors
from conflict_tui.conflict2026.rules.decisions import Assign, Bid, Plan
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.initiative import highest_bid
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES, WORLD, Condition, Effect, Needs
from conflict_tui.core.dice import Dice, Roller
from conflict_tui.match.batch import play_out
from conflict_tui.match.match import Match
from conflict_tui.match.transcript import Player
from tests.tools.positions import altered, stock


@cache
def states(seed):
    return list(_states(seed))


def _states(seed):
    """Every state of one game between normal players in which a side has to decide."""
    game = Conflict2026(stock())
    state, dice = game.start(seed)[0], Roller(seed)
    while state.awaited:
        seat = state.awaited[0]
        if seat != WORLD and not state.sealed:
            yield state
        player = SideActors() if seat == WORLD else agent(seat, "normal", "", seed)
        state = game.apply(state, seat, player.decide(game.view(state, seat), dice))[0]


def secrets(game, state, side):
    """Two different decisions that `side` could seal."""
    if state.phase is Phase.BID:
        return Bid(0), Bid(highest_bid(game.scenario, state.board, side))
    busy = agent(side, "normal", "", 0).decide(game.view(state, side), Roller(0))
    return Plan() if state.phase is Phase.PLAN else Assign({}), busy


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("level", LEVELS)
def test_neither_the_opponents_secret_nor_the_dice_to_come_change_a_choice(level, side):
    game, player, phases = Conflict2026(stock()), agent(side, level, "", 1), set()
    for state in states(5):
        if side not in state.awaited or state.board.week not in (2, 9):
            continue
        variants = [state, evolve(state, dice=Dice(12345))]
        if state.phase is not Phase.DRAFT:
            for secret in secrets(game, state, ENEMY[side]):
                variants.append(game.apply(variants[1], ENEMY[side], secret)[0])
        first, *others = (player.decide(game.view(each, side), Roller(9)) for each in variants)
        assert all(other == first for other in others)
        phases.add(state.phase)
    assert phases == {Phase.BID, Phase.DRAFT, Phase.ASSIGN, Phase.PLAN}


@pytest.mark.parametrize("level", ["normal", "expert"])
def test_a_choice_does_not_depend_on_what_was_decided_before_it(level):
    """A copy of the view shares no cache with the game, as after a load or in another process."""
    game = Conflict2026(stock())
    for state in states(2):
        if state.board.week in (2, 9):
            side = state.awaited[0]
            asked = agent(side, level, "", 3), game.view(state, side)
            player, view = pickle.loads(pickle.dumps(asked))
            assert asked[0].decide(asked[1], Roller(4)) == player.decide(view, Roller(4))


def odd_scenarios():
    scenario = stock()
    free = {f"actions.{key}.cost": {} for key in scenario.actions}
    return {
        "a path that no order serves": {
            "paths.economic_collapse.conditions": (Condition("strength", "oman", 0),)
        },
        "no sites": {"sites": {}, **{f"actions.{key}.needs": Needs() for key in scenario.actions}},
        "nothing costs anything": free,
        "nothing to spend": {
            "rules.base_income": 0,
            "rules.economy_per_budget": 1000,
            **{f"sides.{side}.stock": {} for side in SIDES},
        },
        "one point, no bid": {"rules.action_points": 1, "rules.max_bid": 0},
        "a huge market": {"rules.package_demand": 30},
        "buildings that make nothing": {f"buildings.{b}.produces": {} for b in scenario.buildings},
        "effects aimed at the wrong things": {
            "actions.drone_swarm.on_launch": (
                Effect("relations", amount=1),
                Effect("influence", amount=1),
                Effect("strength", amount=1),
                Effect("resource", "budget", -1, on="enemy"),
            ),
            "actions.narrative_campaign.on_success": (
                Effect("relations", amount=1),
                Effect("strength", amount=-1),
            ),
        },
    }


@pytest.mark.parametrize("oddity", odd_scenarios())
def test_every_level_plays_an_edited_scenario_legally(oddity):
    game = Conflict2026(altered(stock(), odd_scenarios()[oddity]))
    for levels in (("hard", "novice"), ("easy", "expert")):
        players = {side: Player(level=level) for side, level in zip(SIDES, levels, strict=True)}
        match = play_out(Match.start(game, players, 1), last_period=2)
        assert match.period == 3 or match.state.board.outcome
