"""Conflict 2026 on a server: the lobby offers every shipped scenario."""

from collections.abc import Mapping
from functools import cache

from conflict_tui.conflict2026.deal import deal
from conflict_tui.conflict2026.new_game_options import NewGameOptions
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.scenarios.loading import list_scenarios, load_scenario
from conflict_tui.games import CONFLICT_2026, describe
from conflict_tui.match.hosting import GameRequest, Hosting, Variant
from conflict_tui.match.match import fresh_seed
from conflict_tui.storage.files.locations import STOCK_SCENARIO, scenario_root


@cache
def _variants() -> Mapping[str, Variant]:
    names = {listing.path.name: listing.name for listing in list_scenarios()}
    titles = names | {STOCK_SCENARIO: describe(CONFLICT_2026).title}
    return {
        folder: Variant(name, titles[folder], SIDES, has_deal=True)
        for folder, name in names.items()
    }


@cache
def _scenario(variant: str) -> Scenario:
    return load_scenario(None if variant == STOCK_SCENARIO else scenario_root() / variant)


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
    shipped_setups=lambda: tuple(map(_scenario, _variants())),
)
