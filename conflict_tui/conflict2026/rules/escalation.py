"""The named bands of escalation, and what each one costs."""

from conflict_tui.conflict2026.rules.effects import Adjustment, all_adjustments
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Aftermath
from conflict_tui.conflict2026.rules.tables import ENEMY


def band_at(scenario: Scenario, escalation: int) -> str | None:
    """The band that this much escalation lies in. None in a scenario without bands."""
    reached = bands_entered(scenario, -1, escalation)
    return reached[-1] if reached else None


def next_band(scenario: Scenario, escalation: int) -> str | None:
    """The band above the present one, if there is one."""
    above = bands_entered(scenario, escalation, scenario.rules.max_escalation)
    return above[0] if above else None


def bands_entered(scenario: Scenario, before: int, after: int) -> tuple[str, ...]:
    """The bands that a rise from `before` to `after` enters, lowest first."""
    return tuple([key for key, band in scenario.bands.items() if before < band.starts_at <= after])


def entry_price(scenario: Scenario, side: str, band: str) -> list[Adjustment]:
    """What a side pays, at once, when one of its orders enters the band."""
    return all_adjustments(scenario, scenario.bands[band].on_entry, side)


def crisis_share(scenario: Scenario, escalation: int) -> int:
    """The percent of its listed losses that a crisis does at this escalation."""
    band = band_at(scenario, escalation)
    return scenario.bands[band].crisis_share if band else 100


def side_actor_share(
    scenario: Scenario, escalation: int, aftermath: Aftermath, actor: str, side: str
) -> int:
    """The percent of its usual damage that a side actor does when it acts for `side`."""
    if (key := band_at(scenario, escalation)) is None:
        return 100
    band, role, escalated = scenario.bands[key], scenario.actors[actor].role, aftermath.escalated
    if role in band.damage_to_escalator and escalated.get(ENEMY[side], 0) > escalated.get(side, 0):
        return band.damage_to_escalator[role]
    return band.damage.get(role, 100)
