import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from conflict_tui.core.errors import ConflictError
from conflict_tui.server.wire.commands import Command, parse


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("", Command()),
        ("--ascii", Command(ascii=True)),
        (
            "play --side iran --ai easy --no-animation",
            Command("play", side="iran", ai="easy", no_animation=True),
        ),
        ("conflict play --hot-seat --seed=7", Command("play", hot_seat=True, seed=7)),
        ("resume", Command("resume")),
        ("resume abcd-2345-efgh", Command("resume", guest_code="abcd-2345-efgh")),
        ("classic --players 3", Command("classic", players=3)),
        ("join ABCD-2345", Command("join", invitation="ABCD-2345")),
        ("play --help", Command("help")),
    ],
)
def test_the_games_own_commands_are_allowed(line, command):
    assert parse(line) == command


@pytest.mark.parametrize(
    "line",
    [
        "sh",
        "scp -t .",
        "simulate --games 1000000",
        "serve",
        "check save.toml",
        "replay save.toml",
        "resume ../other/save.toml",
        "guest /tmp/x",
        "play --scenario /tmp",
        "play --saves /tmp",
        "play --ai bots:Bot",
        "play --side iran; id",
        "play --si iran",
        "play --seed -1",
        "play --seed 99999999999999999999",
        "play @options",
        "play 'open",
        "play\nsh",
        "play " + "x" * 500,
    ],
)
def test_anything_else_is_refused(line):
    with pytest.raises(ConflictError):
        parse(line)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(["play", "join", "--ai", "--", "-", "=", "--seed"]) | st.text()))
def test_any_line_is_a_command_or_a_printable_refusal(words):
    try:
        assert isinstance(parse(" ".join(words)), Command)
    except ConflictError as refusal:
        assert str(refusal).isprintable()
