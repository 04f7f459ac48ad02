"""Games set up at a chosen step, and opened on the real screens.

They use the first edition, whose figures never change, unless they are given a scenario.
"""

from attrs import evolve

from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.core.frozen import freeze
from conflict_tui.match.match import Match
from conflict_tui.match.transcript import Chapter, Player
from tests.tools.headless import running
from tests.tools.positions import Position, first_edition

SOLO = {"israel": Player(), "iran": Player(level="random")}
TWO = {"israel": Player(), "iran": Player()}
LARGE = (140, 40)


def fresh(players=SOLO, seed=1, scenario=None, **options):
    return Match.start(Conflict2026(scenario or first_edition()), players, seed, **options)


def staged(phase=Phase.PLAN, changes=None, *, players=TWO, tuning=None, scenario=None, **script):
    """Week 1 with the news read, both sides rich, and dice that are scripted."""
    position = Position(changes, tuning, scenario=scenario or first_edition())
    awaited = ("israel",) if phase is Phase.DRAFT else ("israel", "iran")
    state = position.at(phase, awaited, **script).state
    begun = Match.start(position.game, players, position.seed).transcript()
    transcript = evolve(
        begun,
        state=state,
        chapters=(Chapter(state, events=begun.events),),
        cursors=freeze(dict.fromkeys(begun.cursors, len(begun.events))),
    )
    return Match(position.game, transcript)


def playing(folder, match, **options):
    """Every person's seat is at this terminal."""
    return running(folder, lambda app: app.play_match(match), **options)


def seated(folder, table, seat, **options):
    """One seat of a shared table, as over ssh."""
    return running(folder, lambda app: app.play([table.client(seat)]), **options)


def header(game):
    return game.text.split("\n")[0]


async def advance_to(game, words):
    """By the advisor's choices, until the header holds these words."""
    for _ in range(3000):
        if words in header(game):
            return
        await game.press("a", "n")
    raise AssertionError(f"never reached {words!r}")
