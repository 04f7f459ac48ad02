"""The path that a war plan shows while none is marked."""

from conflict_tui.conflict2026.play.context import LocalSeats, StepContext, page_of
from conflict_tui.conflict2026.play.war_plan import path_of
from conflict_tui.conflict2026.rules.path_needs import nearest_path
from conflict_tui.conflict2026.rules.tables import SIDES
from tests.tools.finished_games import at_week, play_until


def test_a_resumed_game_shows_the_path_that_it_showed_before():
    match, sittings, held = at_week(1), {side: LocalSeats((side,)) for side in SIDES}, 0
    for week in range(1, 11):
        play_until(match, lambda match, week=week: match.period == week)
        for side, unbroken in sittings.items():
            match.read_to(side, len(match.events))
            page = page_of(snapshot := match.snapshot(side))
            shown = path_of(StepContext(snapshot, page, unbroken), side)
            assert path_of(StepContext(snapshot, page, LocalSeats((side,))), side) == shown
            held += shown != nearest_path(snapshot.view.scenario, page.board, side)
    assert held, "no path was kept against a nearer one, so this game proves nothing"
