import pytest
from markdown_it import MarkdownIt

from conflict_tui.conflict2026.newspaper.paper import edition
from conflict_tui.conflict2026.rules.decisions import Bid, Order, Plan
from conflict_tui.conflict2026.rules.events import ActionResolved, BidsRevealed
from conflict_tui.conflict2026.rules.state import Phase
from conflict_tui.conflict2026.saving.chronicles import chronicle_of
from conflict_tui.conflict2026.text.event_log import describe_event
from conflict_tui.core.document import Bullets, Heading, Table, as_markdown, as_text
from tests.tools.finished_games import at_week, finished, play_until


def test_a_chronicle_tells_every_week_with_its_bids_actions_and_headline():
    game = finished()
    text = as_text(chronicle_of(game))
    for event in game.events:
        if isinstance(event, BidsRevealed | ActionResolved):
            assert describe_event(game.setup, event) in text
    for week in range(1, 7):
        headline = edition(game.setup, game.events, week + 1).stories[0].headline
        assert f"Week {week}: {headline}" in text
    for words in (
        "Israel: Dana",
        "Iran: the easy AI",
        "Turning points",
        "Luck and play",
        "resigns",
    ):
        assert words in text


@pytest.mark.parametrize(
    ("phase", "secrets"),
    [(Phase.BID, (Bid(0), Bid(1))), (Phase.PLAN, (Plan(), Plan([Order("public_address")])))],
)
def test_it_does_not_depend_on_a_sealed_decision(phase, secrets):
    told = []
    for secret in secrets:
        match = play_until(at_week(1), lambda match: match.state.phase is phase)
        match.decide("iran", secret)
        told.append(as_markdown(chronicle_of(match.transcript())))
    assert told[0] == told[1] and "Week 1, so far" in told[0]


@pytest.mark.parametrize(
    "name",
    ["[a](b)", "![a](b)", "<b>x</b>", "*a* _b_ `c`", "# x", "1. x", "- x", "a | b", "&lt;", "~~x~~",
     "> x", "\\*", "{x.__class__}", "ירושלים", "می\u200cشود"],
)  # fmt: skip
def test_a_name_stays_text_in_markdown(name):
    blocks = [Heading(2, name), name, Bullets((name,)), Table((name, name), ((name, name),))]
    tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(as_markdown(blocks))
    parts = [part for token in tokens if token.type == "inline" for part in token.children]
    assert [(part.type, part.content) for part in parts] == [("text", name)] * 7


@pytest.mark.parametrize("written", [as_markdown, as_text])
def test_control_codes_and_line_breaks_are_dropped(written):
    assert written(["a\x1b\x07\u202eb\n\nc"]) == "ab c\n"
