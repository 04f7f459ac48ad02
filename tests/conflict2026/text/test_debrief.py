import random
from statistics import pstdev

import pytest
from conflict_tui.conflict2026.text.turning_points import turning_points

from conflict_tui.conflict2026.rules.events import (
    ActionResolved,
    Change,
    CrisisRolled,
    GameEnded,
    WeekEnded,
)
from conflict_tui.conflict2026.rules.scenario import ENEMY, Effect
from conflict_tui.conflict2026.rules.setup import set_up
from conflict_tui.conflict2026.rules.state import Track
from conflict_tui.conflict2026.text.changes import damage_done
from conflict_tui.conflict2026.text.debrief import debrief, luck_line, result_line, verdict
from conflict_tui.conflict2026.text.wording import percent
from tests.tools.finished_games import finished
from tests.tools.positions import STRATEGIC, Position, altered, stock


def attack(side, damage, expected, week=1, actor=None, chance=50):
    lost = (Change("indexes", ENEMY[side], "domestic_support", 100, 100 - damage),)
    return ActionResolved(
        week, actor or side, side, "drone_swarm", "tehran" if side == "israel" else "haifa",
        chance, success=bool(damage), damage=damage, expected=expected, changes=lost,
    )  # fmt: skip


def path_on(index):
    paths = stock().paths.items()
    return next(id_ for id_, path in paths if [c.what for c in path.conditions] == [index])


def check(week, escalation=20, streak=0, **indexes):
    tracks = dict(set_up(stock()).tracks)
    tracks |= {path_on(index): Track((value,), streak) for index, value in indexes.items()}
    return WeekEnded(week, escalation, {}, tracks)


def titles(events):
    return [(point.week, point.title) for point in turning_points(stock(), events)]


def test_all_eight_tracks_and_escalation_are_charted():
    report = debrief(stock(), [check(1, 30, economy=80), check(2, 45, economy=25)])
    assert len(report.tracks) == 8
    assert report.tracks[path_on("economy")] == pytest.approx((0.2, 0.75))
    assert report.escalation == (30, 45)
    assert result_line(stock(), report) == "Still in progress, after 2 weeks."


def test_luck_is_damage_rolled_less_damage_expected_with_allies_counted():
    events = [
        attack("israel", 12, 4.0), attack("israel", 0, 4.0),
        attack("iran", 0, 9.0), attack("iran", 3, 2.0, actor="hezbollah"),
        ActionResolved(1, "iran", "iran", "public_address", chance=80, success=True),
    ]  # fmt: skip
    report = debrief(stock(), events)
    israel, iran = report.luck["israel"], report.luck["iran"]
    assert (israel.damage, israel.expected, israel.surplus) == (12, pytest.approx(8), 4)
    assert (iran.attacks, iran.hits, iran.surplus) == (2, 1, -8)
    assert "landed 1 of 2 attacks, against 1.0 by the odds" in luck_line(stock(), report, "iran")
    assert verdict(stock(), report) == (
        "Iran's plans were worth 3 more damage; the dice were worth 12 to Israel. "
        "Luck outweighed play."
    )


def test_the_spread_is_that_of_the_dice():
    dice = random.Random(1)
    rolled = [dice.choice([10, 20, 30, 40]) * (dice.random() < 0.6) for _ in range(20_000)]
    scenario = altered(stock(), {"actions.drone_swarm.on_success": (Effect("strike", amount=40),)})
    luck = debrief(scenario, [attack("israel", 0, 15.0, chance=60)]).luck["israel"]
    assert luck.spread == pytest.approx(pstdev(rolled), rel=0.02)


@pytest.mark.parametrize(
    ("damage", "rating"), [(0, "very unlucky"), (5, "ordinary dice"), (7, "lucky")]
)
def test_luck_is_rated_against_its_spread(damage, rating):
    assert debrief(stock(), [attack("iran", damage, 5.0)] * 12).luck["iran"].rating == rating


def test_a_46_point_blow_on_an_index_at_17_counts_17():
    position = Position(tuning={
        "sides.iran.indexes.nuclear": 17,
        "actions.nuclear_removal.on_success": (Effect("damage", "nuclear", 46),),
    })  # fmt: skip
    blow, scenario = (
        position.act("israel", "nuclear_removal", severity=STRATEGIC),
        position.scenario,
    )
    luck = debrief(scenario, [blow]).luck["israel"]
    assert (blow.damage, damage_done(scenario, blow), luck.damage) == (46, 17, 17)
    assert luck.expected == pytest.approx(blow.chance / 100 * (12 + 17 + 17 + 17) / 4)
    assert "does 17 damage (all that was left)" in turning_points(scenario, [blow])[0].detail


def test_progress_rounds_down_but_not_below_an_exact_figure():
    assert [percent(share) for share in (1 / 6, 0.999, 0.29, 1.0)] == [16, 99, 29, 100]


def test_a_game_without_a_week_has_a_debrief():
    report = debrief(stock(), finished(1).events)
    assert (report.weeks, verdict(stock(), report)) == (0, "No damage has been rolled.")
    assert titles(finished(1).events) == [(1, "The end")]


def test_changes_of_lead_are_named_and_level_pegging_is_not():
    checks = [
        check(1, economy=98),
        check(2, economy=80),
        check(3, economy=80, domestic_support=78),
        check(4, economy=80, domestic_support=50),
    ]
    assert titles(checks) == [(2, "Israel pulls ahead"), (4, "Iran takes the lead")]


def test_a_broken_streak_is_a_reprieve():
    checks = [check(1, streak=1, international_standing=10), check(2, international_standing=20)]
    assert (2, "Israel steps back from the brink") in titles(checks)


def test_the_heaviest_blows_the_costliest_miss_and_the_worst_crisis_are_named():
    def crisis(week, loss):
        lost = (Change("indexes", "iran", "economy", 50, 50 - loss),)
        return CrisisRolled(week, 9, "cyber_blowback", "iran", "severe", changes=lost)

    events = [
        attack("israel", 3, 2.0), crisis(1, 4), attack("israel", 20, 9.0, week=2),
        attack("iran", 0, 15.0, week=3), attack("iran", 0, 1.0, week=4), crisis(4, 12),
        GameEnded(5),
    ]  # fmt: skip
    assert titles(events) == [
        (2, "Israel's heaviest blow"),
        (3, "Iran's costliest miss"),
        (4, "Cyber Blowback sets Iran back"),
        (5, "The end"),
    ]
