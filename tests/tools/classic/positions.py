"""Sets up a position on a small board of the tests' own, with scripted dice."""

from attrs import evolve, frozen

from conflict_tui.classic.rules.bitboards import bitboards_of
from conflict_tui.classic.rules.board import Board, square_name, square_named
from conflict_tui.classic.rules.decisions import Play, Step
from conflict_tui.classic.rules.game import Classic
from conflict_tui.classic.rules.state import (
    KINDS,
    Army,
    Deployment,
    Force,
    Kind,
    Scene,
    Setup,
    State,
)
from conflict_tui.classic.rules.turn_builder import TurnBuilder
from conflict_tui.classic.rules.validation import scene_problems
from conflict_tui.core.dice import Dice, Roller

#        abcdefghijkl
ROWS = (
    "11........22",  # 1
    "11........22",
    "~~~......~~~",
    "~~~......~~~",
    "*~*~~==~~*~*",  # 5
    "~~~~~==~~~~~",
    "~~~~~==~~~~~",
    "*~*~~==~~*~*",
    "~~~......~~~",
    "~~~......~~~",  # 10
    "44........33",
    "44........33",
)
_HOMES = {2: str.maketrans("234", "H2H"), 3: str.maketrans("4", "H"), 4: {}}
LETTERS = {"L": Kind.LAND, "P": Kind.PLANE, "S": Kind.SHIP}


def board_for(players):
    return Board("Test", tuple(row.translate(_HOMES[players]) for row in ROWS))


def at(name):
    return square_named(name, board_for(4))


def force(letters):
    return Force(*(letters.count(letter) for letter in LETTERS))


def army(seat, text):
    """As in "Lc1 Sa3 home:LLP reserve:S prisoners:L"."""
    words = text.split()
    stores = {name: force(letters) for name, _, letters in (w.partition(":") for w in words) if _}
    field = (
        tuple(sorted(at(word[1:]) for word in words if word[0] == letter)) for letter in LETTERS
    )
    return Army(seat, Deployment(*field), **stores)


@frozen
class LoadedDice(Dice):
    """Unlike a seed, the faces to come can be read off."""

    faces: tuple = ()

    def roller(self):
        return LoadedRoller(self.faces)


class LoadedRoller:
    def __init__(self, faces):
        self.faces = list(faces)

    def below(self, limit, purpose):
        return self.faces.pop(0) - 1

    def dice(self):
        return dice(*self.faces)


def dice(*faces):
    return LoadedDice(0, faces=faces)


class Table:
    """Red is to play `throw`. The faces in `then` fall next, and 1 and 2 ever after."""

    def __init__(self, throw, *armies, then=(), **options):
        self.setup = Setup(board_for(len(armies)), **options)
        self.game = Classic(self.setup)
        seated = [army(seat, text) for seat, text in zip(self.setup.seats, armies, strict=True)]
        counted = sum((each.force + each.prisoners for each in seated), Force())
        full = {Kind.LAND: 10, Kind.PLANE: 1, Kind.SHIP: 5}
        missing = Force(*(full[kind] * len(seated) - counted[kind] for kind in KINDS))
        seated = (*seated[:-1], evolve(seated[-1], lost=missing))
        doubles = int(throw[0] == throw[1])
        scene = Scene(seated, "red", "red", throw=throw, doubles=doubles, before=seated * doubles)
        self.state = State(scene, dice(*then, *(1, 2) * 400))
        self.events = ()

    @property
    def scene(self):
        return self.state.scene

    @property
    def builder(self):
        return TurnBuilder.of(self.setup, self.scene)

    def set(self, **changes):
        self.state = evolve(self.state, scene=evolve(self.scene, **changes))
        return self

    def view(self):
        return self.game.view(self.state, self.scene.turn)

    def square(self, name):
        """A square's name, or a seat's for its home."""
        return bitboards_of(self.setup.board).home_square.get(name, at(name))

    def step(self, text):
        """As in "L c1 e3 2", or "S red a4 2" from home."""
        letter, origin, target, count = text.split()
        return Step(LETTERS[letter], self.square(origin), self.square(target), int(count))

    def reach(self, letter, origin, count):
        builder = self.builder
        wanted = (LETTERS[letter], self.square(origin))
        piece = next(piece for piece in builder.pieces() if piece[1:] == wanted)
        homes = builder.position.bitboards.home_at
        targets = (step.target for step in builder.moves(piece, count))
        return {homes.get(target) or square_name(target) for target in targets}

    def play(self, *steps, reenter=None):
        return self.decide(self.scene.turn, Play(tuple(map(self.step, steps)), reenter))

    def decide(self, seat, decision):
        self.state, self.events = self.game.apply(self.state, seat, decision)
        assert scene_problems(self.setup, self.scene) == []
        return self

    def let(self, agent):
        return self.decide(self.scene.turn, agent.decide(self.view(), Roller(0)))

    def happened(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def __getitem__(self, seat):
        return self.scene.army(seat)
