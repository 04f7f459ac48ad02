"""Play on from here: a new game of Conflict 2026 that shares an old one's first weeks."""

import secrets
from collections.abc import Collection
from datetime import UTC, datetime
from itertools import takewhile

from attrs import evolve

from conflict_tui.conflict2026 import LEVELS
from conflict_tui.conflict2026.ai.levels import Opponent
from conflict_tui.conflict2026.rules.events import GameBegan, WeekBegan
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.core.dice import Dice, derive_seed
from conflict_tui.core.errors import ConflictError
from conflict_tui.core.frozen import freeze
from conflict_tui.match.match import fresh_seed
from conflict_tui.match.transcript import BRANCH_MARK, AnyTranscript, Chapter, Player


def branch(
    transcript: AnyTranscript, week: int, people: Collection[str], seed: int | None = None
) -> AnyTranscript:
    """The game as `week` opened, with fresh dice, as practice. `people` are the seats they take.

    Nothing decided in that week or later comes along, and each seat starts at the week's news.
    """
    if not 1 <= week <= len(transcript.chapters):
        raise ConflictError(
            f"This game has no week {week}: it has 1 to {len(transcript.chapters)}."
        )
    seed = fresh_seed() if seed is None else seed
    *earlier, reopened = transcript.chapters[:week]
    state = evolve(reopened.opening, dice=Dice(derive_seed(seed, "dice")))
    # Only the first week's chapter holds its own beginning: the others' close the chapter before.
    beginning = takewhile(lambda event: isinstance(event, GameBegan | WeekBegan), reopened.events)
    chapters = (*earlier, Chapter(state, events=tuple(beginning)))
    news = sum(len(chapter.events) for chapter in chapters) - 1
    players = {
        seat: _seated(
            evolve(player, doctrine=doctrine_of(transcript, seat)),
            seat in people,
            derive_seed(seed, "player", seat),
        )
        for seat, player in transcript.players.items()
    }
    return evolve(
        transcript,
        id=secrets.token_hex(8) + BRANCH_MARK + transcript.origin[:20],
        players=freeze(players),
        state=state,
        chapters=chapters,
        cursors=freeze(dict.fromkeys(players, news)),
        started=datetime.now(UTC).isoformat(timespec="seconds"),
        practice=True,
        tutorial=False,
        daily="",
        drafts=freeze({}),
    )


def doctrine_of(transcript: AnyTranscript, seat: str) -> str:
    """The one that the seat's AI was given, or drew. A branch writes it down, to keep it."""
    player = transcript.players[seat]
    if player.is_human or seat not in SIDES:
        return player.doctrine
    opponent = Opponent(player.level, player.doctrine, derive_seed(player.seed, "doctrine"))
    return opponent.doctrine_in(transcript.setup, seat)


def _seated(player: Player, by_person: bool, seed: int) -> Player:
    """An AI gets a new stream, or it would repeat a choice that the old game still has sealed."""
    if by_person:
        return player if player.is_human else Player()
    if player.level in LEVELS:
        return evolve(player, seed=seed)
    return Player(level="normal", seed=seed)
