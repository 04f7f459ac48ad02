"""A throw being played, step by step. The rules, the AIs and the screens all use this."""

from collections.abc import Iterator

from attrs import frozen

from conflict_tui.classic.rules import events as ev
from conflict_tui.classic.rules.apply_event import apply_event
from conflict_tui.classic.rules.bitboards import bitboards_of, route, walks
from conflict_tui.classic.rules.board import square_name
from conflict_tui.classic.rules.decisions import Step
from conflict_tui.classic.rules.position import Piece, Position
from conflict_tui.classic.rules.state import KINDS, Kind, Scene, Setup
from conflict_tui.core.errors import IllegalDecision

REENTRY_TOTAL = 6


@frozen(eq=False)
class TurnBuilder:
    position: Position
    dice: tuple[int, ...]
    """The dice that have not been used yet."""
    steps: tuple[Step, ...] = ()
    events: tuple[ev.Event, ...] = ()
    previous: "TurnBuilder | None" = None

    @classmethod
    def of(cls, setup: Setup, scene: Scene) -> "TurnBuilder":
        return cls(Position(setup, bitboards_of(setup.board), scene), scene.throw)

    @property
    def scene(self) -> Scene:
        return self.position.scene

    @property
    def opening(self) -> "TurnBuilder":
        return self if self.previous is None else self.previous.opening

    def own_pieces(self) -> list[Piece]:
        """The mover's pieces that may still move. Each kind at home is listed once."""
        scene, seat = self.scene, self.scene.turn
        army, home = scene.army(seat), self.position.bitboards.home_square[seat]
        moved = self.steps[0].target if self.steps else None
        pieces = [
            Piece(seat, kind, home) for kind in KINDS if army.home[kind] > scene.resting[kind]
        ]
        pieces += [
            Piece(seat, kind, at) for kind in KINDS for at in army.field[kind] if at != moved
        ]
        return pieces

    def pieces(self) -> list[Piece]:
        """The mover's pieces and the enemy ships at sea, which a die may send onto a mine."""
        return self.own_pieces() + [
            Piece(enemy, Kind.SHIP, square)
            for enemy in self.position.enemies(self.scene.turn)
            for square in self.scene.army(enemy).field.ship
        ]

    def counts(self, piece: Piece) -> list[int]:
        """How far it may be moved: by either die, or by both if it is the mover's last."""
        counts = sorted(set(self.dice))
        if len(self.dice) == 2 and self._is_last(piece):
            counts.append(sum(self.dice))
        return counts

    def landings(self, piece: Piece) -> int:
        position = self.position
        if piece.seat != self.scene.turn:
            return position.open_mines()
        landings = position.landings(piece.seat, piece.kind)
        if piece.kind is Kind.SHIP and not self._is_last(piece):
            landings |= position.open_mines()
        return landings

    def path(self, step: Step) -> tuple[int, ...] | None:
        """A route of the right length, whether or not the piece may land at the end of it."""
        space = self.position.bitboards.space
        free = self.position.free(step.kind)
        crossed = route(space(step.origin), space(step.target), step.count, free)
        return None if crossed is None else (step.origin, *crossed, step.target)

    def moves(self, piece: Piece, count: int, within: int = -1) -> Iterator[Step]:
        """Every legal step of this piece by this count, or those that end `within` a set."""
        position = self.position
        start = position.bitboards.space(piece.square)
        likely = walks(start, position.free(piece.kind) & ~start, count)[-1]
        for target in position.spaces(likely & self.landings(piece) & within):
            step = Step(piece.kind, piece.square, target, count)
            if self.path(step) is not None:
                yield step

    def compulsory_moves(self) -> Iterator[Step]:
        """The steps that keep a die from being lost. Nobody is made to use a mine."""
        for piece in self.own_pieces():
            for count in self.counts(piece):
                yield from self.moves(piece, count, ~self.position.bitboards.mines)

    @property
    def complete(self) -> bool:
        """Both dice must be used where that is possible."""
        if not self.dice:
            return True
        if any(self.compulsory_moves()):
            return False
        return self.previous is None or self.previous.full_play() is None

    def full_play(self) -> "TurnBuilder | None":
        """Some way to move two pieces, if there is one."""
        if len(self.own_pieces()) == 1 and self._is_last(self.own_pieces()[0]):
            return None
        for first in self.compulsory_moves():
            half = self.then(first)
            for second in half.compulsory_moves():
                return half.then(second)
        return None

    def reentries(self) -> tuple[Kind, ...]:
        """The kinds of which this throw may bring one out of the reserve."""
        scene = self.opening.scene
        army = scene.army(scene.turn)
        thrown = sum(scene.throw) == REENTRY_TOTAL or scene.throw == (6, 6)
        return tuple(kind for kind in KINDS if thrown and army.home.total and army.reserve[kind])

    def then(self, step: Step) -> "TurnBuilder":
        """The turn after one more step. Raises IllegalDecision."""
        piece = self._mover(step)
        named = 0 <= step.target < self.landings(piece).bit_length()
        if not named or step.target not in self.position.spaces(
            self.landings(piece) & self.position.bitboards.space(step.target)
        ):
            raise IllegalDecision("That piece cannot end its move there.")
        path = self.path(step)
        if path is None:
            raise IllegalDecision(
                f"No way of exactly {step.count} leads to {square_name(step.target)}."
            )
        return self.along(piece, step, path)

    def along(self, piece: Piece, step: Step, path: tuple[int, ...]) -> "TurnBuilder":
        """Like `then` but without the checks, for a search that has already made them."""
        position, scene = self.position, self.scene
        events = self._consequences(piece, path)
        for event in events:
            scene = apply_event(position.bitboards, scene, event)
        victim = _victim(events)
        if victim and not scene.army(victim).out and not scene.army(victim).in_play.total:
            events.append(ev.Conquered(scene.turn, victim, stormed=False))
            scene = apply_event(position.bitboards, scene, events[-1])
        dice = list(self.dice)
        after = Position(position.setup, position.bitboards, scene)
        if step.count in dice and after.enemies(scene.turn):
            dice.remove(step.count)
        else:
            dice.clear()
        steps = (*self.steps, step)
        return TurnBuilder(after, tuple(dice), steps, (*self.events, *events), self)

    def _is_last(self, piece: Piece) -> bool:
        scene = self.scene
        return piece.seat == scene.turn and scene.army(scene.turn).in_play.total == 1

    def _mover(self, step: Step) -> Piece:
        for piece in self.pieces():
            if piece.square == step.origin and piece.kind is step.kind:
                if step.count not in self.counts(piece):
                    raise IllegalDecision(f"No die is left that shows {step.count}.")
                return piece
        raise IllegalDecision("There is no such piece to move. Each die moves a different one.")

    def _consequences(self, piece: Piece, path: tuple[int, ...]) -> list[ev.Event]:
        bitboards, scene = self.position.bitboards, self.scene
        seat, target = scene.turn, path[-1]
        events: list[ev.Event]
        if piece.kind is Kind.SHIP and bitboards.mines >> target & 1:
            events = [ev.Mined(seat, piece.seat, path)]
        elif target in bitboards.home_at:
            stormed = ev.Conquered(seat, bitboards.home_at[target], stormed=True)
            events = [ev.Moved(seat, piece.kind, path), stormed]
        elif taken := self.position.at(target):
            events = [ev.Moved(seat, piece.kind, path, taken.seat, taken.kind)]
            if target in bitboards.own_mines[taken.seat]:
                events.append(ev.Blast(seat, taken.seat, target))
        else:
            return [ev.Moved(seat, piece.kind, path)]
        victim = _victim(events)
        if scene.allied(seat, victim):
            events.insert(0, ev.PactChanged(seat, victim, "broken"))
        return events


def _victim(events: list[ev.Event]) -> str:
    """Who was harmed by a step, if anybody."""
    last = events[-1]
    if isinstance(last, ev.Mined):
        return last.owner
    return last.victim if isinstance(last, ev.Moved | ev.Blast | ev.Conquered) else ""
