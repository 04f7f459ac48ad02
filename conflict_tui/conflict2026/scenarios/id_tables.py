"""The ids that the `IdOf` marks of a scenario, a state or an event can name, by table."""

from collections.abc import Collection, Mapping
from typing import get_args

from attrs import asdict

from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import WORLD
from conflict_tui.core.schema import IdOf
from conflict_tui.storage.files.toml_files import Document, tables_in


def id_tables(scenario: Scenario) -> dict[str, Collection[str]]:
    """The tables of a scenario and of its rules, and the seats."""
    tables = {**asdict(scenario.rules, recurse=False), **asdict(scenario, recurse=False)}
    found = {name: table for name, table in tables.items() if isinstance(table, Mapping)}
    return {**found, "seats": (*scenario.sides, WORLD)}


def id_tables_in(document: Document, unread: Collection[str] = ()) -> dict[str, Collection[str]]:
    """The tables of a scenario that is yet to be read, but for those that may be incomplete."""
    tables = (item for item in tables_in(document).items() if item[0] not in unread)
    return {name.lower(): dict.fromkeys(map(str.lower, table)) for name, table in tables}


def tables_named_by(kind: object) -> list[str]:
    return [name for mark in get_args(kind) if isinstance(mark, IdOf) for name in mark.tables]
