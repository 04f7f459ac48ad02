"""How a scenario plays, in the simulator."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product
from statistics import mean, median

from conflict_tui.conflict2026 import HANDICAPS
from conflict_tui.conflict2026.ai.search.habits import Level
from conflict_tui.conflict2026.career.handicaps import handicapped
from conflict_tui.conflict2026.model.orders import CEASEFIRE, GOES_ON
from conflict_tui.conflict2026.model.rows import ESCALATION
from conflict_tui.conflict2026.model.week import CALLED_OFF
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.training.games import BIDS, CRISIS_CHANCE, PICKS, Seat
from conflict_tui.training.learner import Learner, Stage
from conflict_tui.training.matches import Played, watch
from conflict_tui.training.records import MOST_WEEKS

_LATE, _MOST_STRUCK, _HOARD, _LONG, _LATE_DRAFT = 8, 15, 12, 24, 7
_STALL_WEEKS, _STALL_POINTS = 4, 8
OUTSIDE = "outside"
"""Marks a figure that is not where a good scenario has it."""
_SOUND = {
    "Israel's share": (0.45, 0.55),
    "Won by": (0.06, 0.22),
    "Ceasefires": (0, 0.1),
    "Unfinished": (0, 0.01),
    "Stalled": (0, 0.1),
    "Sides that end with": (0, 0.25),
    "Paths apart": (0.45, 1),
    "Games in which escalation": (0.05, 0.2),
    "Weeks from 8": (0, 0.15),
    "Games in which an offer": (0.25, 1),
    "Packages foiled": (0.1, 0.25),
    "Orders that take": (0.1, 1),
    "Strikes on": (0, 0.75),
    "Always": (0, 0.45),
    "Ladder": (0.7, 1),
    "With": (0.35, 0.65),
    "Plans changed": (0.15, 1),
}
"""By the start of a row's label."""


def _row(label: str, marks: Iterable[float]) -> str:
    listed = [float(mark) for mark in marks]
    share = mean(listed) if listed else 0
    low, high = next((ends for start, ends in _SOUND.items() if label.startswith(start)), (0, 1))
    note = "" if low <= share <= high else f" ({OUTSIDE} {low:.0%}-{high:.0%})"
    return f"  {label:<50}{share:6.1%} of {len(listed)}{note}"


def endings(games: Sequence[Played]) -> Iterator[str]:
    decided = [game for game in games if game.ending >= 0]
    yield _row("Israel's share of decided games", (game.score(0) for game in decided))
    for number, path in enumerate(games[0].stage.model.scenario.paths.values()):
        lengths = [len(game.weeks) for game in decided if game.ending == number]
        side = SIDES.index(path.side)
        scores = [game.score(side) for game in games if game.doctrines[side] == number]
        line = _row(f"Won by {path.name}", (game.ending == number for game in decided))
        line += f", in week {median(lengths):g}" if lengths else ""
        yield line + (f"; as a doctrine it scores {mean(scores):.0%}" if scores else "")
    yield f"  {'Median weeks':<50}{median(len(game.weeks) for game in games):4g}"
    yield _row(f"Games of over {_LONG} weeks", (len(game.weeks) > _LONG for game in games))
    yield _row("Ceasefires", (game.ending == CEASEFIRE for game in games))
    yield _row("Unfinished", (game.ending == GOES_ON for game in games))


def _has_stalled(game: Played) -> bool:
    """In some four weeks after week 8 and short of the last, the winning figure fell by under 8."""
    world = game.stage.model.world
    condition = world.conditions[world.paths[game.ending].conditions.start]
    gaps = game.boards[_LATE - 1 : -1, condition.slot] * condition.way
    return bool((gaps[:-_STALL_WEEKS] - gaps[_STALL_WEEKS:] < _STALL_POINTS).any())


def _winners_orders(games: Sequence[Played]) -> dict[int, Counter[str]]:
    """By path, how often its winners gave each action, packages aside."""
    orders = defaultdict[int, Counter[str]](Counter)
    for game in games:
        model = game.stage.model
        for number in game.attempts[:, 1].tolist() if game.ending >= 0 else ():
            row = model.tables.orders[number]
            if row.is_own and not row.is_package and game.score(row.side):
                orders[game.ending][model.orders[number][1].action] += 1
    return orders


