"""Starts a game on the screens."""

from attrs import evolve

from conflict_tui.conflict2026 import missions
from conflict_tui.conflict2026.deal import offer
from conflict_tui.conflict2026.new_game_options import NewGameOptions, start, with_defaults
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.storage.saves.resuming import bots_for
from conflict_tui.ui.game_app import GameApp


async def new_game(app: GameApp, options: NewGameOptions | None = None) -> None:
    """The New game screen asks for what the options leave open."""
    from conflict_tui.conflict2026.screens.new_game import NewGame

    if options and options.tutorial:
        await app.play_match(*missions.begin(options, app.profile, app.options.name))
        return
    asked = options = with_defaults(missions.proposed(options, app.profile), app.profile)
    while True:
        if not asked.complete and (options := await app.show(NewGame(options))) is None:
            return
        if (cabinets := await _choose_cabinets(app, options)) is not None:
            break
        if asked.complete:
            return
    if options.brisk is not None:
        app.settings = evolve(app.settings, brisk=options.brisk)
        missions.keep_pace(options.brisk, app.profile)
    options = evolve(options, cabinets=cabinets)
    match = start(options, app.options.name)
    bot = None if app.options.hosted else options.level
    await app.play_match(match, agents=bots_for(match.transcript(), bot))


async def _choose_cabinets(app: GameApp, options: NewGameOptions) -> dict[str, str] | None:
    """None if a player goes back."""
    if not options.deal:
        return {}
    from conflict_tui.conflict2026.screens.cabinet import ChooseCabinet

    assert options.seed is not None
    scenario, chosen = load_scenario(options.scenario), {}
    offered = offer(scenario, options.seed)
    for side in filter(offered.cabinets.get, options.people):
        if (cabinet := await app.show(ChooseCabinet(scenario, offered, side))) is None:
            return None
        chosen[side] = cabinet
    return chosen
