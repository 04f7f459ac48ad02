"""What the main menu and the commands lead to. Each imports its screens when it is chosen."""

from pathlib import Path
from typing import TYPE_CHECKING

from conflict_tui.core.errors import ConflictError

if TYPE_CHECKING:
    from conflict_tui.conflict2026.new_game_options import NewGameOptions
    from conflict_tui.match.transcript import AnyTranscript
    from conflict_tui.storage.saves import Save
    from conflict_tui.ui.app import ConflictApp

NOTHING_TO_RESUME = "There is no game in progress. New game, or `conflict play`, starts one."


async def new_game(app: "ConflictApp", order: "NewGameOptions | None" = None) -> None:
    """The New game screen asks for what the order leaves open."""
    from conflict_tui.conflict2026 import new_game_options

    order = order or new_game_options.NewGameOptions()
    if not order.complete:
        from conflict_tui.conflict2026.screens.new_game import NewGame

        if (order := await app.show(NewGame(order))) is None:
            return
    match = new_game_options.start(order, app.options.name)
    bot = None if app.options.hosted else order.level
    await app.play_match(match, agents=new_game_options.bots_for(match.transcript(), bot))


async def tutorial(app: "ConflictApp") -> None:
    from conflict_tui.conflict2026.new_game_options import NewGameOptions

    await new_game(app, NewGameOptions(tutorial=True))


async def resume(app: "ConflictApp", path: Path | None = None, bot: str | None = None) -> None:
    """The latest game, or that one. If it is damaged, the copy before it is offered."""
    from conflict_tui.storage.saves import DamagedSave
    from conflict_tui.ui.screens.dialogs import Confirm

    if (path := path or app.profile.latest()) is None:
        raise ConflictError(NOTHING_TO_RESUME)
    try:
        save = app.profile.load(path)
    except DamagedSave as damage:
        if damage.previous is None:
            raise
        question = f"{damage}\n\nThe previous copy, from one decision earlier, is sound."
        offer = Confirm("This save is damaged", question, "Go on from the previous copy")
        if not await app.show(offer):
            return
        save = app.profile.load(damage.previous)
    await play_transcript(app, save.transcript, save, bot)


async def play_transcript(
    app: "ConflictApp",
    transcript: "AnyTranscript",
    save: "Save | None" = None,
    bot: str | None = None,
) -> None:
    """Plays on from where a transcript ends: in a new save, unless it came from `save`."""
    from conflict_tui.conflict2026.new_game_options import bots_for
    from conflict_tui.match.match import resume as resume_match

    await app.play_match(resume_match(transcript), save, bots_for(transcript, bot))


async def saved_games(app: "ConflictApp") -> None:
    from conflict_tui.ui.screens.saves import SavesScreen

    if save := await app.show(SavesScreen(app.profile)):
        await play_transcript(app, save.transcript, save)


async def board_game(app: "ConflictApp") -> None:
    from conflict_tui.classic.screens.setup import set_up

    await set_up(app)


async def rules(app: "ConflictApp") -> None:
    from conflict_tui.conflict2026.screens.reference import reference_for

    await app.show(reference_for(app))


async def settings(app: "ConflictApp") -> None:
    from conflict_tui.ui.screens.settings import SettingsScreen

    await app.show(SettingsScreen())


async def service_record(app: "ConflictApp") -> None:
    from conflict_tui.ui.screens.record import RecordScreen

    await app.show(RecordScreen(app.profile))
