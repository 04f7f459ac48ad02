"""What storage needs to know of a game in order to save it."""

from collections.abc import Callable, Mapping
from typing import Any

from attrs import field, frozen

from conflict_tui.core.errors import IllegalDecision
from conflict_tui.games import describe
from conflict_tui.match.transcript import AnyTranscript
from conflict_tui.storage.files.problems import Faults
from conflict_tui.storage.files.reading import Reading
from conflict_tui.storage.files.schema import Schema
from conflict_tui.storage.files.toml_files import Document
from conflict_tui.storage.files.versions import Migration
from conflict_tui.storage.records.game_record import GameRecord


@frozen
class Savable:
    state: type
    decision: object
    event: object
    schema: Schema
    read_setup: Callable[[Document, Reading], object]
    faults: Callable[[AnyTranscript], Faults]
    """What is wrong with a transcript whose types are all sound."""
    title: Callable[[Any], str]
    standing: Callable[[AnyTranscript], str]
    """Who is ahead, or how it ended, in a few words."""
    detailed: Callable[[AnyTranscript, GameRecord], GameRecord]
    """Adds how it ended, and what each player did, to the record of a finished game."""
    migrations: Mapping[int, Migration] = field(factory=dict)
    """By the format that each leads to. It is given the tables `cursors`, `drafts`, `state`,
    `chapters` and `setup`, whose contents have not been checked."""


def savable(game: str) -> Savable:
    return describe(game).parts.saving


def decision_to_data(game: str, decision: object) -> Any:
    """Plain data, fit for JSON or TOML."""
    return savable(game).schema.to_data(decision, savable(game).decision)


def decision_from_data(game: str, data: object) -> object:
    """Trusts nothing in `data`. Raises IllegalDecision if it is not the shape of a decision."""
    kinds, reading = savable(game), Reading()
    decision = kinds.schema.read(kinds.decision, data, reading)
    if reading.problems:
        raise IllegalDecision(f"That is not a decision: {reading.problems[0]}")
    return decision
