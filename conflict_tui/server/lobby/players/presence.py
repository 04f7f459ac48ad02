"""Who is connected and what they are doing, and how often each may bother the others."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from attrs import define

from conflict_tui.core.errors import ConflictError
from conflict_tui.server.wire.limits import MINUTE, Limits
from conflict_tui.server.wire.summaries import ACTIVITIES, Activity


@define(eq=False)
class Session:
    player: str
    notify: Callable[[str], None]
    activity: Activity = "here"
    match: str = ""
    """The id of the shared match on the player's screen."""


class Presence:
    def __init__(self, limits: Limits, on_change: Callable[[], None]) -> None:
        self._limits, self._on_change = limits, on_change
        self._sessions: set[Session] = set()
        self._messages: deque[tuple[float, str]] = deque()
        """When each of the last minute's messages was sent, and by whom."""

    @contextmanager
    def connected(self, session: Session) -> Iterator[None]:
        self._sessions.add(session)
        self._on_change()
        try:
            yield
        finally:
            self._sessions.remove(session)
            self._on_change()

    def set_activity(self, session: Session, activity: Activity, match: str = "") -> None:
        session.activity, session.match = activity, match
        self._on_change()

    def activities(self) -> dict[str, Activity]:
        """By player. For one with several connections, the busiest."""
        by_rank = sorted(self._sessions, key=lambda session: ACTIVITIES.index(session.activity))
        return {session.player: session.activity for session in by_rank}

    def notify(self, player: str, text: str, unless_in: str | None = None) -> None:
        """Tells a player wherever they are, except on the screens of the match `unless_in`.

        Even with no text, their main menu is brought up to date.
        """
        for session in self._sessions:
            if session.player == player and session.match != unless_in:
                session.notify(text)

    def count_message(self, player: str) -> None:
        """Raises ConflictError if the player has sent too many."""
        now, messages = monotonic(), self._messages
        while messages and messages[0][0] <= now - MINUTE:
            messages.popleft()
        if sum(sender == player for _, sender in messages) >= self._limits.max_messages:
            raise ConflictError(
                f"Not so fast (limit: {self._limits.max_messages} messages, challenges and "
                "offers a minute). Please wait a little."
            )
        messages.append((now, player))
