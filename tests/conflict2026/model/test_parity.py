"""The fast model against the real rules: the same decisions and dice give the same boards."""

from pathlib import Path
from typing import get_args

import pytest
from attrs import evolve

from conflict_tui.conflict2026.ai.random_play import RandomPlay
from conflict_tui.conflict2026.career.handicaps import handicapped
from conflict_tui.conflict2026.deal import deal
from conflict_tui.conflict2026.model import orders, rows, side_actors, week
from conflict_tui.conflict2026.model.orders import CEASEFIRE, GOES_ON, is_open
from conflict_tui.conflict2026.model.world_tables import WholeWeek
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.preemption import foils, launches
from conflict_tui.conflict2026.rules.setup import set_up
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.conflict2026.rules.tables import (
    ORDER_MOMENTS,
    READINGS,
    SIDES,
    WORLD,
    CounterRule,
    Effect,
    Measure,
    Trait,
    Trigger,
    When,
)
from conflict_tui.conflict2026.scenarios.changes import changed
from conflict_tui.conflict2026.scenarios.checks import scenario_problems
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.core.dice import Dice, Roller, derive_seed
from conflict_tui.match.match import Match, agents_for
from conflict_tui.match.transcript import Player

LAST_WEEK = 14


def follow(model, levels, seed):
    """Plays a real game, and the same in the model, which is never put right on the way."""
    scenario, tables, world, slot = model.scenario, model.tables, model.world, model.slot
    numbers = {key: n for n, key in enumerate(model.orders[: tables.sides[1].orders.stop])}
    players = {side: Player(level=level) for side, level in zip(SIDES, levels, strict=True)}
    match = Match.start(Conflict2026(scenario), players, seed)
    agents, dice = agents_for(match, {}), Dice(derive_seed(seed, "dice")).roller()
    board, ending = slot.flatten(set_up(scenario)), GOES_ON

    def decide(seat):
        decision = agents[seat].decide(match.view(seat), match.dice_for(seat))
        match.decide(seat, decision)
        return decision

    def agree(moment):
        board[rows.NOWHERE], real = 0, slot.flatten(match.state.board)
        apart = {key: (board[n], real[n]) for key, n in slot.known.items() if board[n] != real[n]}
        assert board == real, f"week {match.period}, {moment}: {apart}"

    while ending == GOES_ON and match.period <= LAST_WEEK:
        week.begin_week(tables, world, board, dice)
        agree("before the bid")
        orders.pay_bids(tables, board, *(decide(side).amount for side in SIDES))
        while match.state.phase is Phase.DRAFT:
            side = match.awaited[0]
            orders.take(
                tables, board, SIDES.index(side), slot.recruits.index(decide(side).specialist)
            )
        agree("after the draft")
        for side in SIDES:
            decide(side)
        state = match.state.board
        real = slot.flatten(state)
        for (kind, _, what), place in slot.known.items():
            if kind in ("staffing", "reserve") or (
                kind == "specialists" and what in scenario.veterans
            ):
                board[place] = real[place]
        legal = {(s, o) for s in SIDES for o in PlanBuilder(scenario, state, s).legal_orders()}
        assert legal == {
            key for key, n in numbers.items() if is_open(tables, board, tables.orders[n])
        }
        plans = [[numbers[side, order] for order in decide(side).orders] for side in SIDES]
        attempts = week.carry_out_plans(tables, board, *plans, dice)
        side_actors.act(tables, world, board, attempts, dice, match.dice_for(WORLD))
        week.roll_crisis(tables, world, board, attempts, dice)
        ending = week.check_victory(tables, board)
        decide(WORLD)

    outcome = match.state.board.outcome
    assert (outcome is None) == (ending == GOES_ON)
    if outcome:
        assert outcome.path == (None if ending == CEASEFIRE else list(scenario.paths)[ending])


