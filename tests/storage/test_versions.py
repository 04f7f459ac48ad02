import shutil
from pathlib import Path

import pytest

from conflict_tui.storage import settings
from conflict_tui.storage.files.versions import FileFormat, NewerFormat
from conflict_tui.storage.profile import Profile

THIRD = FileFormat((lambda d: d["steps"].append("1 to 2"), lambda d: d["steps"].append("2 to 3")))


@pytest.mark.parametrize(("number", "steps"), [(1, ["1 to 2", "2 to 3"]), (2, ["2 to 3"]), (3, [])])
def test_a_document_passes_through_each_later_migration_in_turn(number, steps):
    document = {"format": number, "steps": []}
    assert THIRD.upgrade(document, "file") == []
    assert document == {"steps": steps}


def test_a_later_format_is_refused_as_newer():
    with pytest.raises(NewerFormat, match="format 4; this version reads format 3"):
        THIRD.upgrade({"format": 4}, "file")


@pytest.mark.parametrize("number", [0, -1, True, "1", 1.5, [1]])
def test_a_format_that_never_was_is_a_problem(number):
    (problem,) = THIRD.upgrade({"format": number}, "file")
    assert str(problem) == "file: format: must be 1 or 2 or 3" + ", without quotes" * (
        number == "1"
    )


def test_one_kind_of_file_moves_on_without_the_others(tmp_path, monkeypatch):
    profile = Profile(shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "saves"))
    later = FileFormat((*settings.SETTINGS_FORMAT.migrations, lambda d: d.update(theme="dark")))
    monkeypatch.setattr(settings, "SETTINGS_FORMAT", later)
    assert (profile.settings().theme, profile.settings().glyphs) == ("dark", "basic")
    profile.save_settings(profile.settings())
    assert f"format = {later.number}" in (profile.folder / "settings.toml").read_text()
    assert all(entry.header for entry in profile.saves())
