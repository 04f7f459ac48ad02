import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conflict_tui.server.wire.names import name_key, name_problem, tidy_name, visible_line


@pytest.mark.parametrize(
    "other",
    [
        "BOB",
        "b o b",
        "bob.",
        "Böb",
        "ｂｏｂ",
        "𝐁ob",
        "b\u200dob",
        "bob\ufe0f",
        "b\u200bob",
        "bob\u3164",
    ],
)
def test_names_that_look_alike_are_one_name(other):
    assert name_key(other) == name_key("bob") != name_key("bob2")


@pytest.mark.parametrize("name", ["José", "דוד", "فاطمه", "किरण", "李雷", "Иван", "7", "[b]x"])
def test_names_in_any_script_are_kept_as_typed(name):
    assert visible_line(name) == name and not name_problem(name) and name_key(name)


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "\u0301\u0302",
        "\u3164",
        "\u2800",
        "...",
        "You",
        "(open)",
        "hard AI",
        "bоb",
        "a#1",
        "a＃1",
        "ｙｏｕ",
        "𝐛оb",
        "x" * 17,
    ],
)
def test_unreadable_and_misleading_names_are_refused(typed):
    assert name_problem(visible_line(typed))


@settings(derandomize=True, max_examples=200, database=None, deadline=None)
@given(st.text(st.characters()))
def test_any_name_that_is_accepted_is_printable_and_has_a_key(typed):
    name = tidy_name(typed)
    assert name.translate({0x200C: "", 0x200D: ""}).isprintable()
    assert name_problem(name) or name_key(name)


@pytest.mark.parametrize(
    "text",
    [
        "می\u200cخواهم",
        "👨\u200d👩\u200d👧",
        "🏳\ufe0f\u200d🌈 ❤\ufe0f 1\ufe0f\u20e3",
        "5² ½ … ™",
        "क्\u200dष",
    ],
)
def test_a_message_keeps_its_joiners_and_special_forms(text):
    assert visible_line(text) == text


def test_a_joiner_that_joins_nothing_is_dropped_and_every_kind_of_space_is_one():
    assert visible_line("\u200da\u200db\u00a0\u3000é\u200c \u200c\u200d") == "ab é"
