"""Sets a puzzle for each idea in `scenario/puzzles/ideas.toml`, and writes them: `make puzzles`."""

import json
import re
import sys
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from statistics import fmean
from typing import NamedTuple, cast

from attrs import evolve, frozen

from conflict_tui.conflict2026.ai.levels import agent
from conflict_tui.conflict2026.puzzles.duel import FAR, Duel, Orders
from conflict_tui.conflict2026.puzzles.judge import judge
from conflict_tui.conflict2026.puzzles.puzzle import Answer, Position, Puzzle, puzzles_file
from conflict_tui.conflict2026.rules.effects import Key
from conflict_tui.conflict2026.rules.events import Change
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.initiative import highest_bid
from conflict_tui.conflict2026.rules.ledger import Ledger
from conflict_tui.conflict2026.rules.setup import set_up
from conflict_tui.conflict2026.rules.staffing import reserve
from conflict_tui.conflict2026.rules.state import Board, Track
from conflict_tui.conflict2026.rules.tables import ENEMY
from conflict_tui.conflict2026.rules.victory import condition_key, readings
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.core.frozen import EMPTY
from conflict_tui.match.batch import play_out
from conflict_tui.match.match import Match
from conflict_tui.storage.files.schema import PLAIN

LEAST_ODDS, LEAST_LEAD = 50, 20
"""In percent: the solution's odds, and its lead over the best answer without the idea."""
_WEEKS, _FIRST_GAP = range(7, 9), 40
_STEPS = (2, 2, 1, 1)
"""By which the goal is moved after each try that gives no puzzle."""
_SAFE, _WORN = 75, 80
"""The least of any index, so that no other path is in question; and an emptied site's condition."""


@frozen
class Idea:
    """The file explains each key."""

    theme: str
    hint: str
    lesson: str
    path: str
    side: str
    own: str
    theirs: str
    shows: str
    first: str | None = None
    gap: int = 0
    safe: str = ""
    board: Mapping[str, int] = EMPTY


class Line(NamedTuple):
    score: float
    answer: Answer
    reply: Orders


def _written(board: Board, numbers: Mapping[Key, int]) -> Board:
    ledger = Ledger(scenario := load_scenario(), board)
    for key, number in numbers.items():
        ledger.write(Change(*key, 0, number))
    tracks = {key: Track(readings(ledger.board, path)) for key, path in scenario.paths.items()}
    return ledger.close(tracks=tracks)


@cache
def _war() -> list[Board]:
    """Some weeks of a game, whose buildings and people the puzzles borrow."""
    game = Conflict2026(load_scenario())
    agents = {seat: agent(seat, "easy", "", 1) for seat in game.seats}
    chapters = play_out(Match.start(game, {}, 1), agents, _WEEKS[-1]).transcript().chapters
    return [each.opening.board for each in chapters if each.opening.board.week in _WEEKS]


def _staged(idea: Idea, war: Board) -> Position:
    scenario = load_scenario()
    start, numbers = set_up(scenario), dict[Key, int]()
    nations = {
        side: evolve(
            nation,
            counters=EMPTY,
            influence=start.nations[side].influence,
            relations=start.nations[side].relations,
        )
        for side, nation in war.nations.items()
    }
    for side, purse in ((idea.side, idea.own), (ENEMY[idea.side], idea.theirs)):
        nation, stock = nations[side], Counter(purse.split())
        numbers |= {("indexes", side, k): max(n, _SAFE) for k, n in nation.indexes.items() if n}
        for action in (scenario.actions[w] for w in purse.split() if w in scenario.actions):
            stock.update(action.cost)
            for key, level in action.needs.buildings.items():
                numbers["buildings", side, key] = min(level + 1, scenario.buildings[key].max_level)
            if (kind := action.needs.specialist) and not reserve(nation)[kind]:
                numbers["specialists", side, kind] = nation.specialists[kind] + 1
        numbers |= {("stock", side, key): stock[key] for key in scenario.resources}
        for key in scenario.lookups.targets[ENEMY[side]] if side in idea.safe else ():
            if scenario.sites[key].holds.keys() & scenario.actions[purse.split()[0]].cost.keys():
                numbers["sites", "", key] = _WORN
    numbers["escalation", "", ""] = 55
    numbers |= {cast(Key, tuple(key.split("."))): n for key, n in idea.board.items()}
    board = evolve(
        war, nations=nations, sites=EMPTY, market=(), request=None, initiative=idea.first
    )
    return Position(idea.side, idea.path, _written(board, numbers))


def _with_gap(position: Position, gap: int) -> Position:
    path = load_scenario().paths[position.path]
    figure = {condition_key(path, path.conditions[0]): path.conditions[0].goal + gap}
    return evolve(position, board=_written(position.board, figure))


