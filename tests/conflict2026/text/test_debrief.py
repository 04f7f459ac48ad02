import pytest

from conflict_tui.conflict2026.rules.events import (
    WeekEnded,
)
from conflict_tui.conflict2026.rules.setup import set_up
from conflict_tui.conflict2026.rules.state import Track
from conflict_tui.conflict2026.rules.tables import Effect
from conflict_tui.conflict2026.text.changes import damage_done
from conflict_tui.conflict2026.text.debrief import debrief, result_line
from conflict_tui.conflict2026.text.wording import percent
from tests.tools.positions import STRATEGIC, Position, stock


def path_on(index):
    paths = stock().paths.items()
    return next(id_ for id_, path in paths if [c.what for c in path.conditions] == [index])


def check(week, escalation=20, streak=0, **indexes):
    tracks = dict(set_up(stock()).tracks)
    tracks |= {path_on(index): Track((value,), streak) for index, value in indexes.items()}
    return WeekEnded(week, escalation, {}, tracks)


def test_all_eight_tracks_and_escalation_are_charted():
    checks = [check(1, 30, economy=80), check(2, 45, economy=25)]
    report = debrief(stock(), checks)
    assert len(report.tracks) == 8
    assert report.tracks[path_on("economy")] == pytest.approx((0.2, 0.75))
    assert report.escalation == (30, 45)
    assert result_line(stock(), checks) == "Still in progress, after 2 weeks."


def test_a_46_point_blow_on_an_index_at_17_counts_17():
    position = Position(tuning={
        "sides.iran.indexes.nuclear": 17,
        "actions.nuclear_removal.on_success": (Effect("damage", "nuclear", 46),),
    })  # fmt: skip
    blow, scenario = (
        position.act("israel", "nuclear_removal", "natanz_enrichment_complex", severity=STRATEGIC),
        position.scenario,
    )
    assert (blow.damage, damage_done(scenario, blow)) == (46, 17)


def test_progress_rounds_down_but_not_below_an_exact_figure():
    assert [percent(share) for share in (1 / 6, 0.999, 0.29, 1.0)] == [16, 99, 29, 100]
