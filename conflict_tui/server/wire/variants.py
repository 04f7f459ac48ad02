"""The games that the lobby offers, as each describes itself in its "hosting" part."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from conflict_tui.core.errors import ConflictError
from conflict_tui.games import GAMES, describe
from conflict_tui.match.hosting import Hosting, Variant

ME, OPEN = "me", "open"
"""Who is to hold a seat of a new match, unless an AI is."""


@cache
def hosting(game: str) -> Hosting[Any]:
    return describe(game).parts.hosting


def variants_of(game: str) -> Mapping[str, Variant]:
    return hosting(game).variants()


def title_of(game: str, variant: str) -> str:
    found = variants_of(game).get(variant)
    return variant if found is None else found.title


def seats_of(game: str, variant: str) -> tuple[str, ...]:
    """The seats that a person may hold."""
    if game not in GAMES or variant not in variants_of(game):
        raise ConflictError("This server does not have that game.")
    return variants_of(game)[variant].seats


def teams_of(game: str, variant: str) -> tuple[tuple[str, ...], ...]:
    found = variants_of(game)[variant]
    return found.teams or tuple((seat,) for seat in found.seats)


@cache
def shipped_setups() -> tuple[object, ...]:
    return tuple(setup for game in GAMES for setup in hosting(game).shipped_setups())


def canonical(setup: object) -> object:
    """A shipped scenario itself in place of a copy, so that its caches serve every match."""
    return next((shipped for shipped in shipped_setups() if shipped == setup), setup)
