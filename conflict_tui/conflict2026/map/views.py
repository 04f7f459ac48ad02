"""The parts of the region that the map can show, and how each is fitted to a window."""

from math import cos, radians
from typing import NamedTuple

from attrs import frozen

Spot = tuple[int, int]
"""A cell: column and row."""


class Place(NamedTuple):
    lat: float
    lon: float


@frozen
class Area:
    """What a view must take in. A window of another shape shows more around it."""

    name: str
    west: float
    south: float
    east: float
    north: float
    stretch: float = 1.35
    """How far it may be widened to fill a wide window."""
    least_columns: float = 0
    """To a degree, however much that stretches it: in a low window its sites would collide."""

    def holds(self, place: Place) -> bool:
        return self.south <= place.lat <= self.north and self.west <= place.lon <= self.east


THEATRE = Area("Theatre", 30.5, 23.2, 63.0, 40.6)
LEVANT = Area("Levant", 33.0, 29.4, 37.4, 34.6, stretch=2.3, least_columns=13)
IRAN = Area("Iran", 43.6, 24.7, 63.6, 39.6, stretch=1.6)
GULF = Area("Gulf", 46.6, 23.2, 61.4, 31.0)
REGION = Area("Region", 30.5, 13.6, 63.0, 40.8, stretch=1.6)
"""The theatre with Yemen."""
AREAS = (THEATRE, LEVANT, IRAN, GULF, REGION)


def next_area(area: Area) -> Area:
    return AREAS[(AREAS.index(area) + 1) % len(AREAS)]


@frozen
class Projection:
    """Equirectangular, corrected for the centre's latitude. A cell is twice as tall as wide."""

    area: Area
    width: int
    height: int
    west: float
    north: float
    columns_per_degree: float
    rows_per_degree: float

    @classmethod
    def fit(cls, area: Area, width: int, height: int) -> "Projection":
        lat, lon = (area.south + area.north) / 2, (area.west + area.east) / 2
        true_shape = 2 * cos(radians(lat))
        across = width / (area.east - area.west)
        # Half a row is kept back, so that a place on the area's edge falls inside the window.
        rows = min((height - 0.5) / (area.north - area.south), across / true_shape * 1.15)
        columns = min(across, max(rows * true_shape * area.stretch, area.least_columns))
        west, north = lon - width / 2 / columns, lat + height / 2 / rows
        return cls(area, width, height, west, north, columns, rows)

    @property
    def detail(self) -> float:
        """Cells to a square degree."""
        return self.columns_per_degree * self.rows_per_degree

    def point(self, place: Place) -> tuple[float, float]:
        """In cells from the top left corner."""
        return (
            (place.lon - self.west) * self.columns_per_degree,
            (self.north - place.lat) * self.rows_per_degree,
        )

    def spot(self, place: Place) -> Spot:
        x, y = self.point(place)
        return int(x // 1), int(y // 1)

    def shows(self, spot: Spot) -> bool:
        return 0 <= spot[0] < self.width and 0 <= spot[1] < self.height
