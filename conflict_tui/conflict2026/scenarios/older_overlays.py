"""Lets an overlay that knows nothing of counters and traits lie over a base that has them.

Such an overlay may remove or reuse an id that the base now names in a counter, a trait, a measure
or a need. Those parts of the base are left out, since the overlay's author never met them.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from conflict_tui.storage.files.problems import Key, Problem
from conflict_tui.storage.files.toml_files import Document

_NEW_ACTIONS = ("bargain_for_votes", "restore_command")
_GONE = ("rules.running_order", "actions.legal_campaign.cost.budget")
"""Keys that the stock scenario had in format 2."""


def adapt_head(document: Document) -> None:
    """Mends `remove` and `only`, so that they mean over today's base what they meant."""
    removals, own, only = document.get("remove", []), document.get("actions"), document.get("only")
    if type(removals) is list:
        reused = [f"actions.{key}" for key in _NEW_ACTIONS if type(own) is dict and key in own]
        document["remove"] = [key for key in removals if str(key).lower() not in _GONE] + reused
    if type(only) is list and "actions" in only:
        only += ["counters", "traits"]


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
