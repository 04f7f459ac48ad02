"""What a match needs from a game's rules."""

from typing import Any, Protocol, TypeVar

from conflict_tui.core.dice import Roller

StateT = TypeVar("StateT")
DecisionT = TypeVar("DecisionT")
EventT_co = TypeVar("EventT_co", covariant=True)
ViewT_co = TypeVar("ViewT_co", covariant=True)
ViewT_contra = TypeVar("ViewT_contra", contravariant=True)
DecisionT_co = TypeVar("DecisionT_co", covariant=True)


class Game(Protocol[StateT, DecisionT, EventT_co, ViewT_co]):
    """A game's rules, bound to one scenario or board. Every method is pure.

    Events are public: a game emits one only when everybody may know of it.
    """

    @property
    def id(self) -> str:
        """Names the game in saves and in the Service Record."""

    @property
    def setup(self) -> object:
        """The frozen scenario or board, from which this object can be built again."""

    @property
    def seats(self) -> tuple[str, ...]: ...

    def start(self, seed: int) -> tuple[StateT, tuple[EventT_co, ...]]: ...

    def awaited(self, state: StateT) -> tuple[str, ...]:
        """The seats that owe a decision. None does once the game is over."""

    def apply(
        self, state: StateT, seat: str, decision: DecisionT
    ) -> tuple[StateT, tuple[EventT_co, ...]]:
        """The next state and what happened. Raises IllegalDecision."""

    def view(self, state: StateT, seat: str | None) -> ViewT_co:
        """What a seat may know. None is a spectator."""

    def period(self, state: StateT) -> int:
        """The week or round, from 1."""

    def winners(self, state: StateT) -> tuple[str, ...]:
        """Empty while the game goes on, and after a ceasefire or a draw."""

    def resignation(self, on_time: bool = False) -> DecisionT:
        """The decision with which any seat may give up or lose on time, in turn or out of it."""


class Agent(Protocol[ViewT_contra, DecisionT_co]):
    """Plays a seat. The same view and dice give the same decision."""

    def decide(self, view: ViewT_contra, dice: Roller) -> DecisionT_co: ...


AnyGame = Game[Any, Any, Any, Any]
AnyAgent = Agent[Any, Any]
