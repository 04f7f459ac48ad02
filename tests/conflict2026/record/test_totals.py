from conflict_tui.conflict2026.record.totals import Initiative, totals_of
from conflict_tui.conflict2026.rules import events as ev
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.records.game_record import ActionLog
from tests.tools.storage.endings import ended


def test_the_totals_come_from_the_players_own_side(tmp_path):
    profile = Profile(tmp_path)

    def strike(actor, side, **facts):
        lost = (ev.Change("indexes", "iran", "nuclear", 100, 100 - facts.get("damage", 0)),)
        site = "natanz_enrichment_complex"
        return ev.ActionResolved(1, actor, side, "air_strike", site, changes=lost, **facts)

    level = ev.Change("buildings", "israel", "war_room", 1, 2)
    events = [
        ev.BidsRevealed(1, {"israel": 2, "iran": 1}, "israel", ()),
        ev.BidsRevealed(2, {"israel": 1, "iran": 3}, "iran", ()),
        ev.Drafted(1, "israel", "jurist", ()),
        ev.Drafted(1, "iran", "planner", ()),
        strike("israel", "israel", chance=60, success=True, damage=5, expected=2.25),
        strike("israel", "israel", chance=50, expected=1.5),
        strike("israel", "israel", obstacle=ev.Obstacle("destroyed")),
        strike("united_states", "israel", chance=90, success=True, damage=8),
        strike("iran", "iran", chance=90, success=True, damage=8),
        ev.ActionResolved(1, "israel", "israel", "invest", success=True, changes=(level,)),
        ev.CrisisRolled(1, 9, "domestic_protest", "israel", "severe"),
        ev.CrisisRolled(2, 9, "cyber_blowback", "iran", "severe"),
        ev.WeekEnded(1, 30, {}, {}),
        ev.WeekEnded(2, 80, {}, {}),
    ]
    profile.record(ended("a", "israel", "israel", events=events))
    profile.record(ended("b", "israel", "israel", events=[ev.WeekEnded(1, 50, {}, {})]))
    profile.record(ended("c", "israel", "israel", events=events, practice=True))
    record = profile.service_records()["conflict-2026"]
    assert totals_of(record.counted).actions == {
        "air_strike": ActionLog(2, 2, 1, 1.1, 5, 3.75),
        "invest": ActionLog(1, 0, 0, 0, 0, 0),
    }
    assert (
        totals_of(record.counted).levels_built,
        totals_of(record.counted).specialists_drafted,
    ) == (
        {"war_room": 1},
        {"jurist": 1},
    )
    assert (totals_of(record.counted).influence, totals_of(record.counted).arenas_controlled) == (
        {"china": 80},
        {"china": 2},
    )
    assert totals_of(record.counted).initiative == Initiative(weeks=2, won=1, budget_bid=3)
    assert (
        totals_of(record.counted).escalation.peak,
        totals_of(record.counted).escalation.mean_by_week,
    ) == (
        80,
        (40, 80),
    )
    assert totals_of(record.counted).crises_suffered == {"domestic_protest": 1}
    assert totals_of(record.counted).crises_of_opponents == {"cyber_blowback": 1}
    assert record.name_of("actions", "air_strike") == "Air Strike"
