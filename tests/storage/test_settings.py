import subprocess
import sys
from pathlib import Path

import pytest

from conflict_tui.core.errors import ConflictError
from conflict_tui.storage.files.locations import saves_folder, scenario_root
from conflict_tui.storage.profile import Profile
from conflict_tui.storage.settings import Settings
from tests.tools.storage.games import saved, young_war


def test_settings_come_back(tmp_path):
    settings = Settings("light", "off", "instant", "ascii", mouse=False)
    assert Profile(tmp_path / "new").settings() == Settings()
    Profile(tmp_path / "new").save_settings(settings)
    assert Profile(tmp_path / "new").settings() == settings


def test_one_bad_setting_keeps_its_default_and_spares_the_others(tmp_path):
    (tmp_path / "settings.toml").write_text('format = 1\nmouse = "false"\nTyping = "FAST"\nx = 1')
    assert Profile(tmp_path).settings() == Settings(typing="fast")


@pytest.mark.parametrize("content", [b"\xff\x00\x01", b"format = 2\nsound = true"])
def test_a_settings_file_that_cannot_be_read_is_kept_when_it_is_replaced(tmp_path, content):
    (tmp_path / "settings.toml").write_bytes(content)
    assert Profile(tmp_path).settings() == Settings()
    Profile(tmp_path).save_settings(Settings(mouse=False))
    assert (tmp_path / "settings.old").read_bytes() == content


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
