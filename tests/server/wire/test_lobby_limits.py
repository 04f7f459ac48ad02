import re
from pathlib import Path

import pytest
from attrs import fields

from conflict_tui.server.wire.limits import Limits

MANUAL = Path(__file__).parents[3] / "docs" / "hosting.md"


@pytest.mark.parametrize("limit", fields(Limits), ids=lambda f: f.name)
def test_the_manual_gives_each_limit_with_its_default(limit):
    option = limit.name.replace("_", "-")
    row = rf"^\|[^|]*`--{option}`[^|]*\|[^|]*\b{limit.default}\b"
    assert re.search(row, MANUAL.read_text(encoding="utf-8"), re.MULTILINE)
