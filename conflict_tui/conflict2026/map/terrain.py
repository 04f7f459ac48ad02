"""The map's base layer, which depends on nothing that happens in a game."""

from functools import lru_cache

from attrs import frozen

from conflict_tui.conflict2026.map.blocks import block_rows, cells_of, overall_colour
from conflict_tui.conflict2026.map.cells import Cell
from conflict_tui.conflict2026.map.lines import commonest, line_rows
from conflict_tui.conflict2026.map.palette import LandColours, MapColours, ground_of, mix
from conflict_tui.conflict2026.map.raster import SEA, Raster, country_codes
from conflict_tui.conflict2026.map.views import Projection, Spot
from conflict_tui.conflict2026.rules.scenario import Scenario


def allegiances(scenario: Scenario) -> bytes:
    """Each country code's Ground, as a table for `bytes.translate`."""
    table = bytearray([LandColours.OUTSIDE]) * 256
    table[SEA] = LandColours.SEA
    owners = {country: id_ for id_, actor in scenario.actors.items() for country in actor.countries}
    owners |= {side.title(): side for side in scenario.sides}
    for country, code in country_codes().items():
        if country in owners:
            table[code] = ground_of(scenario, owners[country])
    return bytes(table)


@frozen(eq=False)
class Terrain:
    projection: Projection
    inks: MapColours
    rows: list[list[Cell]]
    grounds: list[bytes]
    """The ground that fills most of each cell."""

    def ground(self, spot: Spot) -> int:
        return self.grounds[spot[1]][spot[0]]

    def paper(self, spot: Spot) -> str:
        """The background for a sign or a letter in this cell."""
        fill = self.inks.palette.tones[self.ground(spot)].fill
        if self.inks.blocks and self.inks.palette.technique == "shaded":
            # Halfway between the two: a rim neither breaks off under a name nor drowns it.
            return mix(fill, overall_colour(self.rows[spot[1]][spot[0]]), 0.5)
        return fill


@lru_cache(maxsize=16)
def terrain_for(projection: Projection, inks: MapColours, allegiance: bytes) -> Terrain:
    countries = Raster.of_countries(projection)
    grounds = countries.recoded(allegiance)
    if inks.blocks:
        rows = block_rows(countries, grounds, inks.palette)
    else:
        rows = line_rows(countries, grounds, inks)
    filled = [bytes(map(commonest, row)) for row in cells_of(grounds)]
    return Terrain(projection, inks, rows, filled)
