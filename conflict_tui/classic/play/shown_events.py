"""The events that the player has been shown so far, and the scene that they lead to."""

from typing import Any

from attrs import evolve, frozen

from conflict_tui.classic.rules import events as ev
from conflict_tui.classic.rules.apply_event import apply_event
from conflict_tui.classic.rules.bitboards import Bitboards, bitboards_of
from conflict_tui.classic.rules.decisions import Decision
from conflict_tui.classic.rules.position import Piece
from conflict_tui.classic.rules.state import Army, Scene, Setup, View
from conflict_tui.match.client import Snapshot

ClassicSnapshot = Snapshot[View, ev.Event]
SeatDecision = tuple[str, Decision]
"""A seat and its decision."""


@frozen
class ShownEvents:
    setup: Setup
    scene: Scene
    events: tuple[ev.Event, ...] = ()
    last_armies: tuple[Army, ...] = ()
    """The armies just before the elimination that ended the game, which clears the board."""
    intruder: Piece | None = None
    """The piece that ended the game by entering a home."""

    @classmethod
    def as_read(cls, snapshot: Snapshot[View, Any]) -> "ShownEvents":
        """Up to the first event that this seat has not seen."""
        opening, events = snapshot.opening, snapshot.events
        # A spectator starts at the present, unless the game has only just begun.
        just_begun = snapshot.seat is None and snapshot.view.scene.round == 1
        cursor = 0 if just_begun else snapshot.cursor
        shown = cls(opening.setup, opening.scene, events[: snapshot.opening_at])
        for event in events[snapshot.opening_at : cursor]:
            shown = shown.then(event)
        return shown

    @property
    def bitboards(self) -> Bitboards:
        return bitboards_of(self.setup.board)

    def then(self, event: ev.Event) -> "ShownEvents":
        scene = apply_event(self.bitboards, self.scene, event)
        after = evolve(self, scene=scene, events=(*self.events, event))
        one_side_left = len({self.setup.team(seat) for seat in scene.standing}) == 1
        if not (one_side_left and isinstance(event, ev.Conquered | ev.Resigned)):
            return after
        if isinstance(event, ev.Resigned) or not event.stormed:
            return evolve(after, last_armies=self.scene.armies)
        # The rules have already sent the piece back to its own home.
        move = next(each for each in reversed(self.events) if isinstance(each, ev.Moved))
        armies = tuple(
            evolve(army, home=army.home.plus(move.kind, -1)) if army.seat == move.seat else army
            for army in self.scene.armies
        )
        intruder = Piece(move.seat, move.kind, move.path[-1])
        return evolve(after, last_armies=armies, intruder=intruder)

    @property
    def scene_to_draw(self) -> Scene:
        """The scene, but with the last position left on the board once the game is decided."""
        return evolve(self.scene, armies=self.last_armies) if self.last_armies else self.scene

    def trails(self) -> dict[int, str]:
        """The squares crossed in this turn and in the other players' latest, and by whom."""
        trails: dict[int, str] = {}
        turns, undone = 0, False
        for event in reversed(self.events):
            if isinstance(event, ev.TurnBegan):
                turns, undone = turns + 1, False
                if turns >= max(2, len(self.scene.standing)):
                    break
            elif isinstance(event, ev.TakenBack):
                undone = True
            elif isinstance(event, ev.Moved | ev.Mined) and not undone:
                trails = dict.fromkeys(event.path[:-1], event.seat) | trails
        return trails
