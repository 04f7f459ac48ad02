"""The simulator's side actors: who acts, what each chooses, and what comes of it."""

from conflict_tui.conflict2026.ai.expert.kernel.primitives import below, integers
from conflict_tui.conflict2026.ai.expert.kernel.rows import NONE, Board, Tables, part
from conflict_tui.conflict2026.ai.expert.kernel.rules import weighted_sum
from conflict_tui.core.dice import Roller
from conflict_tui.training.week import (
    CALLED_OFF,
    Attempt,
    attempt,
    bands_reached,
    closest_path,
    weighted,
)
from conflict_tui.training.world_rows import (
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


def act(
    t: Tables, w: World, board: Board, attempts: list[Attempt], dice: Roller, choosing: Roller
) -> list[Attempt]:
    """Adds the side actors' attempts to the plans', and returns them with their true damage.

    `choosing` stands for the dice of the world's seat.
    """
    escalated = integers(2)
    for number, result, _ in attempts:
        order = t.orders[number]
        if result != CALLED_OFF and (order.escalation > 0 or result >= 0):
            escalated[order.side] += order.escalation
    chosen, done = integers(w.actor_count), attempts[:0]
    for number in range(w.actor_count):
        actor, chosen[number] = w.actors[number], NONE
        if board[actor.named] or below(dice, 100) < w.activation:
            chosen[number] = _choose(t, w, board, actor, escalated, choosing)
    for number in range(w.actor_count):
        if chosen[number] != NONE and board[w.targets[chosen[number]].site]:
            target = w.targets[chosen[number]]
            order = t.orders[target.order]
            board[w.actors[number].turns] += 1
            blamed = escalated[1 - order.side] > escalated[order.side]
            variant = w.numbers[target.variants + 2 * bands_reached(t, board) + blamed]
            result = attempt(t, board, order, t.orders[variant], dice)
            attempts.append((target.order, result, 0))
            done.append((variant, result, 0))
    return done


def _of(board: Board, pair: Pair, side: int) -> int:
    return board[pair.irans if side else pair.israels]


def _backed(board: Board, actor: Actor) -> tuple[int, int]:
    """The first and the last of the sides for which it would act."""
    israels, irans = _of(board, actor.relations, 0), _of(board, actor.relations, 1)
    if actor.by_relations and israels != irans:
        return int(israels < irans), int(israels < irans)
    return (0, 1) if actor.backs == NONE else (actor.backs, actor.backs)


def _choose(
    t: Tables, w: World, board: Board, actor: Actor, escalated: list[int], dice: Roller
) -> int:
    """A place in `World.targets`, or NONE."""
    choices, (first, last) = part(w.choices, actor.choices), _backed(board, actor)
    weights, warmth = integers(len(choices)), _of(board, actor.relations, first) + 1
    for place in range(len(choices)):
        choice = choices[place]
        due = actor.alternates == 0 or board[actor.turns] % len(choices) == place
        if due and _of(board, choice.unlock, first) + _of(board, choice.unlock, last) > 0:
            keenness = w.neutral_relations + 1 if choice.target == NOBODY else warmth
            weights[place] = choice.weight * keenness
    while sum(weights):
        place = weighted(dice, weights)
        choice, targets = choices[place], [NONE][:0]
        for side in range(first, (first if choice.target == NOBODY else last) + 1):
            if choice.target == SITE:
                _add_sites(t, w, board, actor, choice, side, targets)
            elif first == last or _is_aimed(board, choice, side, escalated):
                targets.append(choice.irans.start if side else choice.israels.start)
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
    t: Tables, w: World, board: Board, actor: Actor, choice: Choice, side: int, found: list[int]
) -> None:
    span, before = choice.irans if side else choice.israels, len(found)
    path = closest_path(w, board, side) if choice.aim == CLOSEST_PATH else NONE
    if path != NONE:
        for condition in part(w.conditions, w.paths[path].conditions):
            for number in range(span.start, span.stop):
                if w.targets[number].gauge == condition.slot and board[w.targets[number].site]:
                    found.append(number)
        if len(found) > before:
            return
    weakest = 1000
    if weighted_sum(t, board, actor.channels):
        for target in part(w.targets, span):
            if target.is_usual and board[target.site]:
                weakest = min(weakest, board[target.gauge])
    for number in range(span.start, span.stop):
        target = w.targets[number]
        if target.is_usual and board[target.site] and board[target.gauge] <= weakest:
            found.append(number)
