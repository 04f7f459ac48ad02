"""The events that the player has been shown so far, and the scene that they lead to."""

from typing import Any

from attrs import evolve, frozen

from conflict_tui.classic.rules import events as ev
from conflict_tui.classic.rules.apply_event import apply_event
from conflict_tui.classic.rules.bitboards import Bitboards, bitboards_of
from conflict_tui.classic.rules.decisions import Decision
from conflict_tui.classic.rules.state import Scene, Setup, View
from conflict_tui.match.client import Snapshot

ClassicSnapshot = Snapshot[View, ev.Event]
SeatDecision = tuple[str, Decision]
"""A seat and its decision."""


@frozen
class ShownEvents:
    setup: Setup
    scene: Scene
    events: tuple[ev.Event, ...] = ()

    @classmethod
    def as_read(cls, snapshot: Snapshot[View, Any]) -> "ShownEvents":
        """Up to the first event that this seat has not seen."""
        opening, events = snapshot.opening, snapshot.events
        shown = cls(opening.setup, opening.scene, events[: snapshot.opening_at])
        for event in events[snapshot.opening_at : snapshot.cursor]:
            shown = shown.then(event)
        return shown

    @property
    def bitboards(self) -> Bitboards:
        return bitboards_of(self.setup.board)

    def then(self, event: ev.Event) -> "ShownEvents":
        scene = apply_event(self.bitboards, self.scene, event)
        return evolve(self, scene=scene, events=(*self.events, event))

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
