"""Games of Conflict 2026 to look back on: Dana as Israel against an AI, both moving at random."""

from functools import cache

from conflict_tui.conflict2026.ai.random_play import RandomPlay
from conflict_tui.conflict2026.ai.side_actors import SideActors
from conflict_tui.conflict2026.rules.decisions import Plan, Resign
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.tables import WORLD
from conflict_tui.match.match import Match
from conflict_tui.match.transcript import Player
from tests.tools.positions import stock


def play_until(match, done):
    while not done(match):
        seat = match.awaited[0]
        agent = SideActors() if seat == WORLD else RandomPlay()
        decision = agent.decide(match.view(seat), match.dice_for(seat))
        if isinstance(decision, Plan):  # Two offers by chance would cut the game short.
            decision = Plan([each for each in decision.orders if each.action != "offer_ceasefire"])
        match.decide(seat, decision)
    return match


def at_week(week, scenario=None, name="Dana"):
    """A match that awaits that week's bids."""
    players = {"israel": Player(name=name), "iran": Player(level="easy")}
    match = Match.start(Conflict2026(scenario or stock()), players, seed=3)
    return play_until(match, lambda match: match.period == week)


@cache
def finished(week=7):
    """The transcript of a game that Iran gives up as that week opens."""
    match = at_week(week)
    match.decide("iran", Resign())
    return match.transcript()
