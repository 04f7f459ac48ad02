"""The map's base layer, which depends on nothing that happens in a game."""

from functools import lru_cache

from attrs import field, frozen

from conflict_tui.conflict2026.map.block_terrain import block_rows, overall_colour
from conflict_tui.conflict2026.map.cells import Cell
from conflict_tui.conflict2026.map.line_terrain import line_rows
from conflict_tui.conflict2026.map.palette import GroundKind, MapStyle, ground_of, mix
from conflict_tui.conflict2026.map.raster import SEA, Raster, commonest, country_codes
from conflict_tui.conflict2026.map.views import Projection, Spot
from conflict_tui.conflict2026.rules.scenario import Scenario


def allegiances(scenario: Scenario) -> bytes:
    """Each country code's GroundKind, as a table for `bytes.translate`."""
    table = bytearray([GroundKind.OUTSIDE]) * 256
    table[SEA] = GroundKind.SEA
    owners = {country: id_ for id_, actor in scenario.actors.items() for country in actor.countries}
    owners |= {side.title(): side for side in scenario.sides}
    for country, code in country_codes().items():
        if country in owners:
            table[code] = ground_of(scenario, owners[country])
    return bytes(table)


@frozen(eq=False)
class Terrain:
    projection: Projection
    style: MapStyle
    allegiance: bytes
    rows: list[list[Cell]]
    grounds: list[bytes]
    """The ground that fills most of each cell."""
    _papers: dict[Spot, str] = field(factory=dict, init=False)

    def ground(self, spot: Spot) -> int:
        return self.grounds[spot[1]][spot[0]]

    def paper(self, spot: Spot) -> str:
        """The background for a sign or a letter in this cell."""
        if spot not in self._papers:
            fill = self.style.palette.tones[self.ground(spot)].fill
            if self.style.blocks and self.style.palette.technique == "shaded":
                # Halfway to the cell's colour: a border shows under a name, which stays legible.
                fill = mix(fill, overall_colour(self.rows[spot[1]][spot[0]]), 0.5)
            self._papers[spot] = fill
        return self._papers[spot]


@lru_cache(maxsize=16)
def terrain_for(projection: Projection, style: MapStyle, allegiance: bytes) -> Terrain:
    countries = Raster.of_countries(projection)
    grounds = countries.recoded(allegiance)
    if style.blocks:
        rows = block_rows(countries, grounds, style.palette)
    else:
        rows = line_rows(countries, grounds, style)
    filled = [bytes(map(commonest, row)) for row in grounds.cells()]
    return Terrain(projection, style, allegiance, rows, filled)
