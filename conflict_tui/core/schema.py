"""Marks for the types of stored fields, which tell the reader of a file what to check."""

from typing import Annotated

from attrs import frozen


@frozen
class Between:
    """The value lies from `low` to `high`, both included."""

    low: float
    high: float


@frozen(init=False)
class IdOf:
    """The value is a key of one of these top-level tables, or the field's empty default."""

    tables: tuple[str, ...]

    def __init__(self, *tables: str) -> None:
        object.__setattr__(self, "tables", tables)


Id = Annotated[str, IdOf()]
"""An id that no table lists. Like any id, it may be written in any letter case."""
AnyData = Annotated[object, "any data"]
"""Whatever TOML can hold, frozen. It is checked where it is used."""
