import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conflict_tui.server.wire.names import name_key, name_problem, tidy_name, visible_line


@pytest.mark.parametrize(
    "other", ["BOB", "b o b", "bob.", "Böb", "ｂｏｂ", "b\u200bob", "bob\u3164"]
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
        "x" * 17,
    ],
)
def test_unreadable_and_misleading_names_are_refused(typed):
    assert name_problem(visible_line(typed))


@settings(derandomize=True, max_examples=200, database=None, deadline=None)
@given(st.text(st.characters()))
def test_any_name_that_is_accepted_is_printable_and_has_a_key(typed):
    name = tidy_name(typed)
    assert name.isprintable() and (name_problem(name) or name_key(name))
