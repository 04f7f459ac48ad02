"""Names for the things in a scenario that say what each does, and so outlast a change of its id."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from conflict_tui.conflict2026.rules.scenario import Scenario

Role = Callable[[str, str], str]
"""From a table and an id in it."""


def roles_in(scenario: Scenario) -> Role:
    """Things that do the same are told apart by their order in the files."""
    found: dict[tuple[str, str], str] = {}

    def role(table: str, key: str) -> str:
        return found.get((table, key), "")

    def name(table: str, entries: Mapping[str, Any], does: Callable[[Any], object]) -> None:
        seen = Counter[str]()
        for key, entry in entries.items():
            kind = "".join(filter(str.isalnum, str(does(entry))))
            found[table, key] = f"{table[:3]}{kind}{seen[kind]}"
            seen[kind] += 1

    def made(stock: Mapping[str, int]) -> list[str]:
        return sorted(role("resources", each) for each in stock)

    for table in ("indexes", "resources", "specialists", "bands"):
        name(table, getattr(scenario, table), lambda _: "")
    name("buildings", scenario.buildings, lambda b: (b.sides, b.advanced, made(b.produces)))
    name("actors", scenario.actors, lambda a: (a.side, a.kind, a.arena is not None))
    name("actions", scenario.actions, lambda a: (a.sides, a.category, a.target))
    name(
        "paths",
        scenario.paths,
        lambda p: (p.side, [(c.kind, role("indexes", c.what)) for c in p.conditions]),
    )
    name("counters", scenario.counters, lambda c: (role("paths", c.path), bool(c.site_kinds)))
    name("sites", scenario.sites, lambda s: role("indexes", scenario.site_kinds[s.kind].index))
    name(
        "veterans",
        scenario.veterans,
        lambda v: [(t.when, t.by, t.sort, [e.do for e in t.effects]) for t in v.triggers[:2]],
    )
    return role
