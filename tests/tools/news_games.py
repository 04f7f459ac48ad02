"""Whole games and scripted weeks, as the events that the paper is written from."""

from functools import cache

from conflict_tui.conflict2026.newspaper.paper import edition
from conflict_tui.conflict2026.rules.events import GameBegan
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.match.batch import play_out
from conflict_tui.match.match import Match
from conflict_tui.match.transcript import Player
from tests.tools.positions import Position, stock


def play(scenario, seed, level="random", weeks=20):
    players = dict.fromkeys(SIDES, Player(level=level))
    match = Match.start(Conflict2026(scenario), players, seed)
    return tuple(play_out(match, last_period=weeks).events)


@cache
def stock_games():
    """Random play does everything; the AI does the same few things again and again."""
    scattered = [play(stock(), seed) for seed in range(20)]
    return (*scattered, *(play(stock(), seed, "easy") for seed in range(5)))


def editions(scenario, events):
    return [edition(scenario, events, week) for week in range(1, events[-1].week + 1)]


@cache
def stock_papers():
    return [editions(stock(), events) for events in stock_games()]


def week_of(position=None, israel=(), iran=(), others=None, flavor=0, **script):
    """The scenario and the events of a first week in which these orders were given."""
    position = position or Position()
    position.plans(israel, iran, **script)
    events = (GameBegan(1, flavor), *position.events)
    return position.scenario, (*events, *position.finish(others, **script))


def report_of(*arguments, **orders):
    scenario, events = week_of(*arguments, **orders)
    return edition(scenario, events, 2).stories


def text(story):
    return f"{story.headline} {story.body}"
