"""What holds at every step of whole games between random players."""

import pickle
from functools import cache
from types import MappingProxyType

import attrs
import pytest

from conflict_tui.conflict2026.ai.random_play import RandomPlay
from conflict_tui.conflict2026.ai.side_actors import SideActors
from conflict_tui.conflict2026.rules.decisions import Order
from conflict_tui.conflict2026.rules.events import ActionResolved, SidePlanRejected
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.odds import odds
from conflict_tui.conflict2026.rules.planning import PlanBuilder
from conflict_tui.conflict2026.rules.playback import board_after
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES, WORLD
from conflict_tui.core.dice import Dice, Roller
from tests.tools.positions import stock

GAME = Conflict2026(stock())
pytestmark = pytest.mark.parametrize("seed", range(6))


@cache
def steps(seed):
    """(before, its pickle, seat, decision, after, events) for each decision of 25 weeks."""
    state, _ = GAME.start(seed)
    dice, taken = Roller(seed), []
    while state.awaited and state.board.week <= 25:
        seat, frozen = dice.choice(state.awaited), pickle.dumps(state)
        agent = SideActors() if seat == WORLD else RandomPlay()
        decision = agent.decide(GAME.view(state, seat), dice)
        after, events = GAME.apply(state, seat, decision)
        taken.append((state, frozen, seat, decision, after, events))
        state = after
    return taken


def mutable_parts(value):
    if attrs.has(type(value)):
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            value.anything = 1
        parts = attrs.astuple(value, recurse=False)
    elif isinstance(value, MappingProxyType):
        parts = value.values()
    elif isinstance(value, tuple):
        parts = value
    else:
        return [] if value is None or isinstance(value, str | int | float) else [value]
    return [found for part in parts for found in mutable_parts(part)]


def test_every_number_stays_in_its_range(seed):
    for *_, after, _ in steps(seed):
        board = after.board
        assert 0 <= board.escalation <= 200
        assert all(0 <= n <= 100 for n in (*board.sites.values(), *board.strengths.values()))
        assert board.nations["israel"].indexes["nuclear"] == 0
        for nation in board.nations.values():
            assert all(0 <= value <= 100 for value in nation.indexes.values())
            assert all(0 <= value <= 10 for value in nation.relations.values())
            assert all(value >= 0 for value in (*nation.stock.values(), *nation.influence.values()))
            assert all(len(s) <= nation.buildings[key] for key, s in nation.staffing.items())


def test_an_old_state_never_changes(seed):
    for before, frozen, *_ in steps(seed):
        assert before == pickle.loads(frozen)


def test_nothing_mutable_can_be_reached_from_a_state_a_decision_or_an_event(seed):
    for _, _, _, decision, after, events in steps(seed)[:40]:
        assert mutable_parts((after, decision, events)) == []
    assert mutable_parts(stock()) == []


def test_the_same_state_and_decision_give_the_same_result(seed):
    for before, _, seat, decision, after, events in steps(seed):
        assert GAME.apply(before, seat, decision) == (after, events)


def test_a_view_depends_neither_on_the_opponents_secret_nor_on_the_dice(seed):
    differed = 0
    for before, _, seat, decision, after, events in steps(seed):
        if not after.sealed:
            continue
        other = RandomPlay().decide(GAME.view(before, seat), Roller(seed + 99))
        otherwise, other_events = GAME.apply(attrs.evolve(before, dice=Dice(7)), seat, other)
        differed += other != decision
        assert events == other_events == ()
        for watcher in (ENEMY[seat], WORLD, None):
            assert GAME.view(after, watcher) == GAME.view(otherwise, watcher)
    assert differed > 5


def test_the_events_alone_lead_from_each_board_to_the_next(seed):
    for before, *_, after, events in steps(seed):
        assert board_after(stock(), before.board, events) == after.board


def test_the_chance_shown_is_the_chance_rolled_and_its_parts_add_up(seed):
    for before, *_, events in steps(seed):
        board = before.board
        for event in events:
            if isinstance(event, ActionResolved) and event.chance is not None:
                shown = odds(stock(), board, event.actor, Order(event.action, event.target))
                assert 5 <= event.chance == shown.chance <= 95
                assert sum(part.points for part in shown.parts) == shown.chance
            board = board_after(stock(), board, [event])


def test_the_side_actors_own_proposals_are_never_rejected(seed):
    assert not [e for *_, events in steps(seed) for e in events if isinstance(e, SidePlanRejected)]


def test_an_action_is_either_open_or_says_what_is_missing(seed):
    boards = [before.board for before, *_ in steps(seed) if before.phase is Phase.PLAN]
    for board in boards[::8]:
        for side in SIDES:
            sheet = PlanBuilder(stock(), board, side)
            for action in stock().lookups.actions[side]:
                assert bool(sheet.targets(action)) != bool(sheet.missing(action))
            assert not any(sheet.obstacles(order) for order in sheet.legal_orders())
