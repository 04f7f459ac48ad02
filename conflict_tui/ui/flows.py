"""What the main menu and the commands lead to. Each imports its screens when it is chosen."""

from pathlib import Path
from typing import TYPE_CHECKING

from conflict_tui.core.errors import ConflictError
from conflict_tui.games import BOARD_GAME, MAIN_GAME
from conflict_tui.ui.game_app import GameApp

if TYPE_CHECKING:
    from conflict_tui.games import NewGameOptions
    from conflict_tui.match.transcript import AnyTranscript
    from conflict_tui.storage.saves.loading import Save

NOTHING_TO_RESUME = "There is no game in progress. New game, in the menu, starts one."


async def new_game(app: GameApp, options: "NewGameOptions | None" = None) -> None:
    """The New game screen asks for what the options leave open."""
    await MAIN_GAME.parts.new_game(app, options)


async def tutorial(app: GameApp) -> None:
    await MAIN_GAME.parts.missions(app)


async def resume(app: GameApp, path: Path | None = None, bot: str | None = None) -> None:
    """The latest game, or that one. If it is damaged, the copy before it is offered."""
    from conflict_tui.storage.saves.resuming import load_or_ask
    from conflict_tui.ui.screens.dialogs import Confirm

    if (path := path or app.profile.latest()) is None:
        raise ConflictError(NOTHING_TO_RESUME)
    title, yes = "This save is damaged", "Go on from the previous copy"
    if save := await load_or_ask(app.profile, path, lambda why: app.show(Confirm(title, why, yes))):
        await play_transcript(app, save.transcript, save, bot)


async def play_transcript(
    app: GameApp,
    transcript: "AnyTranscript",
    save: "Save | None" = None,
    bot: str | None = None,
) -> None:
    """Plays on from where a transcript ends: in a new save, unless it came from `save`."""
    from conflict_tui.match.match import resume as resume_match
    from conflict_tui.storage.saves.resuming import bots_for

    await app.play_match(resume_match(transcript), save, bots_for(transcript, bot))


async def saved_games(app: GameApp) -> None:
    from conflict_tui.ui.screens.saves import SavesScreen

    if save := await app.show(SavesScreen(app.profile)):
        await play_transcript(app, save.transcript, save)


async def challenges(app: GameApp) -> None:
    await MAIN_GAME.parts.challenges(app)


async def board_game(app: GameApp) -> None:
    await BOARD_GAME.parts.new_game(app, None)


async def rules(app: GameApp) -> None:
    from conflict_tui.ui.screens.reference import reference_for

    await app.show(reference_for(app))


async def settings(app: GameApp) -> None:
    from conflict_tui.ui.screens.settings import SettingsScreen

    await app.show(SettingsScreen())


async def service_record(app: GameApp) -> None:
    from conflict_tui.ui.screens.record import RecordScreen

    await app.show(RecordScreen(app.profile))
