import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from conflict_tui.core.errors import ConflictError
from conflict_tui.storage.files import locations
from conflict_tui.storage.files.locations import saves_folder, scenario_root
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.settings import Settings
from conflict_tui.ui import flows
from conflict_tui.ui.pace import Pace
from tests.tools.headless import running
from tests.tools.storage.games import saved, young_war


def test_settings_come_back(tmp_path):
    settings = Settings("light", "off", "instant", "ascii", mouse=False)
    assert Profile(tmp_path / "new").settings() == Settings()
    Profile(tmp_path / "new").save_settings(settings)
    assert Profile(tmp_path / "new").settings() == settings


def test_one_bad_setting_keeps_its_default_and_spares_the_others(tmp_path):
    (tmp_path / "settings.toml").write_text('format = 1\nmouse = "false"\nTyping = "FAST"\nx = 1')
    assert Profile(tmp_path).settings() == Settings(typing="fast")


@pytest.mark.parametrize("content", [b"\xff\x00\x01", b"format = 1\nsound = true"])
def test_a_settings_file_that_cannot_be_read_is_kept_when_it_is_replaced(tmp_path, content):
    (tmp_path / "settings.toml").write_bytes(content)
    assert Profile(tmp_path).settings() == Settings()
    Profile(tmp_path).save_settings(Settings(mouse=False))
    assert (tmp_path / "settings.old").read_bytes() == content


def test_the_settings_of_a_newer_version_are_left_alone(tmp_path):
    (tmp_path / "settings.toml").write_text("format = 99")
    with pytest.raises(ConflictError, match="newer version"):
        Profile(tmp_path).change_settings(mouse=False)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["format = 99"]


async def test_a_change_in_one_window_leaves_that_of_another(tmp_path):
    async with running(tmp_path, flows.settings) as game:
        pace = Pace(Profile(tmp_path), Settings())
        Profile(tmp_path).change_settings(typing="instant")
        await game.press("right")
        pace.switch()
    assert Profile(tmp_path).settings() == Settings(
        theme="light", typing="instant", brisk=True, brisk_offered=True
    )


@pytest.mark.parametrize("used", ["Library/Application Support", "xdg", None])
def test_on_macos_the_folder_is_the_one_that_has_been_in_use(tmp_path, monkeypatch, used):
    monkeypatch.setattr(locations, "_PACKAGE", tmp_path / "installed")
    monkeypatch.setattr(locations, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.delenv("CONFLICT_SAVES", raising=False)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "xdg"))
    folder = tmp_path / (used or "Library/Application Support") / "conflict"
    if used:
        folder.mkdir(parents=True)
    assert locations.saves_folder() == folder


def test_settings_that_cannot_be_saved_say_so(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ConflictError, match="could not be saved"):
        Profile(tmp_path / "file").save_settings(Settings())


def test_the_flag_outranks_the_environment_which_outranks_the_checkout(monkeypatch):
    monkeypatch.setenv("CONFLICT_SAVES", "~/games")
    assert saves_folder(Path("here")) == Path("here")
    assert saves_folder() == Path.home() / "games"
    monkeypatch.setenv("CONFLICT_SAVES", "")
    assert saves_folder() == scenario_root().parent / "saves"


def test_launch_imports_no_cattrs_and_the_list_of_saves_no_rules(tmp_path):
    saved(Profile(tmp_path), young_war())
    Profile(tmp_path).save_settings(Settings())
    script = """
import pathlib, sys
from conflict_tui.storage.profile import Profile
profile = Profile(pathlib.Path(sys.argv[1]))
assert profile.settings().mouse and "cattrs" not in sys.modules
assert profile.saves()[0].header
assert not {"conflict_tui.conflict2026.rules", "conflict_tui.classic"} & set(sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script, tmp_path], check=False).returncode == 0
