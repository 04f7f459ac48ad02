"""Makes the Service Record's entry for a finished game."""

from attrs import evolve

from conflict_tui.core.frozen import freeze
from conflict_tui.games import describe
from conflict_tui.match.match import game_of
from conflict_tui.match.transcript import AnyTranscript, Player
from conflict_tui.storage.records import GameRecord, Mode
from conflict_tui.storage.savable import savable
from conflict_tui.storage.save_header import now


def record_of(transcript: AnyTranscript, seat: str | None = None) -> GameRecord | None:
    """For the people at this terminal, or for one `seat` of a shared match.

    None for a game that is not over, or in which no person played.
    """
    game = game_of(transcript)
    seats = transcript.humans if seat is None else (seat,)
    if not seats or game.awaited(transcript.state):
        return None
    mode: Mode = "online" if seat is not None else "hot_seat" if len(seats) > 1 else "solo"
    record = savable(transcript.game).detailed(
        transcript,
        GameRecord(
            game=transcript.game,
            id=transcript.id,
            title=savable(transcript.game).title(transcript.setup),
            started=transcript.started,
            finished=now(),
            mode=mode,
            practice=transcript.practice,
            seats=seats,
            opponents={},
            periods=game.period(transcript.state),
            ending="victory",
            winners=game.winners(transcript.state),
        ),
    )
    rivals = (rival for rival in (*record.sides, *record.armies) if rival not in seats)
    levels = describe(transcript.game).levels
    opponents = {rival: _level(transcript.players[rival], levels) for rival in rivals}
    return evolve(record, opponents=freeze(opponents))


def _level(player: Player, levels: tuple[str, ...]) -> str:
    return "human" if player.is_human else player.level if player.level in levels else "bot"
