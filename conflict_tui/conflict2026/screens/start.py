"""Starts a game on the screens."""

from conflict_tui.conflict2026.new_game_options import NewGameOptions, start
from conflict_tui.storage.saved_bots import bots_for
from conflict_tui.ui.game_app import GameApp


async def new_game(app: GameApp, options: NewGameOptions | None = None) -> None:
    """The New game screen asks for what the options leave open."""
    options = options or NewGameOptions()
    if not options.complete:
        from conflict_tui.conflict2026.screens.new_game import NewGame

        if (options := await app.show(NewGame(options))) is None:
            return
    match = start(options, app.options.name)
    bot = None if app.options.hosted else options.level
    await app.play_match(match, agents=bots_for(match.transcript(), bot))
