"""Conflict 2026 on a server: the lobby offers every shipped scenario, and the host's own."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from conflict_tui.conflict2026.deal import deal
from conflict_tui.conflict2026.new_game_options import NewGameOptions
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.scenarios.loading import Listing, list_scenarios, load_scenario
from conflict_tui.games import CONFLICT_2026, describe
from conflict_tui.match.hosting import GameRequest, Hosting, Variant
from conflict_tui.match.match import fresh_seed
from conflict_tui.storage.files.locations import HOSTED_SCENARIOS, STOCK_SCENARIO


def offered_scenarios() -> list[Listing]:
    """For a new game: the shipped ones and, on a server, the host's own."""
    return [each for each in _listings(*HOSTED_SCENARIOS) if HOSTED_SCENARIOS.get(each.path, True)]


@cache
def _listings(*hosted: Path) -> tuple[Listing, ...]:
    return list_scenarios(*{folder.parent for folder in hosted})


def _variants() -> Mapping[str, Variant]:
    return {
        each.path.name: Variant(
            each.name,
            describe(CONFLICT_2026).title if each.path.name == STOCK_SCENARIO else each.name,
            SIDES,
            has_deal=True,
            shipped=each.path not in HOSTED_SCENARIOS,
            offered=HOSTED_SCENARIOS.get(each.path, True),
        )
        for each in _listings(*HOSTED_SCENARIOS)
    }


@cache
def _scenario(variant: str) -> Scenario:
    folders = {each.path.name: each.path for each in _listings(*HOSTED_SCENARIOS)}
    return load_scenario(None if variant == STOCK_SCENARIO else folders.get(variant, Path(variant)))


def _new_game(variant: str, dealt: bool) -> Conflict2026:
    """The deal has a seed of its own, so that it says nothing about the dice."""
    return Conflict2026(deal(_scenario(variant), fresh_seed()) if dealt else _scenario(variant))


def _options_for(request: GameRequest) -> NewGameOptions:
    return NewGameOptions(
        request.side,
        request.ai,
        request.hot_seat,
        request.seed,
        tutorial=request.tutorial,
        deal=request.deal,
    )


HOSTING = Hosting(
    short_title="2026",
    variant_label="Start",
    variants=_variants,
    new_game=_new_game,
    options_for=_options_for,
    live_increment=150,
    shipped_setups=lambda: tuple(_scenario(each.path.name) for each in _listings()),
)
