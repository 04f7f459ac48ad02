"""A modder's own circumstances and cabinets, and the changes that they are made of."""

from pathlib import Path

import pytest

from conflict_tui.conflict2026.deal import deal
from conflict_tui.conflict2026.scenarios.changes import changed
from conflict_tui.conflict2026.scenarios.loading import inspect_scenario, load_scenario
from conflict_tui.conflict2026.text.reference.manual import answer
from conflict_tui.core.errors import ConflictError
from conflict_tui.storage.files.problems import BadFile
from conflict_tui.storage.profile import Profile
from tests.tools.storage.fuzzing import exercise
from tests.tools.storage.games import war


def card(key, text, table="circumstances"):
    return f'[{table}.{key}]\nname = "A card"\nsummary = "Of my own."\n{text}\n'


def cabinet(key, side, text):
    return card(key, f'side = "{side}"\nstrength = "S"\nprice = "P"\n{text}', "cabinets")


def folder_with(folder, *cards, shipped="false"):
    """On the first edition, whose figures never change."""
    head = f'format = 2\nbase = "first-edition"\nname = "Mine"\nshipped_cards = {shipped}'
    (folder / "scenario.toml").write_text(head)
    (folder / "cards.toml").write_text("".join(cards))
    return folder


def problems_of(folder):
    with pytest.raises(BadFile) as refusal:
        inspect_scenario(folder)
    return [str(p).removeprefix(str(folder))[1:] for p in refusal.value.problems]


def test_adding_stops_at_the_ends_of_a_range_and_starts_from_what_is_implied():
    add = {
        "sides.own.indexes.economy": 5,
        "sides.enemy.indexes.economy": -5,
        "sides.own.buildings.war_room": 8,
        "sides.own.specialists.jurist": 2,
        "actors.oman.relations.own": 1,
        "actions.air_strike.cost.munitions": -4,
        "actions.missile_salvo.on_launch.air_defense.amount": -1,
        "paths.civilian_unrest.conditions.1.goal": 5,
    }
    before = load_scenario(Path("first-edition"))
    after = changed(before, add, "iran")
    iran = after.sides["iran"]
    assert (iran.indexes["economy"], after.sides["israel"].indexes["economy"]) == (100, 95)
    assert (iran.buildings["war_room"], iran.specialists) == (3, {"jurist": 2})
    assert after.actors["oman"].relations == {"iran": 6}
    assert after.actions["air_strike"].cost == {"operations": 1}
    launches = [each.actions["missile_salvo"].on_launch[0].amount for each in (before, after)]
    assert launches[1] == launches[0] - 1
    assert after.paths["civilian_unrest"].conditions[0].goal == 5


def test_own_cards_set_and_then_add_and_are_saved(tmp_path):
    action = """[circumstances.b.set.actions.rally]
        name = "Rally"
        summary = "Speak."
        category = "media"
        on_success = [{ do = "index", what = "government", amount = 2 }]"""
    folder = folder_with(
        tmp_path,
        cabinet("a", "israel", 'add."Rules.Escalation" = 5\nadd.rules.activation = 1'),
        card("b", f"set.rules.escalation = 60\n{action}"),
        cabinet("c", "iran", "add.rules.escalation = 1\nadd.sides.own.stock.legal = 3"),
    )
    assert inspect_scenario(folder)[1] == ()
    dealt = deal(load_scenario(folder), 1)
    assert (dealt.rules.escalation, dealt.sides["iran"].stock["legal"]) == (66, 4)
    assert dealt.actions["rally"].on_success[0].amount == 2
    assert set(dealt.deal.circumstances) == {"b"}
    assert dealt.deal.cabinet_ids == {"israel": "a", "iran": "c"}
    assert "Of my own." in answer(load_scenario(folder), "b")
    for scenario in (dealt, load_scenario(folder)):
        exercise(war(scenario=scenario).transcript(), Profile(tmp_path / "saves"))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "changes nothing"),
        ("add.rules.escalaton = 1", 'did you mean "escalation"?'),
        ("add.sides.iran.stock.munition = 1", 'did you mean "munitions"?'),
        ("add.sides.own.stock.legal = 1", "the choices are israel, iran"),
        ("add.actors.china.name = 1", "is not a whole number"),
        ("add.actors.oman.arena.influence.iran = 1", 'there is no "influence" there'),
        ("add.rules.escalation.x = 1", 'there is no "x" there'),
        ("add.actions.air_strike.on_success.damage.amount = 1", "the choices are 1, strike"),
        ("set.actions.air_strike.on_success.strike.amount = 0", "must be at least 1"),
        ("add.rules.escalation = 1.5", "must be a whole number"),
        ('add.rules.escalation = 1\nadd."rules.escalation" = 2', "is given twice"),
        ("set.rules.max_bid = 20", "rules.max_bid: must be from 0 to 9"),
        ("set.rules.max_bid.x = 2", 'there is no "x" there'),
        ('set.actors.china.role = "mediater"', 'did you mean "mediator"?'),
        ("set.rules.min_chance = 99", "must not be above max_chance"),
        ("set.shipped_cards = true", "cannot change the deal itself"),
    ],
)
def test_a_faulty_card_gets_one_message_that_names_its_cause(tmp_path, text, complaint):
    (problem,) = problems_of(folder_with(tmp_path, card("mine", text)))
    assert problem.startswith("cards.toml: circumstances.mine")
    assert complaint in problem


WEAKER = "add.rules.max_chance = -31"
WEAK_HAND = [card("a", WEAKER), cabinet("b", "israel", WEAKER), cabinet("c", "iran", WEAKER)]


@pytest.mark.parametrize(
    ("cards", "complaint"),
    [
        (
            [card("a", "set.rules.max_bid = 1"), cabinet("b", "iran", "set.rules.max_bid = 2")],
            "with circumstances.a, and then both set rules.max_bid, differently",
        ),
        (
            [
                card("a", "add.rules.min_chance = 50"),
                cabinet("b", "iran", "add.rules.max_chance = -50"),
            ],
            "with circumstances.a, and then rules.min_chance: must not be above max_chance",
        ),
        (WEAK_HAND, "min_chance: must not be above max_chance"),
    ],
)
def test_cards_that_can_be_dealt_together_must_agree(tmp_path, cards, complaint):
    (problem,) = problems_of(folder_with(tmp_path, *cards))
    assert complaint in problem


def test_cards_that_never_meet_need_not_agree(tmp_path):
    cards = [card(key, f"set.rules.max_bid = {n}") for n, key in enumerate("ab")]
    cards += [cabinet(key, "iran", f"set.rules.activation = {n}") for n, key in enumerate("cd")]
    scenario, _ = inspect_scenario(folder_with(tmp_path, *cards))
    assert {deal(scenario, seed).rules.max_bid for seed in range(8)} == {0, 1}


def test_an_own_card_is_tried_with_the_shipped_ones(tmp_path):
    mine = cabinet("mine", "iran", "set.rules.max_escalation = 20")
    problems = problems_of(folder_with(tmp_path, mine, shipped="true"))
    assert any("circumstances.sudden_start" in problem for problem in problems)


def test_a_hand_that_is_unsound_is_refused_and_never_played(tmp_path):
    scenario = load_scenario(folder_with(tmp_path, *WEAK_HAND))
    with pytest.raises(ConflictError, match=r"cannot be dealt together: .* above max_chance"):
        deal(scenario, 1)
