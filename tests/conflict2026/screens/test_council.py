"""Veterans and what a path has set up, at 80×24."""

from conflict_tui.conflict2026.rules.events import Staffed
from conflict_tui.conflict2026.rules.state import Phase
from tests.tools.councils import council, with_council
from tests.tools.staged_screens import SOLO, header, playing, staged

FOUR = ("treasurer", "banker", "closer", "dove")


def game_at(phase, changes):
    return staged(phase, changes, players=SOLO, scenario=with_council())


async def test_a_full_council_stops_the_brisk_pace_and_the_player_says_who_stays(tmp_path):
    nobody = {f"israel.specialists.{kind}": 0 for kind in with_council().specialists}
    match = game_at(Phase.ASSIGN, {**council("israel", *FOUR), **nobody})
    async with playing(tmp_path, match, size=(80, 24), brisk=True) as game:
        assert "you send the Dove home" in game.text
        await game.press("n")
        assert "assignment" in header(game)
        await game.press("down", "enter")
        assert "you send the Banker home" in game.text
        await game.press("n")
        assert "Israel sends the Banker home" in game.text
    (change,) = next(e for e in match.events if isinstance(e, Staffed)).changes
    assert change.what == "banker"


async def test_the_bid_and_the_draft_give_each_veterans_trait(tmp_path):
    changes = {**council("iran", "dove"), "market": ("jurist", "treasurer")}
    for phase in (Phase.BID, Phase.DRAFT):
        async with playing(tmp_path / phase, game_at(phase, changes), size=(80, 24)) as game:
            assert "Treasurer" in game.text and "Lose the bid" in game.text
            await game.press("d")
            assert "Iran's council" in game.text and "Dove" in game.text


async def test_what_is_set_up_stands_beside_its_side_and_on_the_map(tmp_path):
    changes = {
        **council("iran"),
        "israel.counters.leads:natanz_enrichment_complex": 2,
        "israel.counters.dissent": 4,
        "iran.counters.refits": 2,
    }
    async with playing(tmp_path, game_at(Phase.PLAN, changes), size=(80, 24)) as game:
        assert "Leads at Natanz 2" in game.text and "Dissent 4" in game.text
        await game.press("c")
        assert "efits" not in game.text
        await game.press("escape", "m")
        assert "Natanz: Leads 2" in game.text