def generated(seed):
    """A rich start with requests, and with counters, traits and amounts drawn at random."""
    scenario, dice = load_scenario(Path("eight-weeks")), Roller(seed)
    counters = {
        f"c{n}": CounterRule(f"C{n}", cap=1 + dice.below(6), fade=dice.below(3), site_kinds=kinds)
        for n, kinds in enumerate([(), (), ("energy", "headquarters", "missile_base")])
    }
    readable = [*counters, *READINGS, "budget", "military", "china", "war_room", "drone_swarm"]

    def measure():
        bound = {dice.choice(["over", "under"]): dice.below(4)}
        whose = dice.choice(["self", "enemy"])
        return Measure(dice.choice(readable), whose, each=1 + dice.below(2), most=3, **bound)

    def effect(when):
        kinds = [("counter", dice.choice(list(counters))), ("resource", "munitions")]
        kinds += [("index", "economy"), ("escalation", ""), ("relations", "china")]
        do, what = dice.choice(kinds + [("boost", "")] * 3 * (when == "hit"))
        per = {"plus": dice.choice([-2, 1]), "per": measure()} if dice.below(2) else {}
        return Effect(do, what, dice.below(6) - 2, dice.choice(["self", "enemy"]), **per)

    def trigger():
        when, watching = dice.choice([*get_args(When), "hit"]), {}
        if when in ORDER_MOMENTS:
            watching["by"] = dice.choice(["self", "self", "enemy", "ally", "enemy_ally"])
            watching["sort"] = dice.choice(["any", "package", "strike", "attack", "repair"])
        only_if, effects = (
            tuple(measure() for _ in range(dice.below(2))),
            (effect(when), effect(when)),
        )
        return Trigger(
            when=when, week=3 * (not dice.below(8)), only_if=only_if, effects=effects, **watching
        )

    traits = {f"t{n}": Trait(f"T{n}", "", (trigger(), trigger())) for n in range(8)}
    raid = scenario.actions["air_strike"]
    raid = evolve(raid, needs=evolve(raid.needs, unless=(measure(),)))
    scenario = evolve(
        changed(scenario, {"rules.request_chance": 50}),
        actions={**scenario.actions, "air_strike": raid},
        counters={**scenario.counters, **counters},
        traits={**scenario.traits, **traits},
    )
    assert not list(scenario_problems(scenario))
    return scenario


SCENARIOS = {
    "stock": load_scenario,
    "first-edition": lambda: load_scenario(Path("first-edition")),
    "dealt": lambda: deal(load_scenario(), 5),
    "dealt, mid-war": lambda: deal(load_scenario(Path("deep-war")), 6),
    "handicapped": lambda: handicapped(load_scenario(), "iran", 10),
    **{f"generated {seed}": lambda seed=seed: generated(seed) for seed in range(3)},
}


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_model_plays_each_week_as_the_rules_do(name):
    model = WholeWeek(SCENARIOS[name]())
    for seed, levels in enumerate([("normal", "easy"), *[("random", "random")] * 3]):
        follow(model, levels, seed)


def test_the_model_and_the_rules_agree_on_what_would_foil_a_package():
    model, found = WholeWeek(deal(load_scenario(Path("eight-weeks")), 2)), 0
    scenario, tables = model.scenario, model.tables
    numbers = {key: n for n, key in enumerate(model.orders[: tables.sides[1].orders.stop])}
    for seed in range(6):
        match = Match.start(Conflict2026(scenario), dict.fromkeys(SIDES, Player()), seed)
        while match.state.phase is not Phase.PLAN:
            seat = match.awaited[0]
            match.decide(seat, RandomPlay().decide(match.view(seat), match.dice_for(seat)))
        board = match.state.board
        flat = model.slot.flatten(board)
        for side, enemy in (SIDES, SIDES[::-1]):
            for launch in filter(
                lambda x: x.this_week, launches(scenario, board, side, staffed=True)
            ):
                package = tables.orders[numbers[side, launch.order]]
                by_model = {
                    order
                    for order in PlanBuilder(scenario, board, enemy).legal_orders()
                    if orders.foils(tables, flat, tables.orders[numbers[enemy, order]], package)
                }
                assert by_model == {f.order for f in foils(scenario, board, launch) if f.enough}
                found += len(by_model)
    assert found
