"""The side actors: who acts, what each chooses, and what comes of it."""

from conflict_tui.conflict2026.model.orders import judge_request, weighted_sum
from conflict_tui.conflict2026.model.primitives import below, empty_ints, integers
from conflict_tui.conflict2026.model.rows import NONE, Board, Tables, part
from conflict_tui.conflict2026.model.week import (
    CALLED_OFF,
    Attempt,
    attempt,
    bands_reached,
    closest_path,
    weighted,
)
from conflict_tui.conflict2026.model.world_rows import (
    CLOSEST_PATH,
    FOE,
    LEAST_SUPPORTED,
    MOST_ESCALATORY,
    NOBODY,
    SITE,
    Actor,
    Choice,
    Pair,
    World,
)
from conflict_tui.core.dice import Roller


def act(
    tables: Tables,
    world: World,
    board: Board,
    attempts: list[Attempt],
    dice: Roller,
    choosing: Roller,
) -> list[Attempt]:
    """Judges the request, and adds the side actors' attempts to the plans'. Returns those with
    their true damage.

    `choosing` stands for the dice of the world's seat.
    """
    judge_request(tables, board)
    escalated = integers(2)
    for number, result, _ in attempts:
        order = tables.orders[number]
        if result != CALLED_OFF and (order.escalation > 0 or result >= 0):
            escalated[order.side] += order.escalation
    chosen, done = integers(world.actor_count), attempts[:0]
    for number in range(world.actor_count):
        actor, chosen[number] = world.actors[number], NONE
        if board[actor.named] or below(dice, 100) < world.activation:
            chosen[number] = _choose(tables, world, board, actor, escalated, choosing)
    for number in range(world.actor_count):
        if chosen[number] != NONE and board[world.targets[chosen[number]].site]:
            target = world.targets[chosen[number]]
            order = tables.orders[target.order]
            board[world.actors[number].turns] += 1
            blamed = escalated[1 - order.side] > escalated[order.side]
            variant = world.numbers[target.variants + 2 * bands_reached(tables, board) + blamed]
            result = attempt(tables, board, order, tables.orders[variant], dice)
            attempts.append((target.order, result, 0))
            done.append((variant, result, 0))
    return done


def _of(board: Board, pair: Pair, side: int) -> int:
    return board[pair.iran if side else pair.israel]


def _backed(board: Board, actor: Actor) -> tuple[int, int]:
    """The first and the last of the sides for which it would act."""
    israel, iran = _of(board, actor.relations, 0), _of(board, actor.relations, 1)
    if actor.by_relations and israel != iran:
        return int(israel < iran), int(israel < iran)
    return (0, 1) if actor.backs == NONE else (actor.backs, actor.backs)


def _choose(
    tables: Tables, world: World, board: Board, actor: Actor, escalated: list[int], dice: Roller
) -> int:
    """A place in `World.targets`, or NONE."""
    choices, (first, last) = part(world.choices, actor.choices), _backed(board, actor)
    weights, warmth = integers(len(choices)), _of(board, actor.relations, first) + 1
    for place in range(len(choices)):
        choice = choices[place]
        due = actor.alternates == 0 or board[actor.turns] % len(choices) == place
        if due and _of(board, choice.unlock, first) + _of(board, choice.unlock, last) > 0:
            keenness = world.neutral_relations + 1 if choice.target == NOBODY else warmth
            weights[place] = choice.weight * keenness
    while sum(weights):
        place = weighted(dice, weights)
        choice, targets = choices[place], empty_ints()
        for side in range(first, (first if choice.target == NOBODY else last) + 1):
            if choice.target == SITE:
                _add_sites(tables, world, board, actor, choice, side, targets)
            elif first == last or _is_aimed(board, choice, side, escalated):
                targets.append(choice.iran.start if side else choice.israel.start)
        if len(targets) > 0:
            return targets[below(dice, len(targets))]
        weights[place] = 0
    return NONE


def _is_aimed(board: Board, choice: Choice, side: int, escalated: list[int]) -> bool:
    """Whether an actor that may act for either side would act for this one."""
    target = 1 - side if choice.target == FOE else side
    if choice.target != NOBODY and choice.aim == MOST_ESCALATORY:
        return escalated[target] >= escalated[1 - target]
    if choice.target != NOBODY and choice.aim == LEAST_SUPPORTED:
        return _of(board, choice.compared, target) <= _of(board, choice.compared, 1 - target)
    return True


def _add_sites(
    tables: Tables,
    world: World,
    board: Board,
    actor: Actor,
    choice: Choice,
    side: int,
    found: list[int],
) -> None:
    span, before = choice.iran if side else choice.israel, len(found)
    path = closest_path(world, board, side) if choice.aim == CLOSEST_PATH else NONE
    if path != NONE:
        for condition in part(world.conditions, world.paths[path].conditions):
            for number in range(span.start, span.stop):
                if (
                    world.targets[number].gauge == condition.slot
                    and board[world.targets[number].site]
                ):
                    found.append(number)
        if len(found) > before:
            return
    weakest = 1000
    if weighted_sum(tables, board, actor.channels):
        for target in part(world.targets, span):
            if target.is_usual and board[target.site]:
                weakest = min(weakest, board[target.gauge])
    for number in range(span.start, span.stop):
        target = world.targets[number]
        if target.is_usual and board[target.site] and board[target.gauge] <= weakest:
            found.append(number)
