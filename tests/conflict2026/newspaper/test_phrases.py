import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from conflict_tui.conflict2026.newspaper.phrase_checks import FAMILIES, phrase_faults
from conflict_tui.conflict2026.scenarios.loading import list_scenarios, load_scenario
from conflict_tui.conflict2026.text.names import ordinal
from conflict_tui.conflict2026.text.placeholders import Name, fill
from tests.tools.positions import stock

HOUTHIS = {"actor": Name("the Houthis", "Houthis", plural=True), "target": Name("Haifa")}


def problems(phrases):
    return [(fault[:-1], fault[-1]) for fault in phrase_faults(evolve(stock(), phrases=phrases))]


@pytest.mark.parametrize(
    ("wording", "told"),
    [
        ("{actor} {hits/hit} {target}.", "The Houthis hit Haifa."),
        ("{target} {target:was/were} hit by {actor}.", "Haifa was hit by the Houthis."),
        (
            "It is over. {actor's} drones missed {target's} port.",
            "It is over. The Houthis' drones missed Haifa's port.",
        ),
        ("A {nth} strike.", None),
        ("{target.__class__}", None),
    ],
)
def test_filling_a_wording(wording, told):
    assert fill(wording, HOUTHIS) == told


def test_a_headline_drops_articles():
    assert fill("Haifa hit by {actor}", HOUTHIS, headline=True) == "Haifa hit by Houthis"


def test_ordinals():
    assert [ordinal(n) for n in (2, 10, 11, 21, 22, 23, 112)] == [
        "second",
        "tenth",
        "11th",
        "21st",
        "22nd",
        "23rd",
        "112th",
    ]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text("{}:/'sactor. \n", max_size=20))
def test_a_wording_that_passes_the_check_can_be_filled(wording):
    found = problems({"measure": {"body": (wording,)}})
    assert (fill(wording, HOUTHIS) is not None) or found


def test_the_shipped_phrases_pass_and_stay_small():
    for listing in list_scenarios():
        phrases = load_scenario(listing.path).phrases
        assert problems(phrases) == []
        assert (
            sum(len(w) for parts in phrases.values() for each in parts.values() for w in each)
            < 65_000
        )


def test_every_stock_action_crisis_index_and_path_has_its_own_story():
    scenario = stock()
    for prefix in ("action", "side", "crisis", "index", "path"):
        for key in getattr(scenario, FAMILIES[prefix][0]):
            assert f"{prefix}_{key}" in scenario.phrases


@pytest.mark.parametrize(
    ("phrases", "key", "cause"),
    [
        (
            {"strike": {"body": ("ok", "{targt} hit")}},
            ("strike", "body", 1),
            'did you mean "target"',
        ),
        ({"quiet": {"body": ("{actor}",)}}, ("quiet", "body", 0), "this part has none"),
        ({"quiet": {"body": ("{\x1b[2J}",)}}, ("quiet", "body", 0), "{\\x1b[2j}"),
        ({"quiet": {"body": ("{oops",)}}, ("quiet", "body", 0), "brace"),
        ({"quiet": {"body": (" ",)}}, ("quiet", "body", 0), "is empty"),
        ({"quiet": {"body": ()}}, ("quiet", "body"), "no wording"),
        ({"quiet": {"bdy": ("x",)}}, ("quiet", "bdy"), 'did you mean "body"'),
        ({"wether": {}}, ("wether",), 'did you mean "weather"'),
        ({"action_air_strik": {}}, ("action_air_strik",), 'did you mean "action_air_strike"'),
    ],
)
def test_a_mistake_is_named_with_its_place(phrases, key, cause):
    ((place, told),) = problems(phrases)
    assert place == key and cause.lower() in told.lower()


def test_the_story_of_an_action_that_was_removed_is_no_mistake():
    assert problems({"action_cavalry_charge": {"headline": ("{actor} rides",)}}) == []
