"""A scenario: its tables, and the ways in which the rules look things up in them."""

import pickle
import zlib
from functools import cached_property, lru_cache

from attrs import asdict, frozen

from conflict_tui.conflict2026.rules.lookups import Lookups, build_lookups
from conflict_tui.conflict2026.rules.tables import Action, CounterRule, Tables

_FOR_GOOD = CounterRule("")


@frozen(eq=False)
class Scenario(Tables):
    def __eq__(self, other: object) -> bool:
        return self is other or Tables.__eq__(self, other)

    __hash__ = object.__hash__  # type: ignore[assignment]
    """By identity: tables do not hash, and what follows from one scenario is worth caching."""

    def __reduce__(self) -> tuple[object, tuple[bytes]]:
        """It goes with each job. A worker that has had it lately keeps its copy, and the caches."""
        return _unpacked, (self._packed,)

    @cached_property
    def _packed(self) -> bytes:
        return zlib.compress(pickle.dumps(asdict(self, recurse=False)), zlib.Z_BEST_SPEED)

    @cached_property
    def lookups(self) -> Lookups:
        return build_lookups(self)

    def counter_rule(self, key: str) -> CounterRule:
        """For any key of a nation's counters. Unlocks and used partners are 0 or 1 for good."""
        return self.lookups.counters.get(key.partition(":")[0], _FOR_GOOD)

    def action_of(self, actor: str, action: str) -> Action:
        """A side actor uses its own version of an action, and else the main players'."""
        if actor not in self.sides and action in self.side_actions:
            return self.side_actions[action]
        return self.actions[action]

    def name_of(self, thing: str) -> str:
        """The name of anything that can be a target, held or spent."""
        for table in (
            self.sides, self.actors, self.sites, self.buildings, self.indexes,
            self.resources, self.specialists, self.actions, self.side_actions, self.paths,
            self.veterans, self.traits, self.counters,
        ):  # fmt: skip
            if thing in table:
                return table[thing].name
        counter, _, site = thing.partition(":")
        if site in self.sites and counter in self.lookups.counters:
            return f"{self.lookups.counters[counter].name} at {self.sites[site].name}"
        return thing.replace("_", " ").title()


@lru_cache(maxsize=16)
def _unpacked(packed: bytes) -> Scenario:
    return Scenario(**pickle.loads(zlib.decompress(packed)))
