"""The debrief after a game: progress on each path, and how much damage was due to luck."""

from collections.abc import Mapping, Sequence
from math import sqrt

from attrs import frozen

from conflict_tui.conflict2026.rules.events import ActionResolved, Event, GameEnded, WeekEnded
from conflict_tui.conflict2026.rules.scenario import ENEMY, SIDES, Scenario
from conflict_tui.conflict2026.rules.victory import progress
from conflict_tui.conflict2026.text.event_log import describe_outcome
from conflict_tui.conflict2026.text.wording import counted, possessive, signed

_UNUSUAL = 1.0
"""In standard deviations: about one game in three has dice further than this from the odds."""
_EXTREME = 2.0
_MUCH_THE_SAME = 0.8


@frozen
class Luck:
    """One side's attacks, with its allies'. The odds are the player's doing; the rest is dice."""

    attacks: int
    hits: int
    expected_hits: float
    damage: int
    expected: float
    spread: float
    """The standard deviation of `damage`."""

    @property
    def surplus(self) -> int:
        return self.damage - round(self.expected)

    @property
    def rating(self) -> str:
        deviations = (self.damage - self.expected) / self.spread if self.spread else 0.0
        if abs(deviations) < _UNUSUAL:
            return "ordinary dice"
        word = "lucky" if deviations > 0 else "unlucky"
        return f"very {word}" if abs(deviations) >= _EXTREME else word


@frozen
class Debrief:
    """The series have one value for each victory check."""

    tracks: Mapping[str, tuple[float, ...]]
    """Each path's progress, from 0 to 1."""
    escalation: tuple[int, ...]
    luck: Mapping[str, Luck]
    ending: GameEnded | None

    @property
    def weeks(self) -> int:
        return len(self.escalation)


def debrief(scenario: Scenario, events: Sequence[Event]) -> Debrief:
    checks = [event for event in events if isinstance(event, WeekEnded)]
    tracks = {
        id_: tuple(progress(scenario, path, check.tracks[id_].values) for check in checks)
        for id_, path in scenario.paths.items()
    }
    return Debrief(
        tracks,
        escalation=tuple(check.escalation for check in checks),
        luck={side: _luck(scenario, events, side) for side in SIDES},
        ending=next((event for event in events if isinstance(event, GameEnded)), None),
    )


def _luck(scenario: Scenario, events: Sequence[Event], side: str) -> Luck:
    attacks = [
        event
        for event in events
        if isinstance(event, ActionResolved) and event.side == side and event.expected
    ]
    chances = [1.0 if attack.chance is None else attack.chance / 100 for attack in attacks]
    shares = [grade.share for grade in scenario.rules.severities.values()]
    # A hit's mean square over its squared mean, which the severity bands alone decide.
    unevenness = len(shares) * sum(share**2 for share in shares) / max(1, sum(shares)) ** 2
    variance = sum(
        attack.expected**2 * (unevenness / chance - 1)
        for attack, chance in zip(attacks, chances, strict=True)
        if chance
    )
    return Luck(
        attacks=len(attacks),
        hits=sum(attack.success for attack in attacks),
        expected_hits=sum(chances),
        damage=sum(attack.damage for attack in attacks),
        expected=sum(attack.expected for attack in attacks),
        spread=sqrt(max(0.0, variance)),
    )


def result_line(scenario: Scenario, report: Debrief) -> str:
    if ending := report.ending:
        return f"{describe_outcome(scenario, ending.winner, ending.path)} in week {ending.week}."
    if not report.weeks:
        return "Still in progress, in its first week."
    return f"Still in progress, after {counted(report.weeks, 'week')}."


def luck_line(scenario: Scenario, report: Debrief, side: str) -> str:
    luck, name = report.luck[side], scenario.name_of(side)
    if not luck.attacks:
        return f"{name} and its allies made no attack."
    return (
        f"{name} and its allies landed {luck.hits} of {counted(luck.attacks, 'attack')}, against "
        f"{luck.expected_hits:.1f} by the odds. They rolled {luck.damage} damage where "
        f"{round(luck.expected)} was expected: {signed(luck.surplus)}, {luck.rating}."
    )


def verdict(scenario: Scenario, report: Debrief) -> str:
    """Splits the difference in damage into what was planned and what was rolled."""
    ahead = max(SIDES, key=lambda side: report.luck[side].expected)
    own, other = report.luck[ahead], report.luck[ENEMY[ahead]]
    play, dice = round(own.expected) - round(other.expected), own.surplus - other.surplus
    if not own.attacks:
        return "No damage has been rolled."
    name, favoured = scenario.name_of(ahead), scenario.name_of(ahead if dice > 0 else ENEMY[ahead])
    plans = (
        f"{possessive(name)} plans were worth {play} more damage"
        if play
        else "The plans were worth the same damage"
    )
    if not dice:
        return f"{plans}, and the dice favoured neither side."
    if min(abs(dice), play) >= _MUCH_THE_SAME * max(abs(dice), play):
        weight = "Luck and play weighed about the same."
    else:
        weight = "Luck outweighed play." if abs(dice) > play else "Play outweighed luck."
    return f"{plans}; the dice were worth {abs(dice)} to {favoured}. {weight}"
