"""Seeded games on the shipped boards, checked at every decision against plain code."""

from collections import Counter
from functools import cache

import pytest
from attrs import evolve

from conflict_tui.classic.ai.levels import classic_agent
from conflict_tui.classic.rules.apply_event import apply_event
from conflict_tui.classic.rules.bitboards import bitboards_of
from conflict_tui.classic.rules.board import STRIDE
from conflict_tui.classic.rules.game import Classic
from conflict_tui.classic.rules.state import Force, Setup
from conflict_tui.classic.rules.turn_builder import TurnBuilder
from conflict_tui.classic.rules.validation import events_problems
from conflict_tui.classic.saving.boards import stock_board
from conflict_tui.core.dice import Roller
from tests.tools.classic.positions import Table

GROUND = {"land": ".=", "ship": "~=", "plane": ".~=*"}
PREY = {"land": {"land", "plane"}, "ship": {"ship"}, "plane": {"land", "plane", "ship"}}
GAMES = [
    (2, "random", {}),
    (2, "normal", {"open_skies": True}),
    (3, "random", {"all_home": True}),
    (3, "normal", {}),
    (4, "easy", {}),
    (4, "normal", {"partnership": True}),
]


@cache
def history(number, seed):
    players, level, options = GAMES[number]
    game = Classic(Setup(stock_board(players), **options))
    steps, dice = [game.start(seed)], Roller(seed)
    while awaited := game.awaited(state := steps[-1][0]):
        decision = classic_agent(level).decide(game.view(state, awaited[0]), dice)
        steps.append(game.apply(state, awaited[0], decision))
    return game.setup, steps


every_game = pytest.mark.parametrize(
    ("number", "seed"), [(number, seed) for number in range(len(GAMES)) for seed in (1, 2)]
)


@every_game
def test_no_piece_is_lost_from_the_books_or_stands_where_it_may_not(number, seed):
    setup, steps = history(number, seed)
    for state, _ in steps:
        books, squares = Counter(), []
        for army in state.scene.armies:
            for kind, ground in GROUND.items():
                afield = getattr(army.field, kind)
                stores = (army.home, army.reserve, army.prisoners, army.lost)
                counts = [getattr(store, kind) for store in stores]
                assert min(counts) >= 0
                assert all(setup.board.ground(square) in ground for square in afield)
                books[kind] += len(afield) + sum(counts)
                squares += afield
        players = len(setup.seats)
        assert books == {"land": 10 * players, "plane": players, "ship": 5 * players}
        assert len(set(squares)) == len(squares)


@every_game
def test_the_events_alone_tell_the_game_and_a_state_cannot_change(number, seed):
    setup, steps = history(number, seed)
    scene = opening = steps[0][0].scene
    for state, events in steps:
        for event in events:
            scene = apply_event(bitboards_of(setup.board), scene, event)
        assert scene == state.scene
        hash(state)  # fails if anything mutable is within reach
    assert events_problems(setup, opening, [e for _, events in steps for e in events]) == []


def test_a_seed_gives_the_same_game():
    assert history.__wrapped__(3, 1) == history(3, 1)


def brute_force(setup, scene, piece, count):
    """Tries every way, square by square, straight from the rows of the board."""
    grid = {
        (row, column): mark
        for row, line in enumerate(setup.board.rows)
        for column, mark in enumerate(line)
    }
    standing = {
        divmod(square, STRIDE): (army.seat, kind)
        for army in scene.armies
        for kind in GROUND
        for square in getattr(army.field, kind)
    }
    owners = dict(zip("1234", setup.seats, strict=False))
    kind, own = str(piece.kind), piece.seat == scene.turn
    origin = divmod(piece.square, STRIDE)
    last = own and scene.army(scene.turn).in_play.total == 1

    def hostile(seat):
        return seat not in setup.team(scene.turn) and not scene.army(seat).out

    def lands(place):
        mark = grid[place]
        if kind == "ship" and mark == "*":
            return place not in standing and not last
        if not own:
            return False
        if mark in owners:
            guarded = kind == "plane" and scene.army(owners[mark]).home.land
            return hostile(owners[mark]) and (setup.open_skies or not guarded)
        seat, taken = standing.get(place, (None, None))
        return mark in GROUND[kind] and (seat is None or (hostile(seat) and taken in PREY[kind]))

    ends = set()

    def walk(path):
        row, column = path[-1]
        for place in ((row + down, column + right) for down in (-1, 0, 1) for right in (-1, 0, 1)):
            if place not in grid or place in path:
                continue
            if len(path) == count:
                ends.add(place)
            elif grid[place] in GROUND[kind] and (kind == "plane" or place not in standing):
                walk([*path, place])

    for place, mark in grid.items():
        if place == origin or (mark in owners and mark == grid[origin]):
            walk([place])
    first = {mark: min(place for place in grid if grid[place] == mark) for mark in owners}
    spaces = {first.get(grid[place], place) for place in ends if lands(place)}
    return {row * STRIDE + column for row, column in spaces}


def assert_same_moves(builder, piece, count):
    found = [step.target for step in builder.moves(piece, count)]
    assert sorted(found) == sorted(brute_force(builder.position.setup, builder.scene, piece, count))


@pytest.mark.parametrize("number", range(len(GAMES)))
def test_the_move_generator_agrees_with_brute_force(number):
    setup, steps = history(number, 1)
    dice = Roller(number)
    for state, _ in dice.shuffled(steps[:-1])[:12]:
        builder = TurnBuilder.of(setup, state.scene)
        pieces = builder.pieces()
        for piece in pieces:
            assert_same_moves(builder, piece, 1 + dice.below(4))
        assert_same_moves(builder, dice.choice(pieces), 5 + (dice.below(4) == 0))


@pytest.mark.parametrize("seed", range(30))
def test_it_agrees_in_a_crowd_where_exact_ways_are_scarce_and_for_a_last_pieces_total(seed):
    dice = Roller(seed)
    land = [f"{column}{row}" for column in "defghi" for row in (1, 2, 3, 4)]
    mine, *others = (f"L{name}" for name in dice.shuffled([*land, "c1", "c2", "j1", "j2"])[:18])
    builder = Table((6, 5), mine, " ".join([*others, "Sf5", "Sg5"])).builder
    for count in range(1, 13):
        assert_same_moves(builder, builder.own_pieces()[0], count)


@pytest.mark.parametrize("number", [1, 4])
def test_the_threat_marks_agree_with_what_the_enemy_can_really_do(number):
    setup, steps = history(number, 2)
    for state, _ in steps[5:-1:15]:
        builder = TurnBuilder.of(setup, state.scene)
        position = builder.position
        for square in (
            s for army in state.scene.armies for k in GROUND for s in getattr(army.field, k)
        ):
            taken = position.at(square)
            faces = {
                face
                for enemy in position.enemies(taken.seat)
                for hunt in [
                    TurnBuilder.of(setup, evolve(state.scene, turn=enemy, resting=Force()))
                ]
                for piece in hunt.pieces()
                for face in range(1, 7)
                if any(hunt.moves(piece, face, -1 if piece == taken else 1 << square))
            }
            assert set().union(*position.attackers(taken, square).values()) == faces
            assert bool(position.threatened(taken) >> square & 1) == bool(faces)
