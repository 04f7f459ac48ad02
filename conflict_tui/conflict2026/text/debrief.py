"""How a game ended, and each path's progress on the way there."""

from collections.abc import Mapping, Sequence

from attrs import frozen

from conflict_tui.conflict2026.rules.events import Event, GameEnded, WeekEnded
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.victory import progress
from conflict_tui.conflict2026.text.event_log import describe_outcome
from conflict_tui.conflict2026.text.wording import counted


@frozen
class Debrief:
    """The series have one value for each victory check."""

    tracks: Mapping[str, tuple[float, ...]]
    """Each path's progress, from 0 to 1."""
    escalation: tuple[int, ...]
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
        ending=next((event for event in events if isinstance(event, GameEnded)), None),
    )


def result_line(scenario: Scenario, events: Sequence[Event]) -> str:
    report = debrief(scenario, events)
    if ending := report.ending:
        return f"{describe_outcome(scenario, ending)} in week {ending.week}."
    if not report.weeks:
        return "Still in progress, in its first week."
    return f"Still in progress, after {counted(report.weeks, 'week')}."
