"""Reads the coasts, borders and place names that the map is drawn from."""

import json
from array import array
from functools import cache

from attrs import frozen

from conflict_tui.core.errors import ConflictError
from conflict_tui.storage.files.locations import scenario_root
from conflict_tui.storage.files.toml_files import read_document

CREDIT = "Made with Natural Earth. Towns from GeoNames, CC BY 4.0."


@frozen(eq=False)
class Outline:
    """A piece of a country. Each ring is lon, lat, lon, lat…; those after the first are holes."""

    country: str
    rings: tuple["array[float]", ...]
    west: float
    south: float
    east: float
    north: float


@frozen
class PlaceName:
    text: str
    country: str
    """Empty for a sea."""
    at: tuple[tuple[float, float], ...]
    """The (lat, lon) points at which it may stand, best first."""


@frozen(eq=False)
class Geography:
    outlines: tuple[Outline, ...]
    names: tuple[PlaceName, ...]


@cache
def load_geography() -> Geography:
    folder = scenario_root() / "map"
    try:
        outlines = [
            _outline(feature["properties"]["name"], polygon)
            for file in ("surroundings.geojson", "region.geojson")
            for feature in json.loads((folder / file).read_bytes())["features"]
            for polygon in feature["geometry"]["coordinates"]
        ]
        names = [
            PlaceName(
                str(name["text"]),
                str(name.get("country", "")),
                tuple((float(lat), float(lon)) for lat, lon in name["at"]),
            )
            for name in read_document(folder / "names.toml")["names"]
        ]
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise ConflictError(f"the map data in {folder} cannot be read: {error!r}") from error
    return Geography(tuple(outlines), tuple(names))


def _outline(country: str, polygon: list[list[list[float]]]) -> Outline:
    rings = tuple(array("d", [figure for point in ring for figure in point]) for ring in polygon)
    lons, lats = rings[0][::2], rings[0][1::2]
    return Outline(country, rings, min(lons), min(lats), max(lons), max(lats))
