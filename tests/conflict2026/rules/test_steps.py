from itertools import groupby, pairwise

import pytest

from conflict_tui.conflict2026.ai.random_play import RandomPlay
from conflict_tui.conflict2026.ai.side_actors import SideActors
from conflict_tui.conflict2026.rules.decisions import Bid, Resign
from conflict_tui.conflict2026.rules.game import Conflict2026
from conflict_tui.conflict2026.rules.steps import Step, next_page
from conflict_tui.conflict2026.rules.tables import WORLD
from conflict_tui.match.match import Match
from conflict_tui.match.transcript import Player
from tests.tools.positions import stock

TEN_STEPS = [
    "news", "bid", "bid_results", "draft", "assign", "plan", "results", "side_results", "crisis",
    "victory",
]  # fmt: skip


def start(seed=1):
    return Match.start(Conflict2026(stock()), {"israel": Player(), "iran": Player()}, seed)


def page_of(match, seat):
    seen = match.snapshot(seat)
    return next_page(seen.view, seen.events, seen.cursor, seen.opening.board, seen.opening_at)


def move(match, seat):
    agent = SideActors() if seat == WORLD else RandomPlay()
    match.decide(seat, agent.decide(match.view(seat), match.dice_for(seat)))


def pages(match, seat, weeks):
    """What one seat is shown, while the others decide as soon as they can."""
    while True:
        while others := [other for other in match.awaited if other != seat]:
            move(match, others[0])
        page = page_of(match, seat)
        if page.board.week > weeks:
            return
        yield page
        if page.step is Step.GAME_OVER:
            return
        if page.task == "read":
            match.read_to(seat, page.end)
        else:
            move(match, seat)


@pytest.mark.parametrize("seat", ["israel", "iran"])
@pytest.mark.parametrize("seed", range(3))
def test_a_seat_meets_the_speech_and_then_all_ten_steps_every_week(seat, seed):
    steps = [step for step, _ in groupby(page.step for page in pages(start(seed), seat, 8))]
    assert steps == ["speech", *TEN_STEPS * 8]


def test_a_page_shows_the_board_of_its_own_step_and_nothing_later():
    shown = list(pages(start(), "israel", 3))
    for page, following in pairwise(shown):
        assert all(event.week == page.board.week for event in page.events)
        if page.step in (Step.RESULTS, Step.SIDE_RESULTS, Step.CRISIS, Step.VICTORY):
            assert following.before == page.board


def test_a_seat_that_has_decided_waits_at_that_step():
    match = start()
    match.read_to("iran", len(match.events))
    match.decide("iran", Bid(0))
    page = page_of(match, "iran")
    assert (page.step, page.task) == (Step.BID, "wait")


def test_after_a_resignation_the_last_page_stays_game_over():
    match = start()
    match.decide("iran", Resign())
    assert [page.step for page in pages(match, "israel", 1)] == ["speech", "news", "game_over"]
    match.read_to("israel", len(match.events))
    assert page_of(match, "israel").step is Step.GAME_OVER