def depth(games: Sequence[Played]) -> Iterator[str]:
    tables, rules = games[0].stage.model.tables, games[0].stage.model.scenario.rules
    yield _row("Stalled", (_has_stalled(game) for game in games if game.ending >= 0))
    stocks = (
        g.boards[-1, s.stock : s.stock + tables.resources] for g in games for s in tables.sides
    )
    yield _row(
        f"Sides that end with {_HOARD} or more of a resource", (s.max() >= _HOARD for s in stocks)
    )
    orders = _winners_orders(games)
    apart = [
        sum(abs(a[key] / a.total() - b[key] / b.total()) for key in a | b) / 2
        for (first, a), (second, b) in combinations(orders.items(), 2)
        if tables.tracks[first].side == tables.tracks[second].side
    ]
    yield _row("Paths apart", apart)
    picks = (count > 1 for game in games for count in game.weeks[_LATE_DRAFT - 1 :, PICKS])
    yield _row(f"Weeks from {_LATE_DRAFT} with a choice in the draft", picks)
    tops = (game.boards[:, ESCALATION].max() >= rules.max_escalation for game in games)
    yield _row("Games in which escalation ends a week at its top", tops)
    chances = (chance for game in games for chance in game.weeks[_LATE - 1 :, CRISIS_CHANCE])
    yield _row(
        f"Weeks from {_LATE} with the crisis chance capped",
        (n >= rules.max_crisis for n in chances),
    )
    offers = [side.offer for side in tables.sides]
    yield _row(
        "Games in which an offer stands at a check",
        (bool(g.boards[:, offers].any()) for g in games),
    )
    marks, strikes = defaultdict[str, list[bool]](list), Counter[object]()
    for game in games:
        model = game.stage.model
        for _, number, result, took in game.attempts.tolist():
            row = model.tables.orders[number]
            if row.is_package:
                marks["Packages foiled"].append(result == CALLED_OFF)
            if row.is_own:
                marks["Orders that take the opponent's stock"].append(bool(took))
                if model.consequences[number].action.strikes and result != CALLED_OFF:
                    strikes[model.orders[number][1].target] += 1
    yield from (_row(label, listed) for label, listed in marks.items())
    favourites = sum(count for _, count in strikes.most_common(_MOST_STRUCK))
    label = f"Strikes on the {_MOST_STRUCK} most struck sites"
    yield _row(label, (n < favourites for n in range(strikes.total())))
    bids = Counter(int(bid) for game in games for bid in game.weeks[:, BIDS:].flat)
    yield "  Bids: " + ", ".join(f"{n} in {bids[n] / bids.total():.0%}" for n in sorted(bids))


def uses(games: Sequence[Played]) -> Iterator[str]:
    """The orders that the winners by each path gave most, packages aside."""
    paths = list(games[0].stage.model.scenario.paths)
    for number, counts in sorted(_winners_orders(games).items()):
        shares = (f"{key} {count / counts.total():.0%}" for key, count in counts.most_common(8))
        yield f"  {paths[number]}: {', '.join(shares)}"


def held_paths(stage: Stage, player: Learner, level: Level, games: int, seed: int) -> Iterator[str]:
    """Israel's score, with Israel held to the row's path and Iran to the column's."""
    paths, held = list(stage.model.scenario.paths.items()), level._replace(weeks_held=MOST_WEEKS)
    rows, columns = ([n for n, (_, p) in enumerate(paths) if p.side == side] for side in SIDES)
    table: dict[tuple[int, int], float] = {}
    for row, column in product(rows, columns):
        played = watch(
            [stage], (player, player), (Seat(held, row), Seat(held, column)), games, seed
        )
        table[row, column] = mean(game.score(0) for game in played)
        table[column, row] = 1 - table[row, column]
    yield " " * 30 + "".join(f"{paths[column][0][:14]:>16}" for column in columns)
    for row in rows:
        yield f"  {paths[row][0]:<28}" + "".join(f"{table[row, n]:>16.0%}" for n in columns)
    for own, others in ((rows, columns), (columns, rows)):
        for worse, better in product(own, own):
            if (gap := min(table[better, n] - table[worse, n] for n in others)) > 0:
                names = f"{paths[worse][0]} is worse than {paths[better][0]}"
                yield f"  {names} against every path, by {gap:.0%} or more"


def duel(
    label: str,
    stages: Sequence[Stage],
    player: Learner,
    seats: tuple[Seat, Seat],
    games: int,
    seed: int,
) -> str:
    """The first seat's score, with half of the games on each side."""
    scores = [
        game.score(side)
        for side, placed in enumerate((seats, (seats[1], seats[0])))
        for game in watch(stages, (player, player), placed, games // 2, seed + side)
    ]
    return _row(label, scores)


def cards(games: Sequence[Played]) -> Iterator[str]:
    """Israel's score in the games that each circumstance and cabinet was dealt in."""
    scores = defaultdict[str, list[float]](list)
    for game in games:
        if dealt := game.stage.model.scenario.deal:
            for key in (*dealt.circumstances, *(f"{s}: {c}" for s, c in dealt.cabinet_ids.items())):
                scores[key].append(game.score(0))
    yield from (
        _row(f"With {key}", scores[key]) for key in sorted(scores, key=lambda k: mean(scores[k]))
    )


def veterans(games: Sequence[Played]) -> Iterator[str]:
    """For games that were audited."""
    model = games[0].stage.model
    for number in range(model.tables.kinds, model.tables.recruits):
        weeks, changed = (sum(int(game.audit[number, n]) for game in games) for n in range(2))
        scores = [
            game.score(side)
            for game in games
            for side, own in enumerate(model.tables.sides)
            if game.boards[:, own.specialists + number].any()
        ]
        line = _row(
            f"Plans changed by {model.slot.recruits[number]}", (n < changed for n in range(weeks))
        )
        yield line + (f"; holders score {mean(scores):.0%} of {len(scores)}" if scores else "")


def handicaps(
    scenario: Scenario, player: Learner, seat: Seat, games: int, seed: int
) -> Iterator[str]:
    """The score of the side that bears each one, with half of the games on each side."""
    for number in range(HANDICAPS + 1):
        scores = []
        for side, key in enumerate(SIDES):
            stage = Stage(handicapped(scenario, key, number), player)
            played = watch([stage], (player, player), (seat, seat), games // 2, seed)
            scores += [game.score(side) for game in played]
        yield _row(f"Handicap {number}", scores)
