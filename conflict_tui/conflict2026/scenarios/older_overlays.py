"""The older formats of a scenario, and how an overlay of format 2 lies over today's base.

Such an overlay may remove or reuse an id that the base now names in a counter, a trait, a measure
or a need. Those parts of the base are left out, since the overlay's author never met them.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from conflict_tui.conflict2026.scenarios.cards import keys_of_cards
from conflict_tui.conflict2026.scenarios.changes import names_in
from conflict_tui.storage.files.locations import STOCK_SCENARIO
from conflict_tui.storage.files.problems import Key, Problem
from conflict_tui.storage.files.toml_files import Document, tables_in
from conflict_tui.storage.files.versions import FileFormat

RELEASED = (STOCK_SCENARIO, "eight-weeks", "deep-war")
"""The scenarios of format 1. Each is kept as it was, in a folder inside the first edition's."""

_NEW_ACTIONS = ("bargain_for_votes", "emergency_purchase", "restore_command")
_SECOND_EFFECTS: dict[str, Document] = {
    "sanctions": {"do": "resource", "what": "diplomacy", "amount": -1, "on": "enemy"},
    "economic_siege": {"do": "blockade", "amount": 2},
    "government_crisis": {"do": "index", "what": "domestic_support", "amount": -3, "on": "enemy"},
    "emergency_economic_stabilization": {"do": "index", "what": "domestic_support", "amount": -2},
}
"""Each stood second in its action's `on_success` in format 2, and has since gone or moved."""


def drop_old_keys(document: Document) -> None:
    """Until format 3 a scenario could set its order of play, and put circumstances in groups."""
    tables = tables_in(document)
    tables.get("rules", {}).pop("running_order", None)
    for holder in (document, tables.get("deal", {})):
        for card in tables_in(holder.get("circumstances")).values():
            card.pop("group", None)


def _pin_base(document: Document) -> None:
    """An overlay of format 1 was written against the released tables, so it keeps them."""
    if (base := str(document.get("base")).lower()) in RELEASED:
        document["base"] = f"first-edition/{base}"


SCENARIO_FORMAT = FileFormat((_pin_base, drop_old_keys))


def adapt_base(base: Document, overlay: Document, removals: Iterable[str]) -> None:
    """Frees the ids that the overlay took first, and puts back what it or its cards name."""
    actions, keys = base["actions"], keys_of_cards(overlay)
    for removal in map(names_in, removals):
        match removal:
            case ("rules", "running_order"):
                base["rules"]["running_order"] = "alternate"
            case ("actions", name, "cost", resource) if resource in base["resources"]:
                actions.get(name, {}).setdefault("cost", {}).setdefault(resource, 1)
    for name in _NEW_ACTIONS:
        if name in tables_in(overlay.get("actions")) or ("actions", name, "name") in keys:
            del actions[name]
    for name, second in _SECOND_EFFECTS.items():
        labels = ("2", second["do"], second.get("what"))
        if any(key[:4] == ("actions", name, "on_success", each) for key in keys for each in labels):
            first, *rest = actions[name]["on_success"]
            others = (each for each in rest if (each["do"], each.get("what")) != labels[1:])
            actions[name]["on_success"] = [first, dict(second), *others]


def drop_newer_parts(
    document: Document, problems: Iterable[Problem], inherited: Callable[[Key], bool]
) -> list[Key]:
    """Removes the inherited parts that these problems are in, and returns their keys."""
    found = set[Key]()
    for problem in problems:
        with suppress(LookupError, TypeError, ValueError, AttributeError):  # Not in such a part.
            found.update(_parts(document, problem.key))
    # From the end of each list, and the inside of each table, so that the other keys stay true.
    dropped = sorted(filter(inherited, found), reverse=True)
    for *path, last in dropped:
        del _at(document, path)[last]
    return dropped


def _at(document: Any, key: Iterable[str | int]) -> Any:
    for name in key:
        document = document[name]
    return document


def _parts(document: Document, key: Key) -> list[Key]:
    """The least that can go without making what is left mean something else."""
    table, name, *inside = key
    entry = _at(document, key[:2])
    if table == "side_actions" and not inside:
        return [(each, name) for each in ("counters", "traits") if name in document.get(each, ())]
    if table == "counters" or (table == "traits" and len(inside) < 3):
        return [key[:2]]
    if table == "traits":
        one_of_many = inside[2] != "only_if" and inside[3:] and len(_at(document, key[:5])) > 1
        return [key[:6] if one_of_many else key[:4]]
    if table != "actions":
        return []
    if "only_if" in entry.get("needs", ()):
        return [key[:2]]
    if inside[:2] == ["needs", "unless"]:
        return [key[:5]]
    if inside[0] == "site_kinds":
        untargeted = entry.get("target") in ("site", "own_site")
        return [(*key[:2], each) for each in ("site_kinds", "target")[: 1 + untargeted]]
    if inside[2] == "per":
        return [(*key[:4], "per"), (*key[:4], "plus")]
    return [key[:4]] if _at(document, key[:4]).get("do") == "counter" else []
