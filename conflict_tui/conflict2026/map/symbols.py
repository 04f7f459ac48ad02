"""The signs on the map, each with its twin in ASCII."""

from typing import NamedTuple

from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import Site


class Sign(NamedTuple):
    drawn: str
    plain: str

    def glyph(self, ascii_only: bool) -> str:
        return self.plain if ascii_only else self.drawn


KINDS = {
    "city": Sign("●", "o"),
    "headquarters": Sign("★", "H"),
    "nuclear": Sign("☢", "N"),
    "energy": Sign("↯", "E"),
    "port": Sign("Ω", "P"),
    "infrastructure": Sign("■", "I"),
    "commercial_vessel": Sign("▼", "V"),
    "air_defense": Sign("◎", "D"),
    "garrison": Sign("⚑", "G"),
    "air_base": Sign("✈", "A"),
    "missile_base": Sign("▲", "M"),
    "drone_base": Sign("¤", "U"),
    "naval_base": Sign("Ψ", "W"),
}
OTHER_KIND = Sign("□", "?")
TOWN = Sign("•", "o")
CLUSTER = Sign("◆", "@")
NOT_A_TARGET = Sign("·", ".")
DESTROYED = Sign("✖", "X")
HIT = Sign("✸", "*")
MISS = Sign("×", "x")
LEADER = Sign("╌", "-")
POINTERS = Sign("▸", ">"), Sign("◂", "<")

MAJOR = 6
"""The rank from which a site stands out."""


def kind_sign(scenario: Scenario, kind: str) -> Sign:
    """A scenario's own kind borrows the sign of a stock one that damages the same index."""
    if kind in KINDS:
        return KINDS[kind]
    kinds = scenario.site_kinds
    index = kinds[kind].index
    alike = (sign for id_, sign in KINDS.items() if id_ in kinds and kinds[id_].index == index)
    return next(alike, OTHER_KIND)


def site_sign(scenario: Scenario, site: Site, condition: int) -> Sign:
    if not condition:
        return DESTROYED
    sign = kind_sign(scenario, site.kind)
    return TOWN if sign is KINDS["city"] and site.rank < MAJOR else sign
