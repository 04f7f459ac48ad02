from pathlib import Path

import pytest

from conflict_tui.cli import main
from conflict_tui.conflict2026.text.reference import named, search, topics
from tests.tools.positions import altered, stock


def rules(capsys, *words):
    status = main(["rules", *words])
    return status, "".join(capsys.readouterr())


def test_the_page_in_the_docs_is_current(capsys):
    page = (Path(__file__).parents[3] / "docs/rules.md").read_text("utf-8")
    assert rules(capsys, "--markdown") == (0, page), "run `make docs`"


def test_everything_in_the_scenario_can_be_looked_up_by_name():
    scenario, among = stock(), topics(stock())
    assert len({topic.id for topic in among}) == len(among)
    for table in (
        "actions",
        "side_actions",
        "buildings",
        "actors",
        "paths",
        "crises",
        "sites",
        "indexes",
        "resources",
        "specialists",
        "roles",
    ):
        for thing in getattr(scenario, table).values():
            assert any(thing.name in page.title + page.text for page in named(among, thing.name))


def test_the_reference_follows_the_scenario():
    added = altered(stock().actions["air_strike"], {"name": "Glider Raid", "cost": {"legal": 7}})
    scenario = altered(stock(), {"actions.glider": added, "rules.max_bid": 8})
    assert "Cost: 7 Legal." in search(scenario, "glider raid")[0].text
    assert "0 to 8 Budget" in search(scenario, "bid")[0].text


def test_extra_demand_for_specialists_is_told_only_if_there_is_any():
    def told(demand):
        scenario = altered(stock(), {"rules.package_demand": demand})
        return named(topics(scenario), "specialists")[0].text

    assert "cannot fill, plus 2 a side." in told(2) and "cannot fill. " in told(0)


def test_a_path_says_what_advances_and_what_answers_it():
    (page,) = named(topics(stock()), "economic_collapse")
    advanced, answered = page.text.split("Answered by")
    assert "Economic Siege" in advanced and "Energy" in advanced
    assert "Emergency Economic Stabilization" in answered and "Trade Agreement" in answered


@pytest.mark.parametrize(
    ("words", "first"),
    [
        ("Air_Strike", "air_strike"),
        ("missile drone complex", "missile_drone_complex"),
        ("beer sheva", "iran_targets"),
        ("budget", "resources"),
        ("precision", "precision_strike_doctrine"),
    ],
)
def test_search_puts_the_best_first(words, first):
    assert search(stock(), words)[0].id == first


def test_the_command_lists_prints_and_suggests(capsys):
    status, told = rules(capsys)
    assert status == 0 and "Air Strike" in told and "Our rulings" in told
    status, told = rules(capsys, "trade", "agreement")
    assert status == 0 and "Cost: 1 Budget, 1 Diplomacy." in told
    status, told = rules(capsys, "air strke")
    assert status == 2 and 'Did you mean "Air Strike"?' in told
    status, told = rules(capsys, "\x1b[2Jzzz")
    assert status == 2 and "\x1b" not in told


def test_a_name_that_two_things_share_prints_both(capsys):
    _, told = rules(capsys, "civilian_unrest")
    assert "(Actions)" in told and "(Victory paths)" in told


def test_the_command_takes_a_scenario_and_ascii(capsys):
    _, usual = rules(capsys, "--all", "--ascii")
    _, short = rules(capsys, "--all", "--ascii", "--scenario", "eight-weeks")
    assert usual.isascii() and short.isascii() and usual != short
