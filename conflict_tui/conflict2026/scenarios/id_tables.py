"""The ids that the `IdOf` marks of a scenario, a state or an event can name, by table."""

from collections.abc import Collection, Mapping

from attrs import asdict

from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import WORLD
from conflict_tui.storage.files.toml_files import Document


def id_tables(scenario: Scenario) -> dict[str, Collection[str]]:
    """The tables of a scenario and of its rules, and the seats."""
    tables = {**asdict(scenario.rules, recurse=False), **asdict(scenario, recurse=False)}
    found = {name: table for name, table in tables.items() if isinstance(table, Mapping)}
    return {**found, "seats": (*scenario.sides, WORLD)}


def id_tables_in(document: Document, unread: Collection[str] = ()) -> dict[str, Collection[str]]:
    """The tables of a scenario that is yet to be read, but for those that may be incomplete."""
    return {
        name.lower(): dict.fromkeys(key.lower() for key in table)
        for name, table in document.items()
        if type(table) is dict and name not in unread
    }
