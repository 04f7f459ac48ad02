"""The games that the lobby offers. A variant is a shipped scenario, or a number of players."""

from collections.abc import Mapping
from functools import cache

from conflict_tui.classic.rules.board import SEATS
from conflict_tui.classic.rules.game import Classic
from conflict_tui.classic.rules.state import Setup
from conflict_tui.classic.saving.boards import stock_board
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.scenario import SIDES, Scenario
from conflict_tui.conflict2026.saving.scenarios import list_scenarios, load_scenario
from conflict_tui.core.errors import ConflictError
from conflict_tui.core.game import AnyGame
from conflict_tui.games import CLASSIC, CONFLICT_2026
from conflict_tui.storage.locations import STOCK_SCENARIO, scenario_root

ME, OPEN = "me", "open"
"""Who is to hold a seat of a new match, unless an AI is."""
GAMES = {CONFLICT_2026: "Conflict 2026", CLASSIC: "Board game"}
_PARTNERS = "4-partners"
_TABLES = {"2": "Two players", "3": "Three players", "4": "Four players", _PARTNERS: "Partners"}


@cache
def variants_of(game: str) -> Mapping[str, str]:
    """Each variant's name, by its id."""
    if game == CLASSIC:
        return _TABLES
    return {listing.path.name: listing.name for listing in list_scenarios()}


def seats_of(game: str, variant: str) -> tuple[str, ...]:
    """The seats that a person may hold."""
    if game not in GAMES or variant not in variants_of(game):
        raise ConflictError("This server does not have that game.")
    return SEATS[: int(variant[0])] if game == CLASSIC else SIDES


def new_game(game: str, variant: str) -> AnyGame:
    players = len(seats_of(game, variant))
    if game == CLASSIC:
        return Classic(Setup(stock_board(players), partnership=variant == _PARTNERS))
    return Conflict2026(shipped_scenarios()[variant])


@cache
def shipped_scenarios() -> Mapping[str, Scenario]:
    return {
        name: load_scenario(None if name == STOCK_SCENARIO else scenario_root() / name)
        for name in variants_of(CONFLICT_2026)
    }


def canonical(setup: object) -> object:
    """A shipped scenario itself in place of a copy, so that its caches serve every match."""
    return next((shipped for shipped in shipped_scenarios().values() if shipped == setup), setup)
