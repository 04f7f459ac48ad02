"""The Python API for bots that play Conflict 2026. docs/bots.md describes it.

These names keep working from release to release. The rest of the package makes no such promise.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Protocol

from conflict_tui.conflict2026 import LEVELS
from conflict_tui.conflict2026.ai.advisor import advise
from conflict_tui.conflict2026.ai.external_bots import BotError, Supervised
from conflict_tui.conflict2026.deal import deal as dealt
from conflict_tui.conflict2026.rules.decisions import Assign, Bid, Decision, Order, Pick, Plan
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.initiative import highest_bid
from conflict_tui.conflict2026.rules.odds import odds
from conflict_tui.conflict2026.rules.planning import PlanBuilder, check_plan
from conflict_tui.conflict2026.rules.staffing import checked_staffing, reserve, vacancies
from conflict_tui.conflict2026.rules.state import Outcome, Phase, View
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.conflict2026.simulation import LAST_WEEK
from conflict_tui.core.dice import Roller
from conflict_tui.core.errors import ConflictError, IllegalDecision
from conflict_tui.match.batch import play_out
from conflict_tui.match.match import Match
from conflict_tui.match.transcript import Player

__all__ = [
    "Assign", "Bid", "Bot", "BotError", "ConflictError", "Decision", "Game", "IllegalDecision",
    "Order", "Outcome", "Phase", "Pick", "Plan", "Roller", "View", "chance", "legal_bids",
    "legal_orders", "legal_picks", "legal_posts", "play", "suggestion", "win_chance",
]  # fmt: skip


class Bot(Protocol):
    def decide(self, view: View, dice: Roller) -> Decision:
        """The decision that `view.phase` calls for. Use `dice` for anything random."""


class Game:
    """A game that you drive. Give a side a level or a bot, and it plays by itself."""

    def __init__(
        self,
        *,
        israel: Bot | str | None = None,
        iran: Bot | str | None = None,
        seed: int = 0,
        scenario: Path | str | None = None,
        deal: bool = False,
    ) -> None:
        if israel is not None and iran is not None:
            raise ConflictError("Leave a side for you to play, or call play() for a whole game.")
        self._match, self._bots = _seated(israel, iran, seed, scenario, deal)
        play_out(self._match, self._bots)

    @property
    def awaited(self) -> tuple[str, ...]:
        """The sides from which you owe a decision. There are none once the game is over."""
        return self._match.awaited

    @property
    def outcome(self) -> Outcome | None:
        return self.view(None).board.outcome

    def view(self, side: str | None) -> View:
        """What a side may know; with None, what a spectator may."""
        if side is not None and side not in SIDES:
            raise ConflictError(f"There is no side {side!r}: there are {' and '.join(SIDES)}.")
        view: View = self._match.view(side)
        return view

    def apply(self, side: str, decision: Decision) -> None:
        """Raises IllegalDecision, and then leaves the game as it was."""
        self._match.decide(self.view(side).side, decision)
        play_out(self._match, self._bots)


def play(
    israel: Bot | str,
    iran: Bot | str,
    *,
    seed: int = 0,
    scenario: Path | str | None = None,
    deal: bool = False,
) -> Outcome | None:
    """A whole game between levels or bots. None if it is still undecided after week 104."""
    match, bots = _seated(israel, iran, seed, scenario, deal)
    outcome: Outcome | None = play_out(match, bots, LAST_WEEK).state.board.outcome
    return outcome


def _seated(
    israel: Bot | str | None,
    iran: Bot | str | None,
    seed: int,
    scenario: Path | str | None,
    deal: bool,
) -> tuple[Match, dict[str, Supervised]]:
    players, bots = {}, {}
    for side, seat in zip(SIDES, (israel, iran), strict=True):
        if seat is None:
            players[side] = Player()
        elif not isinstance(seat, str):
            bots[side] = Supervised(seat)
            players[side] = Player(level=bots[side].name)
        elif seat in LEVELS:
            players[side] = Player(level=seat)
        else:
            raise ConflictError(f"{seat!r} is not a level: there are {', '.join(LEVELS)}.")
    tables = load_scenario(None if scenario is None else Path(scenario))
    game = Conflict2026(dealt(tables, seed) if deal else tables)
    return Match.start(game, players, seed), bots


def legal_bids(view: View) -> list[Bid]:
    return [Bid(amount) for amount in range(highest_bid(view.scenario, view.board, view.side) + 1)]


def legal_picks(view: View) -> list[Pick]:
    return [Pick(kind) for kind in dict.fromkeys(view.board.market)]


def legal_posts(view: View, staffing: Mapping[str, Sequence[str]]) -> list[tuple[str, str]]:
    """Each (building, specialist) that could be added to a staffing, which must be legal."""
    scenario, nation = view.scenario, view.nation
    staffed = checked_staffing(scenario, nation, {k: tuple(v) for k, v in staffing.items()})
    return [
        (building, kind)
        for kind, idle in reserve(nation, staffed).items()
        if idle
        for building in dict.fromkeys(vacancies(scenario, nation, staffed, kind))
    ]


def legal_orders(view: View, orders: Sequence[Order] = ()) -> list[Order]:
    """Each order that could follow these in a plan. They must be legal themselves."""
    check_plan(view.scenario, view.board, view.side, orders)
    return PlanBuilder(view.scenario, view.board, view.side, orders).legal_orders()


def chance(view: View, order: Order) -> int:
    """An order's chance of success as the board stands, in percent."""
    percent = odds(view.scenario, view.board, view.side, order).chance
    return 100 if percent is None else percent


def suggestion(view: View) -> Decision:
    """What the game's advisor would decide, for the phases that a bot has no view on."""
    return advise(view).decision


def win_chance(view: View) -> float:
    """The seat's chance of winning between strong players, from 0 to 1. A ceasefire counts half."""
    if view.seat not in SIDES:
        raise ConflictError("A chance of winning needs the view of a side, not a spectator's.")
    # Imported here, so that a bot that never asks does not wait for NumPy.
    from conflict_tui.conflict2026.ai import analysis

    return analysis.win_chance(view)
