"""`ssh HOST status`."""

import json

from conflict_tui.conflict2026.rules.decisions import Bid
from conflict_tui.server.gateway.status import status_text
from conflict_tui.server.wire.launch import REFUSED
from conflict_tui.server.wire.limits import DAY, HOUR
from conflict_tui.server.wire.summaries import Terms
from tests.tools.server.in_process import DUEL, WAR, parent
from tests.tools.server.real_server import needs_openssh


async def test_it_lists_moves_claims_and_offers_with_the_shortest_clock_first(tmp_path, let_pass):
    async with parent(tmp_path) as server:
        ada, bo, _ = await server.match(terms=Terms(pace="days"))
        live = await ada.create(*WAR, True, Terms(pace="live"))
        await bo.join(live.id)
        await ada.create(*DUEL, True)

        def told(player, as_json=False):
            return status_text(server.lobby.overview.own(player.who.id), as_json=as_json)

        let_pass(65)
        assert told(ada).splitlines()[0] == (
            "Your move against bo: Conflict 2026, week 1. "
            "Time left: you 13 minutes 55 seconds, bo 13 minutes 55 seconds."
        )
        async with ada.seated(live.id) as seat:
            await seat.decide(Bid(0))
        assert len(told(ada).splitlines()) == 1
        await (await server.player("cy")).create(*DUEL, True, None, "ada")
        let_pass(HOUR - 65)
        matches = json.loads(told(ada, as_json=True))["matches"]
        assert [(m["waits_for"], m["seconds_left"], m["opponents"]) for m in matches[:2]] == [
            ("move", 3 * DAY - HOUR, {"bo": 3 * DAY - HOUR}),
            ("claim", 835, {"bo": 0}),
        ]
        assert told(ada).splitlines()[2:] == ["An offer from cy: Board game, two players."]
        assert told(await server.player("dee")) == ""


@needs_openssh
def test_it_answers_over_ssh_with_no_process_and_leaves_nothing_behind(server):
    created = server.run("waiter", "lobby", "--plain", keys="create\n\n")
    code = created.stdout.partition("Invitation ")[2][:9]
    joined = server.run("waiter", "join", code, "--plain", keys="accept\nשרה\n", key=False)
    guest_code = joined.stdout.partition("Your code is ")[2][:14]
    started, homes = server.log.count(" play "), set((server.files / "players").iterdir())
    assert server.run("waiter", "status").stdout.startswith("Your move against שרה: Conflict 2026")
    assert server.run("waiter", "status", "--ascii").stdout.isascii()
    as_guest = server.run("x", "status", guest_code, "--json", key=False)
    assert list(json.loads(as_guest.stdout)["matches"][0]["opponents"]) == ["waiter"]
    stranger = server.run("stranger", "status")
    assert (stranger.returncode, stranger.stdout) == (0, "")
    for words in (["status"], ["status", "AAAA-BBBB-CCCC"]):
        refused = server.run("x", *words, key=False)
        assert refused.returncode == REFUSED and "code" in refused.stderr
    assert server.log.count(" play ") == started
    assert set((server.files / "players").iterdir()) == homes
