"""A scenario: its tables, and the ways in which the rules look things up in them."""

from functools import cached_property

from attrs import frozen

from conflict_tui.conflict2026.rules.lookups import Lookups, build_lookups
from conflict_tui.conflict2026.rules.tables import Action, Tables


@frozen(unsafe_hash=False)
class Scenario(Tables):
    def __hash__(self) -> int:  # type: ignore[override]
        """By identity: tables do not hash, and what follows from one scenario is worth caching."""
        return id(self)

    @cached_property
    def lookups(self) -> Lookups:
        return build_lookups(self)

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
        ):  # fmt: skip
            if thing in table:
                return table[thing].name
        return thing.replace("_", " ").title()
