"""How a scenario plays between two experts, in the simulator."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import mean, median

from conflict_tui.conflict2026.ai.expert.kernel.rules import CEASEFIRE, GOES_ON
from conflict_tui.conflict2026.ai.expert.model import EFFORT
from conflict_tui.conflict2026.rules.state import CEASEFIRE_OFFER
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES
from conflict_tui.conflict2026.rules.victory import condition_key
from conflict_tui.training.games import Seat
from conflict_tui.training.learner import Learner, Stage
from conflict_tui.training.matches import EXPERT, Played, watch
from conflict_tui.training.week import CALLED_OFF

_LATE, _MOST_STRUCK = 8, 15


def _row(label: str, marks: Iterable[float]) -> str:
    listed = list(marks)
    return f"  {label:<50}{mean(listed) if listed else 0:6.1%} of {len(listed)}"


def endings(games: Sequence[Played]) -> Iterator[str]:
    decided = [game for game in games if game.ending >= 0]
    yield _row("Israel's share of decided games", (game.score(0) for game in decided))
    for number, path in enumerate(games[0].stage.made.scenario.paths.values()):
        lengths = [len(game.weeks) for game in decided if game.ending == number]
        share = _row(path.name, (game.ending == number for game in decided))
        yield f"{share}, in week {median(lengths):g}" if lengths else share
    yield f"  {'Median weeks':<50}{median(len(game.weeks) for game in games):4g}"
    yield _row("Ceasefires", (game.ending == CEASEFIRE for game in games))
    yield _row("Unfinished", (game.ending == GOES_ON for game in games))


def depth(games: Sequence[Played]) -> Iterator[str]:
    marks, strikes, harm = defaultdict[str, list[bool]](list), Counter[object](), Counter[bool]()
    largest = 0
    for game in games:
        made, offered = game.stage.made, False
        rules, paths = made.scenario.rules, list(made.scenario.paths.values())
        won = paths[game.ending] if game.ending >= 0 else None
        keys = (
            [condition_key(won, c) for c in won.conditions if c.kind != "relations"] if won else []
        )
        top = game.weeks[:, 0].max() >= rules.max_escalation
        marks["Games in which escalation ends a week at its top"].append(bool(top))
        capped = game.weeks[_LATE - 1 :, 1] >= rules.max_crisis
        marks[f"Weeks from {_LATE} with the crisis chance capped"] += capped.tolist()
        for _, number, result, took in game.attempts.tolist():
            row, outcome = made.tables.orders[number], made.consequences[number]
            if row.is_package:
                marks["Packages foiled"].append(result == CALLED_OFF)
            if row.is_own:
                marks["Orders that take the opponent's stock"].append(bool(took))
                if outcome.action.target == "site" and result != CALLED_OFF:
                    strikes[made.orders[number][1].target] += 1
            for each in outcome.launch * (result != CALLED_OFF) + outcome.success * (result >= 0):
                offered |= each.what == CEASEFIRE_OFFER
                if each.kind == "indexes" and each.side == ENEMY[outcome.side]:
                    largest = max(largest, -each.at(result))
                if won and outcome.side == won.side and each.key in keys:
                    harm[bool(row.is_own)] -= min(0, each.at(result))
        marks["Games with a ceasefire offer"].append(offered)
    yield from (_row(label, listed) for label, listed in marks.items())
    favourites = sum(count for _, count in strikes.most_common(_MOST_STRUCK))
    label = f"Strikes on the {_MOST_STRUCK} most struck sites"
    yield _row(label, (n < favourites for n in range(strikes.total())))
    label = "Side actors' share of the winner's path damage"
    yield _row(label, (n < harm[False] for n in range(harm.total())))
    yield f"  {'The largest single blow':<50}{largest:4}"
    yield f"  {'Median peak of escalation':<50}{median(g.weeks[:, 0].max() for g in games):4g}"
    bids = Counter(int(bid) for game in games for bid in game.weeks[:, 2:4].flat)
    yield "  Bids: " + ", ".join(f"{n} in {bids[n] / bids.total():.0%}" for n in sorted(bids))


def uses(games: Sequence[Played]) -> Iterator[str]:
    """Each side's orders in a game, by action, and its investments by building."""
    scenario, counts = games[0].stage.made.scenario, Counter[tuple[str, str]]()
    for game in games:
        for number in game.attempts[:, 1].tolist():
            side, order = game.stage.made.orders[number]
            built = order.target if order.target in scenario.buildings else None
            counts[side, built or order.action] += 1
    for side in SIDES:
        keys = (*scenario.lookups.actions[side], *scenario.lookups.buildings[side])
        each = {key: counts[side, key] / len(games) for key in keys if key != "invest"}
        ranked = sorted(each, key=lambda key: -each[key])
        yield f"  {side}: " + ", ".join(f"{key} {each[key]:.2f}" for key in ranked)


def held_paths(stage: Stage, expert: Learner, games: int, seed: int) -> Iterator[str]:
    """Israel's score, with Israel held to the row's path and Iran to the column's."""
    paths = list(stage.made.scenario.paths.items())
    rows, columns = ([n for n, (_, p) in enumerate(paths) if p.side == side] for side in SIDES)
    table: dict[tuple[int, int], float] = {}
    yield " " * 30 + "".join(f"{paths[column][0][:14]:>16}" for column in columns)
    for row in rows:
        cells = []
        for column in columns:
            seats = (Seat(EFFORT, row), Seat(EFFORT, column))
            played = list(watch(stage, (expert, expert), games, seed, seats))
            table[row, column] = mean(game.score(0) for game in played)
            table[column, row] = 1 - table[row, column]
            cells.append(
                f"{table[row, column]:.0%} (wk {median(len(g.weeks) for g in played):.0f})"
            )
        yield f"  {paths[row][0]:<28}" + "".join(f"{cell:>16}" for cell in cells)
    for own, others in ((rows, columns), (columns, rows)):
        for worse, better in ((a, b) for a in own for b in own):
            if others and (gap := min(table[better, n] - table[worse, n] for n in others)) > 0:
                names = f"{paths[worse][0]} is worse than {paths[better][0]}"
                yield f"  {names} against every path, by {gap:.0%} or more"


def fixed_bids(stage: Stage, expert: Learner, games: int, seed: int) -> Iterator[str]:
    for bid in range(stage.made.scenario.rules.max_bid + 1):
        fixed = EXPERT._replace(bid=bid)
        scores = [
            game.score(side)
            for side, seats in enumerate(((fixed, EXPERT), (EXPERT, fixed)))
            for game in watch(stage, (expert, expert), games // 2, seed, seats)
        ]
        yield _row(f"Always bidding {bid}", scores)


def cards(games: Sequence[Played]) -> Iterator[str]:
    """Israel's score in the games that each circumstance and cabinet was dealt in."""
    scores = defaultdict[str, list[float]](list)
    for game in games:
        if dealt := game.stage.made.scenario.deal:
            for key in (*dealt.circumstances, *(f"{s}: {c}" for s, c in dealt.cabinet_ids.items())):
                scores[key].append(game.score(0))
    yield from (_row(key, scores[key]) for key in sorted(scores, key=lambda k: mean(scores[k])))
