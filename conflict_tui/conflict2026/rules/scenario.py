"""A scenario: its tables, and the ways in which the rules look things up in them."""

from functools import cached_property

from attrs import frozen

from conflict_tui.conflict2026.rules.lookups import Lookups, build_lookups
from conflict_tui.conflict2026.rules.tables import Action, CounterRule, Tables

_FOR_GOOD = CounterRule("")


@frozen(unsafe_hash=False)
class Scenario(Tables):
    def __hash__(self) -> int:  # type: ignore[override]
        """By identity: tables do not hash, and what follows from one scenario is worth caching."""
        return id(self)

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
