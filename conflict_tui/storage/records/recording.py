"""Makes the Service Record's entry for a finished game."""

from attrs import evolve

from conflict_tui.core.frozen import freeze
from conflict_tui.games import describe
from conflict_tui.match.match import game_of
from conflict_tui.match.transcript import AnyTranscript, Player
from conflict_tui.storage.records.game_record import GameRecord, Mode
from conflict_tui.storage.saves.header import now
from conflict_tui.storage.saves.savable import savable


def record_of(transcript: AnyTranscript, seat: str | None = None) -> GameRecord | None:
    """For the people at this terminal, or for one `seat` of a shared match.

    None for a game that is not over or in which no person played, and for the tutorial.
    """
    game = game_of(transcript)
    seats = transcript.humans if seat is None else (seat,)
    if not seats or transcript.tutorial or game.awaited(transcript.state):
        return None
    mode: Mode = "online" if seat is not None else "hot_seat" if len(seats) > 1 else "solo"
    kinds = savable(transcript.game)
    bare = GameRecord(
        game=transcript.game,
        id=transcript.id,
        title=kinds.title(transcript.setup),
        started=transcript.started,
        finished=now(),
        mode=mode,
        practice=transcript.practice,
        seats=seats,
        opponents={},
        periods=game.period(transcript.state),
        ending="victory",
        winners=game.winners(transcript.state),
        handicap=transcript.handicap,
        daily=transcript.daily,
        own_scenario=transcript.own_scenario,
        advised=any(each in transcript.advised for each in seats),
    )
    record = kinds.detailed(transcript, bare)
    rivals = (rival for rival in (*record.sides, *record.armies) if rival not in seats)
    opponents = {rival: opponent_of(transcript.game, transcript.players[rival]) for rival in rivals}
    return evolve(record, opponents=freeze(opponents))


def opponent_of(game: str, player: Player) -> str:
    """A level, "human" or "bot"."""
    if player.is_human:
        return "human"
    return player.level if player.level in describe(game).levels else "bot"
