"""Saved games in plain mode: resuming, retelling, naming, renaming and deleting them."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TypeVar

from conflict_tui.core.document import as_text
from conflict_tui.core.errors import ConflictError
from conflict_tui.core.wording import listed
from conflict_tui.games import describe
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.saves.folder import SaveEntry, TooManySaves, age
from conflict_tui.storage.saves.loading import Save
from conflict_tui.storage.saves.resuming import load_or_ask
from conflict_tui.ui.plain.lines import Leave, Lines

T = TypeVar("T")
_Task = Callable[[Lines, Profile, SaveEntry], Awaitable[object]]


async def browse_saves(lines: Lines, profile: Profile) -> Path | None:
    """Ends with the save to resume, or with None."""
    tasks: dict[str, _Task] = {
        "Retell a game": _retell,
        "Save a game under a name": _save_as,
        "Rename a save": _rename,
        "Delete a save": _delete,
    }
    while entries := profile.saves():
        options = [*map(_described, entries), *tasks]
        if (place := await lines.choose("Which game to resume, or what else?", options)) is None:
            return None
        if place < len(entries):
            return entries[place].path
        try:
            if entry := await _choose_save(lines, profile, f"{options[place]}: which?"):
                await tasks[options[place]](lines, profile, entry)
        except ConflictError as error:
            lines.say(str(error))
    lines.say("There are no saved games.")
    return None


async def load_save(lines: Lines, profile: Profile, path: Path) -> Save | None:
    """If it is damaged, its previous copy is offered."""
    return await load_or_ask(
        profile, path, lambda why: lines.confirm(f"{why}\nGo on from the previous copy?")
    )


async def with_room(lines: Lines, profile: Profile, make_save: Callable[[], T]) -> T:
    """At the limit of saves, it offers to delete one. Raises TooManySaves if none is."""
    while True:
        try:
            return make_save()
        except TooManySaves as refusal:
            lines.say("There is no room for another save.")
            try:
                if (entry := await _choose_save(lines, profile, "Delete which?")) is None:
                    raise
                await _delete(lines, profile, entry)
            except Leave:
                raise refusal from None


async def _choose_save(lines: Lines, profile: Profile, question: str) -> SaveEntry | None:
    entries = profile.saves()
    place = await lines.choose(question, [_described(entry) for entry in entries])
    return None if place is None else entries[place]


async def _retell(lines: Lines, profile: Profile, entry: SaveEntry) -> None:
    if save := await load_save(lines, profile, entry.path):
        lines.say(as_text(describe(save.transcript.game).parts.retelling(save.transcript)))


async def _save_as(lines: Lines, profile: Profile, entry: SaveEntry) -> None:
    save = await load_save(lines, profile, entry.path)
    if save and (name := await lines.ask_text("A name for this moment, or Enter to go back:")):
        await with_room(lines, profile, lambda: profile.save_as(save.transcript, name))
        lines.say("Saved. It stays as it is, however the game goes on.")


async def _rename(lines: Lines, profile: Profile, entry: SaveEntry) -> None:
    if name := await lines.ask_text("A new name, or Enter to go back:"):
        profile.rename(entry.path, name)
        lines.say("Renamed.")


async def _delete(lines: Lines, profile: Profile, entry: SaveEntry) -> None:
    if await lines.confirm(f"{_described(entry)} Delete it? This cannot be undone."):
        profile.delete(entry.path)
        lines.say("Deleted.")


def _described(entry: SaveEntry) -> str:
    if (header := entry.header) is None:
        return f"{entry.problem.removesuffix('.')}."
    people = listed(seat.title() for seat, player in header.players.items() if player.is_human)
    kind = "" if header.automatic else "a named save, "
    return (
        f"{entry.name}: {kind}as {people or 'a spectator'}, {entry.period}."
        f" {header.standing}. Saved {age(entry.time)}."
    )