def _duel(position: Position, bid: int | None) -> Duel:
    return Duel(load_scenario(), position.after_bid(bid)[0].board, position.path)


def _safest(duel: Duel, side: str, bid: int | None, shows: str, *, wanted: bool) -> Line:
    """Of the plans that do or do not match, the best against the best reply to it."""

    def allowed(plan: Orders) -> bool:
        words = [f"bid:{bid}"] * (bid is not None) + [f"{o.action}:{o.target}" for o in plan]
        return bool(re.search(shows, " ".join(words))) == wanted

    replies: list[Orders] = [()]
    while (
        reply := duel.best(ENEMY[side], [plan := duel.best(side, replies, allowed)])
    ) not in replies:
        replies.append(reply)
    return Line(duel.score(side, plan, reply) if allowed(plan) else -1, Answer(plan, bid), reply)


def _solved(position: Position, shows: str) -> tuple[Position, list[Line]]:
    """With the opponent's best bids; and the best line with the idea, and the best without."""
    scenario, side, board = load_scenario(), position.side, position.board
    own, theirs = (range(highest_bid(scenario, board, s) + 1) for s in (side, ENEMY[side]))
    found, counter_bids = [], []
    for bid in (None,) if board.initiative else own:
        pairs = {}
        for counter in (0,) if bid is None else (n for n in theirs if n in (0, bid, bid + 1)):
            duel = _duel(evolve(position, counter_bids=(counter,) * len(own)), bid)
            pairs[counter] = [_safest(duel, side, bid, shows, wanted=w) for w in (True, False)]
        counter_bids.append(min(pairs, key=lambda n: max(line.score for line in pairs[n])))
        found.append(pairs[counter_bids[-1]])
    lines = [max(each, key=lambda line: line.score) for each in zip(*found, strict=True)]
    return evolve(position, counter_bids=() if board.initiative else tuple(counter_bids)), lines


def _telling_gap(position: Position, lines: list[Line]) -> int:
    """The one at which the first line gains most on the second, if both are played as they are."""
    far = _with_gap(position, FAR)
    best, other = (
        _duel(far, each.bid).gaps(far.side, each.orders, reply) for _, each, reply in lines
    )

    def odds(gaps: list[int], gap: int) -> float:
        return fmean((FAR - left >= gap) == position.attacks for left in gaps)

    return max(
        range(1, FAR), key=lambda n: odds(best, n) + min(odds(best, n), 0.7) - odds(other, n)
    )


def attempts(key: str, idea: Idea) -> Iterator[Puzzle]:
    """On each of the war's boards, the goal is moved to where the idea matters most."""
    for war in _war():
        position = _staged(idea, war)
        gap = idea.gap or _telling_gap(*_solved(_with_gap(position, _FIRST_GAP), idea.shows))
        for step in _STEPS:
            position, lines = _solved(_with_gap(position, gap), idea.shows)
            best, other = (judge(position, line.answer) for line in lines)
            told = idea.theme, idea.hint, idea.lesson
            yield Puzzle(key, *told, best.answer, best.odds, other.answer, other.odds, position)
            is_easy = best.odds + other.odds > 100
            gap = max(1, gap + (step if is_easy == position.attacks else -step))


def is_sound(puzzle: Puzzle) -> bool:
    return puzzle.odds >= max(LEAST_ODDS, puzzle.runner_up_odds + LEAST_LEAD)


def main(wanted: list[str]) -> None:
    """Sets the `wanted` puzzles anew, or else all. An idea that gives none is left out."""
    ideas = tomllib.loads(puzzles_file().with_name("ideas.toml").read_text("utf-8"))
    found = {each["id"]: each for each in json.loads(puzzles_file().read_text("utf-8"))}
    if unknown := set(wanted) - set(ideas):
        sys.exit(f"ideas.toml has no {', '.join(sorted(unknown))}.")
    for key in wanted or ideas:
        found.pop(key, None)
        for puzzle in attempts(key, Idea(**ideas[key])):
            print(f"{key}: {puzzle.odds}% with the idea, {puzzle.runner_up_odds}% without")
            if is_sound(puzzle):
                found[key] = PLAIN.to_data(puzzle)
                break
    rows = (json.dumps(found[key], separators=(",", ":")) for key in ideas if key in found)
    puzzles_file().write_text("[\n" + ",\n".join(rows) + "\n]\n", "utf-8", newline="\n")
    sys.exit(" ".join(f"No puzzle for {key}." for key in ideas if key not in found) or None)


if __name__ == "__main__":
    main(sys.argv[1:])
