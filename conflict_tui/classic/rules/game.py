"""The course of a game: the throw for first player, turns, doubles, and the ways it ends."""

from conflict_tui.classic.rules import alliances
from conflict_tui.classic.rules import events as ev
from conflict_tui.classic.rules.apply_event import apply_event
from conflict_tui.classic.rules.bitboards import bitboards_of
from conflict_tui.classic.rules.board import SEATS
from conflict_tui.classic.rules.decisions import Ally, Decision, Play, Renounce, Resign
from conflict_tui.classic.rules.position import FACES
from conflict_tui.classic.rules.state import Army, Ending, Force, Scene, Setup, State, View
from conflict_tui.classic.rules.turn_builder import TurnBuilder
from conflict_tui.core.dice import Dice, Roller
from conflict_tui.core.errors import ConflictError, IllegalDecision

STARTING_HOME = Force(land=7, plane=1, ship=4)
STARTING_RESERVE = Force(land=3, ship=1)
FATAL_DOUBLE = 3
QUIET_ROUNDS = 30
LAST_ROUND = 300


class Classic:
    id = "classic"

    def __init__(self, setup: Setup) -> None:
        if setup.partnership and len(setup.seats) != len(SEATS):
            raise ConflictError("The partnership game is for four players.")
        self.setup = setup
        self.seats = setup.seats

    def start(self, seed: int) -> tuple[State, tuple[ev.Event, ...]]:
        dice = Dice(seed).roller()
        first, throws = _throw_for_start(self.seats, dice)
        forces = (STARTING_HOME, STARTING_RESERVE)
        home, reserve = (
            (STARTING_HOME + STARTING_RESERVE, Force()) if self.setup.all_home else forces
        )
        armies = tuple(Army(seat, home=home, reserve=reserve) for seat in self.seats)
        scene = Scene(armies=armies, first=first, turn=first)
        resolution = _Resolution(self.setup, State(scene=scene, dice=dice.dice()))
        resolution.record(*throws, ev.TurnBegan(first, 1))
        resolution.throw()
        return resolution.result()

    def awaited(self, state: State) -> tuple[str, ...]:
        return () if state.scene.ending else (state.scene.turn,)

    def apply(
        self, state: State, seat: str, decision: Decision
    ) -> tuple[State, tuple[ev.Event, ...]]:
        if state.scene.ending:
            raise IllegalDecision("The game is over.")
        if seat not in state.scene.standing:
            raise IllegalDecision("You are out of the game.")
        resolution = _Resolution(self.setup, state)
        match decision:
            case Play():
                resolution.play(seat, decision)
            case Ally() | Renounce():
                resolution.record(alliances.negotiate(self.setup, state.scene, seat, decision))
            case Resign(on_time):
                resolution.resign(seat, on_time)
            case _:
                raise IllegalDecision("That is not a decision in this game.")
        return resolution.result()

    def view(self, state: State, seat: str | None) -> View:
        return View(setup=self.setup, seat=seat, scene=state.scene)

    def period(self, state: State) -> int:
        return state.scene.round

    def winners(self, state: State) -> tuple[str, ...]:
        return state.scene.winners

    def resignation(self, on_time: bool = False) -> Decision:
        return Resign(on_time)


def _two_dice(dice: Roller) -> tuple[int, int]:
    return dice.below(FACES, "die") + 1, dice.below(FACES, "die") + 1


def _throw_for_start(seats: tuple[str, ...], dice: Roller) -> tuple[str, list[ev.ThrewForStart]]:
    """The highest total goes first; those who tie for it throw again."""
    throws = []
    while len(seats) > 1:
        latest = [ev.ThrewForStart(seat, _two_dice(dice)) for seat in seats]
        highest = max(sum(throw.dice) for throw in latest)
        seats = tuple(throw.seat for throw in latest if sum(throw.dice) == highest)
        throws += latest
    return seats[0], throws


def stalemate_winners(setup: Setup, scene: Scene) -> tuple[str, ...]:
    """Most homes taken, then most pieces; otherwise nobody."""
    scores = {
        team: (
            sum(scene.army(seat).homes_taken for seat in team),
            sum(scene.army(seat).force.total for seat in team),
        )
        for team in map(setup.team, scene.standing)
    }
    best = [team for team, score in scores.items() if score == max(scores.values())]
    return best[0] if len(best) == 1 else ()


class _Resolution:
    """Applies one decision, and continues until somebody has a throw to play."""

    def __init__(self, setup: Setup, state: State) -> None:
        self._setup, self._bitboards = setup, bitboards_of(setup.board)
        self._scene, self._dice = state.scene, state.dice.roller()
        self._events: list[ev.Event] = []

    def result(self) -> tuple[State, tuple[ev.Event, ...]]:
        return State(self._scene, self._dice.dice()), tuple(self._events)

    def record(self, *events: ev.Event) -> None:
        for event in events:
            self._scene = apply_event(self._bitboards, self._scene, event)
        self._events += events

    def play(self, seat: str, play: Play) -> None:
        if seat != self._scene.turn:
            raise IllegalDecision("It is not your turn.")
        builder = TurnBuilder.of(self._setup, self._scene)
        for step in play.steps:
            builder = builder.then(step)
        if not builder.complete:
            raise IllegalDecision("Both dice must be used where that is possible.")
        if play.reenter is not None and play.reenter not in builder.reentries():
            raise IllegalDecision("This throw brings no such piece out of the reserve.")
        self._scene = builder.scene
        self._events += builder.events
        if self._decided("conquest"):
            return
        self.record(*(ev.DieLost(seat, die) for die in builder.dice))
        if play.reenter is not None:
            self.record(ev.Reentered(seat, play.reenter))
        if len(set(self._scene.throw)) == 1:
            self.throw()
        else:
            self._pass_turn()

    def resign(self, seat: str, on_time: bool) -> None:
        self.record(ev.Resigned(seat, on_time))
        if not self._decided("time" if on_time else "resignation") and seat == self._scene.turn:
            self._pass_turn()

    def throw(self) -> None:
        seat = self._scene.turn
        self.record(ev.Threw(seat, _two_dice(self._dice)))
        if self._scene.doubles == FATAL_DOUBLE:
            self.record(ev.TakenBack(seat))
            self._pass_turn()

    def _decided(self, ending: Ending) -> bool:
        """Ends the game if one side alone is left."""
        self.record(*alliances.lapses(self._setup, self._scene))
        teams = {self._setup.team(seat) for seat in self._scene.standing}
        if len(teams) == 1:
            self.record(ev.GameEnded(ending, teams.pop()))
        return self._scene.ending is not None

    def _pass_turn(self) -> None:
        scene = self._scene
        seats = [army.seat for army in scene.armies]
        lead = seats.index(scene.first)
        order = seats[lead:] + seats[:lead]
        to_come = [seat for seat in order[order.index(scene.turn) + 1 :] if seat in scene.standing]
        if to_come:
            self.record(ev.TurnBegan(to_come[0], scene.round))
        elif scene.quiet_rounds >= QUIET_ROUNDS or scene.round >= LAST_ROUND:
            self.record(ev.GameEnded("stalemate", stalemate_winners(self._setup, scene)))
            return
        else:
            opener = next(seat for seat in order if seat in scene.standing)
            self.record(ev.TurnBegan(opener, scene.round + 1))
        self.throw()
