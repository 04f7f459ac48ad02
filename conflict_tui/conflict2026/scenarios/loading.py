"""Loads a scenario folder, which is either whole or an overlay on a shipped one."""

import os
from functools import cache
from pathlib import Path

from attrs import fields_dict, frozen

from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.scenarios import older_overlays
from conflict_tui.conflict2026.scenarios.card_checks import card_problems, combination_problems
from conflict_tui.conflict2026.scenarios.cards import faults, join_dotted_keys
from conflict_tui.conflict2026.scenarios.checks import scenario_problems
from conflict_tui.conflict2026.scenarios.id_tables import id_tables_in
from conflict_tui.conflict2026.scenarios.playability import map_notes, size_problems
from conflict_tui.storage.files.locations import STOCK_SCENARIO, scenario_root
from conflict_tui.storage.files.overlays import HEAD, Layer
from conflict_tui.storage.files.problems import MISSING, BadFile, Problem, hint, quoted, refusal
from conflict_tui.storage.files.reading import Reading
from conflict_tui.storage.files.schema import read
from conflict_tui.storage.files.toml_files import Document, read_document

_OTHER_BASES = ("missions/bare", *(f"first-edition/{name}" for name in older_overlays.RELEASED))


@frozen
class Listing:
    """What the New game screen says of a scenario before it is loaded."""

    path: Path
    name: str
    description: str


@frozen
class _Overlay:
    base: str = ""
    remove: tuple[str, ...] = ()
    only: tuple[str, ...] = ()


def load_scenario(path: Path | None = None) -> Scenario:
    """The scenario in a folder, or the shipped one of that name. Raises BadFile."""
    return _stock() if path is None else inspect_scenario(path, hands=False)[0]


def inspect_scenario(path: Path, *, hands: bool = True) -> tuple[Scenario, tuple[Problem, ...]]:
    """The scenario, and notes on whatever was not taken quite as written.

    `hands` also tries the scenario's own cards with one another, which can take seconds.
    """
    folder = _folder_for(path)
    layer, older = _layers(folder)
    notes = _fit_to_base(layer) if older else []
    reading = Reading()
    scenario = read_scenario(layer.document, reading, unread=layer.unread)
    # Each of these takes for granted that those before it have found nothing.
    for check in (size_problems, card_problems, combination_problems)[: 3 if hands else 2]:
        if not (layer.problems or reading.problems):
            reading.add(check(scenario))
    problems = layer.problems + [
        layer.placed(problem)
        for problem in reading.problems
        if not (layer.unread and problem.cause == MISSING and len(problem.key) == 1)
    ]
    if problems:
        # Only the first few are shown, so the author's own files come before the base's.
        problems.sort(key=lambda problem: (Path(problem.file).parent != folder, problem.file))
        raise BadFile(problems)
    notes += map_notes(scenario)
    if hands and layer.inherits(("name",)):
        cause = f"is not given, so games of this overlay are listed as {quoted(scenario.name)}"
        notes.append(Problem(("name",), cause, str(folder / HEAD)))
    return scenario, tuple(map(layer.placed, reading.notes + notes))


def _fit_to_base(layer: Layer) -> list[Problem]:
    """Leaves out what cannot work between an older overlay and its base, with a note on each."""
    notes: list[Problem] = []
    while True:
        reading = Reading()
        scenario = read_scenario(layer.document, reading, unread=layer.unread)
        cards = (*scenario.circumstances.values(), *scenario.cabinets.values())
        problems = reading.problems or [p for card in cards for p in faults(scenario, [card])]
        if not (
            dropped := older_overlays.drop_newer_parts(layer.document, problems, layer.inherits)
        ):
            return notes
        notes += [Problem(key, "is left out: it cannot work in this overlay") for key in dropped]


def read_scenario(document: Document, reading: Reading, unread: set[str] | None = None) -> Scenario:
    """From a folder's files or from a save. `unread` names tables that may be incomplete."""
    join_dotted_keys(document, reading)
    reading.ids = id_tables_in(document, unread or ())
    scenario = read(Scenario, document, reading)
    # With a table unread or absent, every mention of its ids would be reported in vain.
    if not unread and all(len(p.key) > 1 or p.cause != MISSING for p in reading.problems):
        reading.add(scenario_problems(scenario))
    return scenario


def list_scenarios(*folders: Path) -> tuple[Listing, ...]:
    """The stock scenario, the other shipped ones, and those inside `folders`."""
    found = sorted(_shipped().values(), key=lambda path: (path.name != STOCK_SCENARIO, path.name))
    for folder in folders:
        found += _scenarios_in(folder)
    return tuple(map(listing, found))


@cache
def _stock() -> Scenario:
    return load_scenario(scenario_root() / STOCK_SCENARIO)


def _shipped() -> dict[str, Path]:
    return {path.name: path for path in _scenarios_in(scenario_root())}


def _scenarios_in(folder: Path) -> list[Path]:
    try:
        return sorted(head.parent for head in folder.glob(f"*/{HEAD}"))
    except OSError:
        return []


def listing(folder: Path) -> Listing:
    """A scenario that is broken is still listed; loading it says why."""
    try:
        head = {key.lower(): value for key, value in read_document(folder / HEAD).items()}
    except BadFile:
        head = {}
    name, description = (read(str, head.get(key, ""), Reading()) for key in ("name", "description"))
    return Listing(folder, name or quoted(folder.name), description)


def _folder_for(path: Path) -> Path:
    if path.name.lower() == HEAD:
        return path.parent
    shipped = _shipped().get(str(path).lower())
    if shipped is None and len(path.parts) == 1 and not os.path.lexists(path):
        names = ", ".join(_shipped())
        raise refusal(path, f"is neither a folder nor one of the shipped scenarios: {names}")
    return shipped if shipped and not path.is_dir() else path


def _layers(folder: Path) -> tuple[Layer, bool]:
    """Laid over its bases; and whether it was written for a base that has since changed."""
    layer = Layer(folder)
    document, written_as = layer.document, layer.document.get("format")
    if "scenario" in layer.unread:
        raise BadFile(layer.problems)  # It may name a base, without which nothing can be judged.
    layer.problems += older_overlays.SCENARIO_FORMAT.upgrade(document, layer.file_of(("format",)))
    keys = {key: document.pop(key) for key in fields_dict(_Overlay) if key in document}
    if not keys:
        return layer, False
    reading, shipped = Reading(), _shipped()
    overlay = read(_Overlay, keys, reading)
    name, only = overlay.base.lower(), overlay.only
    known = name in shipped or name in _OTHER_BASES
    if not (known or reading.problems):
        cause = f"{quoted(name)} is not a shipped scenario{hint(name, shipped)}"
        reading.fault(("base",), cause if name else MISSING)
    layer.problems += map(layer.placed, reading.problems)
    if not known:
        raise BadFile(layer.problems)
    base = _layers(scenario_root() / name)[0]
    if older := written_as == 2 and name in older_overlays.RELEASED:
        older_overlays.adapt_base(base.document, document, overlay.remove)
        only += ("counters", "traits") if "actions" in only else ()
    layer.lay_over(base, overlay.remove, only)
    return layer, older
