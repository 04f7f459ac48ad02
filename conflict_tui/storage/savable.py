"""What storage needs to know of a game in order to save it."""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from attrs import frozen

from conflict_tui.core.errors import IllegalDecision
from conflict_tui.games import describe
from conflict_tui.match.transcript import AnyTranscript
from conflict_tui.storage.problems import Problem
from conflict_tui.storage.records import GameRecord
from conflict_tui.storage.strict import Reading, Schema
from conflict_tui.storage.toml_files import Document

if TYPE_CHECKING:
    from cattrs import Converter


@frozen
class Savable:
    state: type
    decision: object
    event: object
    schema: Schema
    spellings: Mapping[type, Callable[[Any], object]]
    """Short forms for the classes that a save is full of. `schema` reads them back."""
    read_setup: Callable[[Document, Reading], object]
    problems: Callable[[AnyTranscript], Iterable[Problem]]
    """What is wrong with a transcript whose types are all sound."""
    title: Callable[[Any], str]
    standing: Callable[[AnyTranscript], str]
    """Who is ahead, or how it ended, in a few words."""
    detailed: Callable[[AnyTranscript, GameRecord], GameRecord]
    """Adds how it ended, and what each player did, to the record of a finished game."""


def savable(game: str) -> Savable:
    saving: Savable = describe(game).load("saving")
    return saving


def to_data(game: str, thing: object, kind: object = None) -> Any:
    return _converter(game).unstructure(thing, kind)


def decision_to_data(game: str, decision: object) -> Any:
    """Plain data, fit for JSON or TOML."""
    return to_data(game, decision, savable(game).decision)


def decision_from_data(game: str, data: object) -> object:
    """Trusts nothing in `data`. Raises IllegalDecision if it is not the shape of a decision."""
    kinds, reading = savable(game), Reading()
    decision = kinds.schema.reader(kinds.decision)(data, (), reading)
    if reading.problems:
        raise IllegalDecision(f"That is not a decision: {reading.problems[0]}")
    return decision


@cache
def _converter(game: str) -> "Converter":
    # Opening a save needs no cattrs, which is slow to import.
    from conflict_tui.storage.unstructure import converter

    return converter(savable(game).spellings)
