"""What each side could do this week, worked out once for a step."""

from collections.abc import Mapping

from attrs import frozen

from conflict_tui.conflict2026.rules.preemption import Foil, Launch, Taking
from conflict_tui.core.frozen import EMPTY


@frozen(eq=False)
class Threat:
    """A package that a side has prepared."""

    launch: Launch
    foils: list[Foil]
    """The opponent's orders that bear on it, those that stop it first."""
    pressing: bool = True
    """Whether it is worth a warning. The page of threats lists the others too."""

    def best_foils(self, most: int) -> list[Foil]:
        """Each different in its action or in what it takes, so that they offer a choice."""
        kinds: dict[tuple[str, str], Foil] = {}
        for foil in self.foils:
            if foil.enough == self.foils[0].enough:
                kinds.setdefault((foil.order.action, foil.what), foil)
        return list(kinds.values())[:most]


@frozen
class Outlook:
    """Empty once the week's plans are in."""

    could_win: Mapping[str, list[str]] = EMPTY
    """For each opponent, the paths by which it could win this week."""
    threats: tuple[Threat, ...] = ()
    takings: Mapping[str, list[Taking]] = EMPTY
    """The orders with which a side could foil, if its opponent has prepared anything."""

    def threats_by(self, side: str, *, every: bool = False) -> list[Threat]:
        return [t for t in self.threats if t.launch.side == side and (every or t.pressing)]
