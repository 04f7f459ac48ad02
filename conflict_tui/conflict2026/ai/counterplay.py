"""What it is worth to take the enemy's stock, to foil its package, and to guard one's own."""

from functools import cached_property
from typing import NamedTuple

from conflict_tui.conflict2026.ai.path_estimates import PathEstimate
from conflict_tui.conflict2026.ai.position_values import PositionValues
from conflict_tui.conflict2026.ai.scenario_model import Option
from conflict_tui.conflict2026.rules.preemption import Launch, launches
from conflict_tui.conflict2026.rules.tables import ENEMY

_NOT_FIRST = 0.2
"""How often an enemy leaves its package until after its first order."""
_DECISIVE = 3.0
"""How much more a week's delay matters to a package that could end the game."""


class ReadyPackage(NamedTuple):
    """A package that is ready this week."""

    launch: Launch
    option: Option
    delay: float
    """What it would cost its side, in points of progress, to have it put off."""
    final: bool
    """Whether it could end the game."""


class Counterplay:
    def __init__(self, position: PositionValues, *, staffed: bool = True) -> None:
        self.position, self._staffed = position, staffed
        self.theirs = self._ready(position.enemy, position.threat)
        self.own = self._ready(position.side, position.goal)

    def _ready(self, side: str, estimate: PathEstimate | None) -> ReadyPackage | None:
        position = self.position
        if estimate is None or not estimate.burst:
            return None
        uses = {use.option.order: use for use in estimate.attacks}
        for launch in launches(position.scenario, position.board, side, staffed=self._staffed):
            if launch.this_week and (use := uses.get(launch.order)):
                final = estimate.gap <= 1.5 * estimate.burst
                delay = use.chance * use.progress * position.weights.package_delay
                return ReadyPackage(
                    launch, use.option, delay * (_DECISIVE if final else 1.0), final
                )
        return None

    def stops(self, option: Option, package: ReadyPackage | None) -> bool:
        """Whether one success takes more than the package's margin."""
        if package is None or not option.takes:
            return False
        margins = package.launch.margins
        return any(
            n > margins.get(what, n) for what, n in option.takes_on(self.position.board).items()
        )

    def of_foiling(self, option: Option, tried: bool) -> float:
        """The worth of a success. Only the initiative's first order is sure to come in time."""
        if self.theirs is None or not self.stops(option, self.theirs):
            return 0.0
        first = self.position.board.initiative == self.position.side and not tried
        return (
            self.theirs.delay * self.position.danger * (1.0 if first else _NOT_FIRST / (1 + tried))
        )

    def best_foil(self, package: ReadyPackage | None) -> float:
        """The chance of the likeliest order that the other side could afford against a package."""
        if package is None:
            return 0.0
        estimates, side = self.position.estimates, ENEMY[package.launch.side]
        stock = self.position.board.nations[side].stock
        chances = [
            estimates.chance(side, option)
            for option in estimates.model.raids[side]
            if self.stops(option, package)
            and all(stock[resource] >= n for resource, n in option.cost)
            and estimates.within_reach(side, option)
        ]
        return max(chances, default=0.0)

    @cached_property
    def exposure(self) -> float:
        """The chance that its own package is foiled if the enemy aims at it and goes first."""
        return self.best_foil(self.own)

    def risk_to(self, option: Option) -> float:
        """The chance that it expects its package to be foiled, so that it may wait for a margin."""
        position = self.position
        if self.own is None or option is not self.own.option or self.own.final:
            return 0.0
        first = position.board.initiative == position.side
        return 0.0 if first else self.exposure * position.weights.foil_chance

    def of_going_first(self) -> float:
        """What the initiative adds: its own package is safe, and the enemy's is not."""
        guard = self.exposure * self.own.delay if self.own else 0.0
        strike = self.best_foil(self.theirs) * self.theirs.delay if self.theirs else 0.0
        return guard * min(1.0, self.position.weights.defence) + strike * self.position.danger
