import itertools

import pytest

from conflict_tui.conflict2026.career.score import score_of
from conflict_tui.conflict2026.rules import events as ev
from conflict_tui.storage.records.recording import record_of
from tests.tools.career import game
from tests.tools.positions import stock
from tests.tools.storage.endings import ended


@pytest.mark.parametrize(
    ("record", "points", "verdict"),
    [
        (game(), 700 + 60 - 60, "a restrained victory"),
        (
            game(level="hard", weeks=14, peak=90, hits=2, deaths=1, handicap=2),
            1101,
            "a costly victory",
        ),
        (
            game(level="easy", weeks=30, peak=200, hits=40),
            (700 - 300 - 200) // 2,
            "a ruinous victory",
        ),
        (game("ceasefire", "human", weeks=10), 450 + 96 - 60, "a timely ceasefire"),
        (game("defeat", weeks=40, peak=20), 100 + 50 - 5, "a defeat after a restrained war"),
        (
            game("defeat", weeks=19, peak=130, hits=2),
            100 + 38 - 7 - 32,
            "a defeat after a costly war",
        ),
        (game("resignation", weeks=2), 0, "a resignation after a restrained war"),
    ],
)
def test_the_score_is_the_sum_in_the_manual(record, points, verdict):
    score = score_of(record)
    assert (score.points, score.verdict) == (points, verdict)
    *figures, (_, times) = score.parts()
    shown = sum(int(figure.replace("−", "-")) for _, figure in figures)
    assert 0 <= max(0, shown) * float(times[1:]) - points < 1


def test_any_restrained_victory_outranks_any_ruinous_one():
    wars = itertools.product((1, 15, 60), range(20, 201, 20), range(0, 25, 2))
    scores = [score_of(game(weeks=weeks, peak=peak, hits=hits)) for weeks, peak, hits in wars]
    restrained = [each.points for each in scores if each.conduct == "restrained"]
    assert min(restrained) > max(each.points for each in scores if each.conduct == "ruinous")


def test_a_good_ceasefire_outranks_a_ruinous_victory_of_the_same_length():
    assert score_of(game("ceasefire")).points > score_of(game(peak=200, hits=8)).points


def test_only_the_players_own_hits_on_cities_are_harm():
    city = next(key for key, site in stock().sites.items() if site.kind == "city")

    def strike(actor, target, success):
        return ev.ActionResolved(1, actor, actor, "air_strike", target, 50, success)

    events = [
        strike("israel", city, True),
        strike("israel", city, False),
        strike("israel", "natanz", True),
        strike("iran", city, True),
        ev.CrisisRolled(1, 9, "civilian_casualties", "israel", "severe", "israel", "air_strike"),
        ev.CrisisRolled(1, 9, "civilian_casualties", "iran", "severe"),
    ]
    assert score_of(record_of(ended("a", "israel", "israel", events=events))).harm == 15 + 40
