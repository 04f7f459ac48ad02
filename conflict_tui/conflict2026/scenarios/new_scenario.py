"""Starts a scenario folder for a player to edit."""

import re
from contextlib import suppress
from pathlib import Path

import tomli_w

from conflict_tui.conflict2026.scenarios.older_overlays import SCENARIO_FORMAT
from conflict_tui.storage.files.locations import STOCK_SCENARIO, scenario_root
from conflict_tui.storage.files.overlays import HEAD
from conflict_tui.storage.files.problems import one_line, reason, refusal

_OVERLAY = f"""\
# An overlay gives only what differs from its base. Tables are merged key by key; any other
# value, a list too, replaces the base's. `conflict scenario new DIR` shows all there is to change.

format = {SCENARIO_FORMAT.number}
base = "{STOCK_SCENARIO}"
name = ""
description = "A scenario of my own."
# remove = ["actions.missile_salvo.on_launch"]

[rules]
escalation = 20 # at the start

[sides.israel.stock]
budget = 0

[sides.iran.stock]
budget = 0

# A card of your own for `--deal`, beside the shipped ones:
# [circumstances.hard_winter]
# name = "A hard winter"
# summary = "Damaged sites mend slowly."
# add.rules.site_repair = -5
"""


def new_scenario(folder: Path, *, overlay: bool = False) -> list[str]:
    """Named after its folder. Returns the files' names; raises BadFile and then leaves none."""
    stock = sorted((scenario_root() / STOCK_SCENARIO).glob("*.toml"))
    texts = {HEAD: _OVERLAY} if overlay else {p.name: p.read_text("utf-8") for p in stock}
    title = tomli_w.dumps({"name": one_line(folder.name).strip()[:60] or "My scenario"})
    texts[HEAD] = re.sub(r"(?m)^name = .*\n", lambda _: title, texts[HEAD], count=1)
    written: list[Path] = []
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise refusal(folder, "already exists and is not an empty folder; nothing was written")
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in texts.items():
            written.append(folder / name)
            written[-1].write_text(text, "utf-8")
    except OSError as error:
        for path in written:
            with suppress(OSError):
                path.unlink()
        raise refusal(folder, f"cannot be written: {reason(error)}") from None
    return list(texts)
