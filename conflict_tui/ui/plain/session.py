"""One run of plain mode: the player's lines and profile, and the playing of a match."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from conflict_tui.core.game import AnyAgent
from conflict_tui.core.wording import listed
from conflict_tui.games import describe
from conflict_tui.match.client import Snapshot
from conflict_tui.match.live_match import LiveMatch
from conflict_tui.match.match import Match
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.saves.loading import Save
from conflict_tui.ui.plain.lines import Lines
from conflict_tui.ui.plain.saves import with_room

PlainFlow = Callable[["PlainSession"], Awaitable[object]]
"""Leads the player through some prompts."""

_SAVED = "The game is saved. `conflict resume --plain` goes on from here."


class PlainSession:
    def __init__(self, lines: Lines, profile: Profile, name: str = "", brisk: bool = False) -> None:
        self.lines, self.profile, self.name = lines, profile, name
        self.brisk = brisk
        """Whether `--brisk` was given."""
        self._last_failure = ""
        """The one that the player has just been told of."""

    async def play_match(
        self, match: Match, save: Save | None = None, agents: Mapping[str, AnyAgent] | None = None
    ) -> None:
        """Until the game is over, saving as it goes, and on to any next one. Raises Leave."""
        transcript = match.transcript()
        store = await with_room(
            self.lines, self.profile, lambda: self.profile.store_for(transcript, save)
        )
        store.tell = self.lines.say_before_next_prompt
        try:
            async with LiveMatch(match, store, agents, store.checked) as live:
                clients = [live.client(seat) for seat in transcript.humans or (None,)]
                next_match = await describe(transcript.game).parts.plain(self, clients)
        finally:
            self.lines.say_news()
            self._last_failure = store.failure
            if store.failure or match.awaited:
                self.lines.say(f"\n{store.failure or _SAVED}")
        if next_match is not None:
            await self.play_match(next_match)

    def alert(self, news: str) -> None:
        """Calls a player who is looking elsewhere, unless they have set that off."""
        if self.profile.settings().alerts:
            self.lines.alert(news)

    def finish(self) -> int:
        """Tries once more to write any unsaved game, and gives the exit status."""
        self.lines.alert("")
        failure = self.profile.save_what_is_left()
        if failure != self._last_failure:
            self.lines.say(failure or "The game has been saved after all.")
        return 1 if failure else 0


def waiting_for(snapshot: Snapshot[Any, Any]) -> str:
    """The prompt while people at other terminals decide."""
    people = (seat for seat in snapshot.awaited if snapshot.players[seat].is_human)
    names = (snapshot.players[s].name + (" (away)" if s in snapshot.away else "") for s in people)
    return f"Waiting for {listed(names)}."
