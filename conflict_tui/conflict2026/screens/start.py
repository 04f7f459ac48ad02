"""Starts a game on the screens."""

from attrs import evolve

from conflict_tui.conflict2026 import missions
from conflict_tui.conflict2026.new_game_options import NewGameOptions, start, with_defaults
from conflict_tui.conflict2026.play.new_game import with_cabinets
from conflict_tui.conflict2026.screens.cabinet import ChooseCabinet
from conflict_tui.conflict2026.screens.new_game import NewGame
from conflict_tui.storage.saves.resuming import bots_for
from conflict_tui.ui.game_app import GameApp


async def new_game(app: GameApp, options: NewGameOptions | None = None) -> None:
    """The New game screen asks for what the options leave open."""
    if options and options.tutorial:
        await app.play_match(*missions.begin(options, app.profile, app.options.name))
        return
    asked = options = with_defaults(missions.proposed(options, app.profile), app.profile)
    while True:
        if not asked.complete and (options := await app.show(NewGame(options))) is None:
            return
        if chosen := await with_cabinets(options, lambda offer: app.show(ChooseCabinet(offer))):
            break
        if asked.complete:
            return
    if options.brisk is not None:
        app.settings = evolve(app.settings, brisk=options.brisk)
        missions.keep_pace(options.brisk, app.profile)
    match = start(chosen, app.options.name)
    bot = None if app.options.hosted else options.level
    await app.play_match(match, agents=bots_for(match.transcript(), bot))
