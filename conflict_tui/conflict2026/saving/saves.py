"""How Conflict 2026 is saved."""

import re
from typing import Any

from conflict_tui.conflict2026.rules import events as ev
from conflict_tui.conflict2026.rules.decisions import Decision
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import State
from conflict_tui.conflict2026.rules.tables import SIDES
from conflict_tui.conflict2026.rules.victory import progress_now
from conflict_tui.conflict2026.saving.records import with_details
from conflict_tui.conflict2026.saving.save_checks import SavedGame, save_faults
from conflict_tui.conflict2026.scenarios.id_tables import id_tables
from conflict_tui.conflict2026.scenarios.loading import read_scenario
from conflict_tui.conflict2026.scenarios.older_overlays import drop_old_keys
from conflict_tui.conflict2026.text.wording import percent
from conflict_tui.storage.files.converters import ShortForm
from conflict_tui.storage.files.reading import Reading
from conflict_tui.storage.files.schema import Schema
from conflict_tui.storage.files.toml_files import Document
from conflict_tui.storage.saves.savable import Savable

# Changes are most of a save, so each is one string.
_CHANGE = re.compile(r"(\w+)\.(\w*)\.(\S*) (\d{1,18}) (\d{1,18})(?: (\w+))?", re.ASCII)


def _change_as_text(change: ev.Change) -> str:
    number = f"{change.kind}.{change.side}.{change.what}"
    return f"{number} {change.before} {change.after} {change.trait}".rstrip()


def _change_as_table(text: str) -> dict[str, Any] | None:
    if (found := _CHANGE.fullmatch(text.lower())) is None:
        return None
    kind, side, what, before, after, trait = found.groups()
    table = {"kind": kind, "side": side, "what": what, "before": int(before), "after": int(after)}
    return {**table, "trait": trait} if trait else table


def _to_format_3(body: Document) -> None:
    """Statuses become counters, and every game goes on in the rulebook's order of play."""
    drop_old_keys(body["setup"])
    _rename_statuses([body["state"], body["chapters"]])


def _rename_statuses(part: object, inside: str = "") -> None:
    if isinstance(part, dict):
        if inside in SIDES and isinstance(part.get("status"), dict):
            part["counters"] = part.pop("status")
        for key, value in part.items():
            _rename_statuses(value, key)
    elif isinstance(part, list):
        for place, item in enumerate(part):
            if isinstance(item, str):
                part[place] = re.sub(r"(?i)^status\.", "counters.", item)
            _rename_statuses(item)


def _read_setup(document: Document, reading: Reading) -> Scenario:
    scenario = read_scenario(document, own := Reading())
    reading.take(own, under="setup")
    reading.ids = id_tables(scenario)
    return scenario


def _standing(game: SavedGame) -> str:
    scenario, board = game.setup, game.state.board
    if board.outcome is None:
        nearest = dict.fromkeys(scenario.sides, 0.0)
        for key, path in scenario.paths.items():
            nearest[path.side] = max(nearest[path.side], progress_now(scenario, board, key))
        return ", ".join(
            f"{scenario.name_of(side)} {percent(done)}%" for side, done in nearest.items()
        )
    if board.outcome.winner is None:
        return "Ceasefire"
    how = "on time" if board.outcome.on_time else "resignation"
    how = scenario.paths[board.outcome.path].name if board.outcome.path else how
    return f"{scenario.name_of(board.outcome.winner)} won: {how}"


SAVING = Savable(
    state=State,
    decision=Decision,
    event=ev.Event,
    schema=Schema(
        {ev.Change: ShortForm(_change_as_text, _change_as_table, "stock.israel.budget 3 5")}
    ),
    read_setup=_read_setup,
    faults=save_faults,
    title=lambda scenario: scenario.name,
    standing=_standing,
    detailed=lambda game, bare: with_details(game.setup, game.state.board, game.events, bare),
    migrations={3: _to_format_3},
)
