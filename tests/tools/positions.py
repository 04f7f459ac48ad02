"""Sets up positions of Conflict 2026 and scripts their dice."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from attrs import evolve, frozen

from conflict_tui.conflict2026.rules.decisions import Order, Plan, SidePlans
from conflict_tui.conflict2026.rules.events import ActionResolved
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.state import Aftermath, Phase, State
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES, WORLD
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.core.dice import Dice, Roller
from conflict_tui.core.frozen import freeze

HIT, MISS = 0, 99
LIGHT, MODERATE, SEVERE, STRATEGIC = range(4)
# Unless a test says otherwise, actions succeed in full, and nothing else stirs.
QUIET = {"success": HIT, "severity": STRATEGIC, "activation": MISS, "crisis": MISS}


@cache
def stock():
    return load_scenario()


@cache
def _keeping_surplus():
    """Both sides of a position are rich, and would otherwise bank most of it when a week begins."""
    traits = {key: trait for key, trait in stock().traits.items() if key != "surplus"}
    return evolve(stock(), traits=freeze(traits))


@cache
def first_edition():
    """Its figures never change."""
    return load_scenario(Path("first-edition"))


def altered(value, changes):
    """A copy with fields replaced by dotted path: {"rules.max_bid": 2}."""
    for path, new in changes.items():
        value = _altered(value, path.split("."), freeze(new) if isinstance(new, dict) else new)
    return value


def _altered(value, keys, new):
    if not keys:
        return new
    key, *rest = keys
    if isinstance(value, Mapping):
        return freeze({**value, key: _altered(value.get(key), rest, new)})
    return evolve(value, **{key: _altered(getattr(value, key), rest, new)})


class ScriptedRoller(Roller):
    def __init__(self, dice):
        super().__init__(dice.seed, dice.counter)
        self.script = {k: list(v) if isinstance(v, list) else v for k, v in dice.script.items()}

    def below(self, limit, purpose=""):
        planned = self.script.get(purpose)
        if isinstance(planned, list):
            planned = planned.pop(0) if planned else QUIET.get(purpose)
        if planned is None:
            return super().below(limit, purpose)
        assert planned < limit, f"a {purpose} roll of {planned} is not below {limit}"
        return planned


@frozen
class ScriptedDice(Dice):
    """`script` gives each purpose one roll for always, a list of rolls, or None for chance."""

    script: Mapping = freeze({})

    def roller(self):
        return ScriptedRoller(self)


class Position:
    """A game at action planning in week 1, with Israel on initiative and both sides rich.

    Unless `prepared` is false, a side that orders a package is given the building for it.
    """

    def __init__(self, changes=None, tuning=None, seed=1, prepared=True, scenario=None):
        self.scenario = altered(scenario or _keeping_surplus(), tuning or {})
        self.prepared = prepared
        self.game = Conflict2026(self.scenario)
        self.seed = seed
        state, _ = self.game.start(seed)
        self.state = state
        self.events = ()
        hired = dict.fromkeys(self.scenario.specialists, 3)
        for side in SIDES:
            self.set({f"{side}.stock": dict.fromkeys(self.scenario.resources, 50)})
            self.set({f"{side}.specialists": {**self.board.nations[side].specialists, **hired}})
        self.set({"initiative": "israel", "market": (), **(changes or {})})

    @property
    def board(self):
        return self.state.board

    @property
    def israel(self):
        return self.board.nations["israel"]

    @property
    def iran(self):
        return self.board.nations["iran"]

    def set(self, changes):
        """Changes the board by dotted path; a side's id stands for its Nation."""
        paths = {
            f"board.nations.{path}" if path.split(".")[0] in SIDES else f"board.{path}": value
            for path, value in changes.items()
        }
        self.state = altered(self.state, paths)
        return self

    def at(self, phase, awaited=SIDES, aftermath=None, **script):
        dice = ScriptedDice(self.seed, 0, {**QUIET, **script})
        self.state = State(self.board, phase, awaited, dice, aftermath=aftermath or Aftermath())
        return self

    def decide(self, seat, decision):
        self.state, self.events = self.game.apply(self.state, seat, decision)
        return self.events

    def plans(self, israel=(), iran=(), **script):
        """Resolves both plans, and returns the results in their order."""
        for side, orders in (("israel", israel), ("iran", iran)) if self.prepared else ():
            self.prepare(side, *(_order(each).action for each in orders))
        self.at(Phase.PLAN, **script)
        self.decide("israel", Plan([_order(each) for each in israel]))
        self.decide("iran", Plan([_order(each) for each in iran]))
        return self.found(ActionResolved)

    def prepare(self, side, *actions):
        """Raises the buildings that any packages among these actions need."""
        for action in set(actions) & set(self.scenario.lookups.packages[side]):
            for key, level in self.scenario.actions[action].needs.buildings.items():
                built = self.board.nations[side].buildings[key]
                self.set({f"{side}.buildings.{key}": max(level, built)})
        return self

    def act(self, side, action, target=None, **script):
        """Resolves one order. One aimed at the enemy or a kind of site needs no target here."""
        if target is None and self.scenario.actions[action].target == "enemy":
            target = ENEMY[side]
        elif target is None and self.scenario.actions[action].site_kinds:
            target = self.scenario.lookups.sites[side][action][0]
        (result,) = self.plans(**{side: [(action, target)]}, **script)
        return result

    def finish(self, orders=None, activated=None, **script):
        """Plays the rest of the week, with these side actors activated and these orders."""
        orders = {actor: _order(each) for actor, each in (orders or {}).items()}
        activated = tuple(orders) if activated is None else activated
        aftermath = evolve(self.state.aftermath, activated=activated)
        self.at(Phase.SIDE_PLANS, (WORLD,), aftermath, **script)
        return self.decide(WORLD, SidePlans(orders))

    def found(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def site(self, owner, kind):
        sites = self.scenario.sites
        return next(k for k, site in sites.items() if (site.owner, site.kind) == (owner, kind))


def _order(each):
    return Order(each) if isinstance(each, str) else Order(*each)


def deltas(changes, kind, side=None):
    """The net movement of each number of one kind."""
    moved = {}
    for change in changes:
        if change.kind == kind and side in (None, change.side):
            moved[change.what] = moved.get(change.what, 0) + change.delta
    return moved
