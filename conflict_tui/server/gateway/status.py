"""`ssh HOST status`: the matches that wait for a player, straight from the server's memory."""

import json

from conflict_tui.core.wording import listed
from conflict_tui.games import describe
from conflict_tui.server.wire.summaries import LobbyEntry, OwnLobby
from conflict_tui.server.wire.times import closely
from conflict_tui.server.wire.variants import title_of

_CALLS = {"move": "Your move against", "claim": "Time to claim against", "answer": "An offer from"}


def status_text(own: OwnLobby, *, as_json: bool) -> str:
    """A line for each, the shortest clock first. With none it is empty, which suits cron."""
    due = (entry for entry in own.entries if entry.needs_attention)
    entries = sorted(due, key=lambda entry: (not entry.your_move, _seconds_left(entry)))
    if as_json:
        return json.dumps({"name": own.name, "matches": list(map(_facts, entries))})
    return "\n".join(map(_line, entries))


def _waits_for(entry: LobbyEntry) -> str:
    return "answer" if entry.invited else "claim" if entry.claimable else "move"


def _seconds_left(entry: LobbyEntry) -> int:
    return next(int(held.seconds_left) for held in entry.seats if held.seat == entry.seat)


def _opponents(entry: LobbyEntry) -> dict[str, int]:
    return {s.name: int(s.seconds_left) for s in entry.seats if s.name and s.seat != entry.seat}


def _facts(entry: LobbyEntry) -> dict[str, object]:
    return {
        "id": entry.id,
        "game": entry.game,
        "title": title_of(entry.game, entry.variant),
        "waits_for": _waits_for(entry),
        "period": entry.standing.period,
        "pace": entry.terms.pace,
        "rated": entry.terms.rated,
        "seconds_left": _seconds_left(entry),
        "opponents": _opponents(entry),
    }


def _line(entry: LobbyEntry) -> str:
    opponents = _opponents(entry)
    line = f"{_CALLS[_waits_for(entry)]} {listed(opponents)}: {title_of(entry.game, entry.variant)}"
    if not entry.started:
        return f"{line}."
    clocks = {"you": _seconds_left(entry), **opponents}
    left = ", ".join(f"{name} {closely(seconds)}" for name, seconds in clocks.items())
    return f"{line}, {describe(entry.game).period} {entry.standing.period}. Time left: {left}."
