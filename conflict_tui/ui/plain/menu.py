"""Plain mode's main menu, and the way into plain mode from a command."""

import asyncio
import signal
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

from conflict_tui.core.errors import ConflictError
from conflict_tui.core.frozen import EMPTY
from conflict_tui.games import BOARD_GAME, MAIN_GAME
from conflict_tui.match.match import resume
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.saves.resuming import bots_for
from conflict_tui.ui.plain.lines import Leave, Lines
from conflict_tui.ui.plain.record import record_sentences
from conflict_tui.ui.plain.saves import browse_saves, load_save
from conflict_tui.ui.plain.session import PlainFlow, PlainSession
from conflict_tui.ui.plain.settings import change_settings

RESUME = "Resume the latest game"


def run_plain(
    profile: Profile,
    flow: PlainFlow | None = None,
    *,
    ascii: bool = False,
    name: str = "",
    brisk: bool = False,
) -> int:
    """Runs a flow, or else the main menu, and gives the exit status."""
    session = PlainSession(Lines.standard(ascii), profile, name, brisk)
    session.lines.use_glyphs(profile.settings().glyphs)

    async def main() -> None:
        _leave_on_signals()
        with suppress(Leave, asyncio.CancelledError):
            await (flow or main_menu)(session)

    with suppress(KeyboardInterrupt):
        asyncio.run(main())
    return session.finish()


def _leave_on_signals() -> None:
    """So that a closed terminal or a shutdown ends a game as `q` does."""
    task = asyncio.current_task()
    for name in ("SIGHUP", "SIGTERM"):
        if task is not None and hasattr(signal, name):
            with suppress(NotImplementedError, RuntimeError):
                asyncio.get_running_loop().add_signal_handler(getattr(signal, name), task.cancel)


async def main_menu(
    session: PlainSession, more: Mapping[str, PlainFlow] = EMPTY, greeting: Callable[[], str] = str
) -> None:
    """`more` adds entries, or replaces those with the same labels."""
    entries: dict[str, PlainFlow] = {
        "New game": lambda _: MAIN_GAME.parts.plain_new_game(session, None),
        RESUME: resume_game,
        "Saved games": _saved_games,
        "Tutorial": lambda _: MAIN_GAME.parts.plain_missions(session),
        "Board game": lambda _: BOARD_GAME.parts.plain_new_game(session, None),
        "Rules": lambda _: MAIN_GAME.parts.plain_rules(session.lines),
        "Service Record": _record,
        "Challenges, and the daily game": lambda _: MAIN_GAME.parts.plain_challenges(session),
        "Settings": lambda _: change_settings(session.lines, session.profile),
        "Puzzles": lambda _: MAIN_GAME.parts.plain_puzzles(session),
        "Review the latest game": lambda _: MAIN_GAME.parts.plain_review(session),
        **more,
    }
    while True:
        session.lines.heading(f"Conflict: main menu. {greeting()}")
        if session.profile.has_records():
            games = session.profile.counted_games(MAIN_GAME.id)
            session.lines.say(MAIN_GAME.parts.next_challenge(games))
        labels = list(entries)
        usual = labels.index("Tutorial") if session.profile.is_learning() else 0
        place = await session.lines.choose("Your choice?", labels, back="Quit", default=usual)
        if place is None:
            return
        try:
            await list(entries.values())[place](session)
        except ConflictError as error:
            session.lines.say(str(error))


async def resume_game(session: PlainSession, path: Path | None = None) -> None:
    if (path := path or session.profile.latest()) is None:
        raise ConflictError("There is no game in progress.")
    if save := await load_save(session.lines, session.profile, path):
        await session.play_match(resume(save.transcript), save, bots_for(save.transcript, None))


async def _saved_games(session: PlainSession) -> None:
    if path := await browse_saves(session.lines, session.profile):
        await resume_game(session, path)


async def _record(session: PlainSession) -> None:
    session.profile.check_records_readable()
    session.lines.say("\n".join(record_sentences(session.profile.service_records())))
