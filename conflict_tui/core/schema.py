"""Marks on the fields of a scenario that tell the loader what to check."""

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
