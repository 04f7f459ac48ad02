"""The loop that plays a game at one terminal: show what happened, then ask for a decision."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from conflict_tui.classic.new_game_options import play_again
from conflict_tui.classic.play.shown_events import ClassicSnapshot, SeatDecision, ShownEvents
from conflict_tui.classic.play.turn_editor import TurnEditor
from conflict_tui.classic.rules.decisions import Play
from conflict_tui.classic.rules.events import Event
from conflict_tui.classic.rules.turn_builder import TurnBuilder
from conflict_tui.core.errors import IllegalDecision
from conflict_tui.match.client import AnyClient
from conflict_tui.match.live_match import LocalClient
from conflict_tui.match.match import Match


class TurnLoop(ABC):
    """The screens and plain mode each supply `show` and `ask`."""

    def __init__(self, clients: Sequence[AnyClient]) -> None:
        self._clients = {client.snapshot.seat: client for client in clients}
        self.seats = [seat for seat in self._clients if seat]
        """The seats played at this terminal; none for a spectator."""
        # People who share a terminal have all seen what any of them has.
        self.client = max(clients, key=lambda client: client.snapshot.cursor)
        self.shown = ShownEvents.as_read(self.client.snapshot)
        self.finished = False
        self.can_play_again = isinstance(self.client, LocalClient)
        """False in a shared match, where a rematch needs the other players to agree."""
        self.next_match: Match | None = None
        """The new game, if the player has asked to play again."""
        self._marked_read, self._notice = len(self.shown.events), ""

    @abstractmethod
    async def show(self, event: Event, after: ShownEvents) -> None:
        """Presents one event. `self.shown` is still the game before it."""

    @abstractmethod
    async def ask(self, snapshot: ClassicSnapshot, refusal: str) -> SeatDecision | None:
        """Called on a person's turn, here or elsewhere, and when the game is over.

        Returns a decision, or None to look at the match again. Set `finished` to end the loop.
        `refusal` says why the previous decision was illegal, if it was.
        """

    async def run(self) -> None:
        refusal = ""
        while not self.finished:
            snapshot: ClassicSnapshot = self.client.snapshot
            if unseen := snapshot.events[len(self.shown.events) :]:
                for event in unseen:
                    after = self.shown.then(event)
                    await self.show(event, after)
                    self.shown = after
            elif not all(snapshot.players[seat].is_human for seat in snapshot.awaited):
                await self.client.changed(snapshot)
            elif self._marked_read < len(snapshot.events):
                # This writes a save, so it waits until the AIs have stopped moving.
                self._marked_read = len(snapshot.events)
                # The last event stays unread for as long as the ending is on show.
                await self._read_to(self._marked_read - (not snapshot.awaited))
            else:
                refusal = await self._submit(await self.ask(snapshot, refusal))
        await self._read_to(self._marked_read)

    async def _read_to(self, cursor: int) -> None:
        for client in self._clients.values():
            await client.read_to(cursor)

    def changed_notice(self, snapshot: ClassicSnapshot) -> str | None:
        """The match's notice, unless it has been told. It is empty once the trouble is over."""
        told, self._notice = self._notice, snapshot.notice
        return None if told == snapshot.notice else snapshot.notice

    def new_editor(self, cursor: int | None = None) -> TurnEditor:
        """An editor for the throw of the seat whose turn it is, with any unconfirmed steps."""
        client = self._clients[self.shown.scene.turn]
        builder = TurnBuilder.of(self.shown.setup, self.shown.scene)
        editor = TurnEditor(builder, client, cursor)
        if isinstance(unconfirmed := client.snapshot.draft, Play):
            editor.redo(unconfirmed)
            if editor.builder.steps:
                editor.remark = "Your unconfirmed move is as you left it; u takes a step back."
        return editor

    async def play_again(self) -> None:
        self.next_match, self.finished = play_again(await self.client.transcript()), True

    async def _submit(self, answer: SeatDecision | None) -> str:
        """Returns the reason if the decision is refused."""
        if answer is not None:
            seat, decision = answer
            try:
                await self._clients[seat].decide(decision)
            except IllegalDecision as refusal:
                return str(refusal)
        return ""
