"""`conflict serve --scenario DIR`."""

import shutil

import pytest

from conflict_tui.cli import main
from conflict_tui.core.errors import ConflictError
from conflict_tui.games import CONFLICT_2026
from conflict_tui.server.gateway.host import offer_scenarios
from conflict_tui.server.visitor.match_form import MatchForm
from conflict_tui.server.wire.variants import ME, OPEN
from conflict_tui.storage.files.locations import HOSTED_SCENARIOS
from tests.tools.server.hosted_app import sitting
from tests.tools.server.in_process import RATED, parent
from tests.tools.server.real_server import Server, needs_openssh


def text_of(name, income=11):
    return f'format = 2\nbase = "conflict-2026"\nname = "{name}"\nrules.base_income = {income}\n'


def written(folder, text):
    folder.mkdir(exist_ok=True)
    (folder / "scenario.toml").write_text(text)
    return folder


@pytest.fixture
def restart(tmp_path):
    """Offers scenarios as a start of the server does, and gives their variants."""

    def restart(*texts, in_use=()):
        HOSTED_SCENARIOS.clear()
        offer_scenarios(
            tmp_path / "kept", [{"scenario.toml": text.encode()} for text in texts], in_use
        )
        return [copy.name for copy, offered in HOSTED_SCENARIOS.items() if offered]

    yield restart
    HOSTED_SCENARIOS.clear()


def test_a_faulty_scenario_stops_the_start_with_the_message_of_check(tmp_path, capsys):
    folder = str(written(tmp_path / "mine", text_of("Mine", '"many"')))
    assert main(["check", folder]) == 2
    assert "base_income" in (message := capsys.readouterr().err)
    assert main(["serve", "--port", "0", "--saves", str(tmp_path), "--scenario", folder]) == 2
    assert capsys.readouterr().err == f"conflict: {message}"


def test_two_scenarios_cannot_share_a_name(tmp_path, capsys):
    words = [f"--scenario={written(tmp_path / each, text_of('Mine'))}" for each in "ab"]
    assert main(["serve", "--port", "0", "--saves", str(tmp_path), *words]) == 2
    assert "is offered already" in capsys.readouterr().err


async def test_its_matches_are_unrated_and_keep_their_tables_when_it_changes(tmp_path, restart):
    (old, _unused) = restart(text_of("Mine"), text_of("Other"))
    async with parent(tmp_path / "server") as server:
        ada, bo = await server.player("ada"), await server.player("bo")
        with pytest.raises(ConflictError, match="cannot be rated"):
            await ada.create(CONFLICT_2026, old, [ME, OPEN], True, RATED)
        entry = await ada.create(CONFLICT_2026, old, [ME, OPEN], True)
        (new,) = restart(text_of("Mine", 7), in_use={old})
        assert {copy.name for copy in (tmp_path / "kept").iterdir()} == {old, new}
        form = MatchForm(deal=False)
        form.chosen |= {"variant": new, "kind": "rated"}
        options = {field.id: field.options for field in form.fields()}
        assert old not in options["variant"] and "rated" not in options["kind"]
        with pytest.raises(ConflictError, match="no longer offers"):
            await ada.create(CONFLICT_2026, old, [ME, OPEN], True)
        await bo.join(entry.id)
        await bo.resign(entry.id)
        await ada.rematch(entry.id)
        async with bo.seated((await bo.rematch(entry.id)).id) as seat:
            assert seat.setup.rules.base_income == 11


async def test_the_new_game_screen_offers_it_and_shows_no_path(tmp_path, restart):
    restart(text_of("[b]Mine"))
    async with parent(tmp_path / "server") as server, sitting(server, "ada", "play") as ada:
        await ada.sees("Scenario +◂")
        while "▸ Scenario" not in ada.text:
            await ada.press("down")
        await ada.press("left")
        await ada.sees(r"◂ \[b\]Mine")
        assert "kept" not in ada.text and "folder" not in ada.text


@needs_openssh
def test_it_is_played_alone_and_together_and_outlives_its_folder(tmp_path):
    mine = written(tmp_path / "mine", text_of("Rich war"))
    with Server(tmp_path, "--scenario", mine) as server:
        shutil.rmtree(mine)
        alone = server.run("ada", "play", "--plain", "--ai", "easy", keys="rich war\n1\n1\n\n\n")
        assert "Income: 13 Budget" in alone.stdout
        created = server.run("ada", "lobby", "--plain", keys="create\nstart\nrich war\n\n")
        code = created.stdout.partition("Invitation ")[2][:9]
    with Server(tmp_path) as server:
        joined = server.run("bo", "join", code, "--plain", keys="accept\n\n\n")
        assert "invites you to Rich war" in joined.stdout and "Income: 13 Budget" in joined.stdout
        assert "Rich war" not in server.run("bo", "play", "--plain").stdout
