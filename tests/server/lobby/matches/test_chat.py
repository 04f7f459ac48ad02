import pytest

from conflict_tui.core.errors import ConflictError
from conflict_tui.server.wire.summaries import PHRASES
from tests.tools.server.in_process import DUEL, parent, until


def heard(seat):
    return [(said.name, said.text) for said in seat.status.chat]


async def test_an_open_match_has_set_phrases_only_and_spectators_only_listen(tmp_path):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match(DUEL)
        cy = await server.player("cy")
        async with bo.seated(entry.id) as seat, cy.seated(entry.id) as watching:
            with pytest.raises(ConflictError, match="set phrases only"):
                await ada.say(entry.id, "anything else")
            with pytest.raises(ConflictError, match="no seat"):
                await cy.say(entry.id, PHRASES[0])
            await ada.say(entry.id, PHRASES[0])
            await until(lambda: heard(seat) == heard(watching) == [("ada", PHRASES[0])])


async def test_free_chat_stays_one_line_of_text_and_waits_for_an_absent_player(tmp_path):
    async with parent(tmp_path) as server:
        ada, _, entry = await server.match(DUEL, public=False)
        await ada.say(entry.id, "\x1b[2J[b]שלום\u202e\r\n  x" + "\u0336" * 50 + "\ud800")
        for text, cause in (("x" * 161, "limit: 160 characters"), ("\u200b\u3164", "nothing")):
            with pytest.raises(ConflictError, match=cause):
                await ada.say(entry.id, text)
    async with parent(tmp_path) as server:
        bo = await server.player("bo")
        for unread in (1, 0):
            async with bo.seated(entry.id) as seat:
                assert heard(seat) == [("ada", "[2J[b]שלום x" + "\u0336" * 3)]
                assert len(seat.status.unread) == unread


async def test_mute_hides_the_others_and_they_cannot_tell(tmp_path):
    async with parent(tmp_path) as server:
        ada, bo, entry = await server.match(DUEL, public=False)
        async with ada.seated(entry.id) as red, bo.seated(entry.id) as blue:
            await bo.mute(entry.id, True)
            await ada.say(entry.id, "one")
            await bo.say(entry.id, "two")
            await until(lambda: len(heard(red)) == 2 and heard(blue))
            assert heard(blue) == [("bo", "two")] and not red.status.muted
            await bo.mute(entry.id, False)
            await until(lambda: heard(blue) == heard(red))


async def test_messages_and_offers_share_a_rate_over_all_of_a_players_connections(
    tmp_path, let_pass
):
    async with parent(tmp_path, max_messages=2) as server:
        ada, bo, entry = await server.match(DUEL)
        await ada.say(entry.id, PHRASES[0])
        await (await server.player("ada")).say(entry.id, PHRASES[0])
        let_pass(59)
        for attempt in (ada.say(entry.id, PHRASES[1]), ada.create(*DUEL, True, opponent="bo")):
            with pytest.raises(ConflictError, match="limit: 2 messages"):
                await attempt
        await bo.say(entry.id, PHRASES[1])
        let_pass(1)
        await ada.say(entry.id, PHRASES[1])
