"""The debrief after a game: progress on each path, and how much damage was due to luck."""

from collections.abc import Iterator, Mapping, Sequence
from math import sqrt
from statistics import fmean

from attrs import frozen

from conflict_tui.conflict2026.rules.consequences import consequences_of
from conflict_tui.conflict2026.rules.effects import Key, gauge_key
from conflict_tui.conflict2026.rules.events import ActionResolved, Event, GameEnded, WeekEnded
from conflict_tui.conflict2026.rules.playback import changes_in
from conflict_tui.conflict2026.rules.scenario import ENEMY, SIDES, Scenario
from conflict_tui.conflict2026.rules.setup import set_up
from conflict_tui.conflict2026.rules.victory import progress
from conflict_tui.conflict2026.text.changes import damage_done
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
    """Like `expected`, it counts no more than an index had left to lose."""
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
    attacks = [each for each in _attacks(scenario, events) if each[0].side == side]
    chances = [_chance(attack) for attack, _ in attacks]
    means = [chance * fmean(hits) for chance, (_, hits) in zip(chances, attacks, strict=True)]
    squares = [_chance(attack) * fmean(hit**2 for hit in hits) for attack, hits in attacks]
    return Luck(
        attacks=len(attacks),
        hits=sum(attack.success for attack, _ in attacks),
        expected_hits=sum(chances),
        damage=sum(damage_done(scenario, attack) for attack, _ in attacks),
        expected=sum(means),
        spread=sqrt(max(0.0, sum(squares) - sum(mean**2 for mean in means))),
    )


def _chance(attack: ActionResolved) -> float:
    return 1.0 if attack.chance is None else attack.chance / 100


def _attacks(
    scenario: Scenario, events: Sequence[Event]
) -> Iterator[tuple[ActionResolved, list[float]]]:
    """Each attack, and what a hit of each severity would have taken from what was left."""
    levels: dict[Key, int] = {}
    start = set_up(scenario)
    for side, nation in start.nations.items():
        levels |= {("indexes", side, index): level for index, level in nation.indexes.items()}
    levels |= {("strengths", "", actor): level for actor, level in start.strengths.items()}
    for event in events:
        if isinstance(event, ActionResolved) and event.expected:
            outcome = consequences_of(scenario, event.actor, event.side, event.action, event.target)
            # Escalation may have made a side actor hit harder than its table says.
            scale = event.expected / (_chance(event) * outcome.mean_damage or 1)
            by_gauge = [
                [
                    min(n * scale, levels[gauge_key(scenario, event.side, d.gauge)])
                    for n in d.amounts
                ]
                for d in outcome.damages
            ]
            yield event, [sum(amounts) for amounts in zip(*by_gauge, strict=True)] or [0.0]
        levels |= {(c.kind, c.side, c.what): c.after for c in changes_in(event)}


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
        f"{luck.expected_hits:.1f} by the odds. They did {luck.damage} damage where "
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
