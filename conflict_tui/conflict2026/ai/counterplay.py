"""What it is worth to take the enemy's stock, to foil its package, and to guard one's own."""

from functools import cached_property
from typing import NamedTuple

from conflict_tui.conflict2026.ai.appraisal import Appraisal
from conflict_tui.conflict2026.ai.race import PathProspect
from conflict_tui.conflict2026.ai.scenario_model import Option
from conflict_tui.conflict2026.rules.preemption import Launch, launches
from conflict_tui.conflict2026.rules.scenario import ENEMY

_NOT_FIRST = 0.2
"""How often an enemy leaves its package until after its first order."""
_FINAL_BLOW = 3.0
"""How much more a week's delay matters to a package that could end the game."""


class Threat(NamedTuple):
    """A package that is ready this week."""

    launch: Launch
    option: Option
    delay: float
    """What it would cost its side, in points of progress, to have it put off."""
    final: bool
    """Whether it could end the game."""


class Counterplay:
    def __init__(self, appraisal: Appraisal, *, staffed: bool = True) -> None:
        self.appraisal, self._staffed = appraisal, staffed
        self.theirs = self._ready(appraisal.enemy, appraisal.threat)
        self.own = self._ready(appraisal.side, appraisal.goal)

    def _ready(self, side: str, prospect: PathProspect | None) -> Threat | None:
        appraisal = self.appraisal
        if prospect is None or not prospect.burst:
            return None
        uses = {use.option.order: use for use in prospect.attacks}
        for launch in launches(appraisal.scenario, appraisal.board, side, staffed=self._staffed):
            if launch.this_week and (use := uses.get(launch.order)):
                final = prospect.gap <= 1.5 * prospect.burst
                delay = use.chance * use.progress * appraisal.style.preemption
                return Threat(launch, use.option, delay * (_FINAL_BLOW if final else 1.0), final)
        return None

    def stops(self, option: Option, threat: Threat | None) -> bool:
        """Whether one success takes more than the package's margin."""
        if threat is None or not option.takes:
            return False
        margins = threat.launch.margins
        return any(
            n > margins.get(what, n) for what, n in option.takes_on(self.appraisal.board).items()
        )

    def of_foiling(self, option: Option, tried: bool) -> float:
        """Of a success. Only the initiative's first order is sure to come in time."""
        if self.theirs is None or not self.stops(option, self.theirs):
            return 0.0
        first = self.appraisal.board.initiative == self.appraisal.side and not tried
        return (
            self.theirs.delay * self.appraisal.danger * (1.0 if first else _NOT_FIRST / (1 + tried))
        )

    def best_foil(self, threat: Threat | None) -> float:
        """The chance of the likeliest order that the other side could afford against a package."""
        if threat is None:
            return 0.0
        race, side = self.appraisal.race, ENEMY[threat.launch.side]
        stock = self.appraisal.board.nations[side].stock
        chances = [
            race.chance(side, option)
            for option in race.model.takers[side]
            if self.stops(option, threat)
            and all(stock[resource] >= n for resource, n in option.cost)
            and race.within_reach(side, option)
        ]
        return max(chances, default=0.0)

    @cached_property
    def exposure(self) -> float:
        """The chance that its own package is foiled if the enemy aims at it and goes first."""
        return self.best_foil(self.own)

    def risk_to(self, option: Option) -> float:
        """The chance that it expects its package to be foiled, so that it may wait for a margin."""
        appraisal = self.appraisal
        if self.own is None or option is not self.own.option or self.own.final:
            return 0.0
        first = appraisal.board.initiative == appraisal.side
        return 0.0 if first else self.exposure * appraisal.style.wariness

    def of_going_first(self) -> float:
        """What the initiative adds: its own package is safe, and the enemy's is not."""
        guard = self.exposure * self.own.delay if self.own else 0.0
        strike = self.best_foil(self.theirs) * self.theirs.delay if self.theirs else 0.0
        return guard * min(1.0, self.appraisal.style.caution) + strike * self.appraisal.danger
