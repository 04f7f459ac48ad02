"""One view of the map: its still layers, and the cursor and flights to draw over them."""

from collections.abc import Sequence
from functools import lru_cache

from conflict_tui.conflict2026.map import symbols, trails
from conflict_tui.conflict2026.map.attacks import Attack
from conflict_tui.conflict2026.map.cells import Cell, Layer, Pen, lettering, runs_of
from conflict_tui.conflict2026.map.labels import Label, LabelLayout
from conflict_tui.conflict2026.map.markers import (
    SiteStatus,
    holdings_label,
    place_markers,
    place_of,
    short_name,
)
from conflict_tui.conflict2026.map.palette import GroundKind, MapStyle
from conflict_tui.conflict2026.map.terrain import allegiances, terrain_for
from conflict_tui.conflict2026.map.views import Area, Projection, Spot, next_area
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import MAX_CONDITION
from conflict_tui.ui.textual_patches.runs import Line

_ROOM_FOR_TABS = 60
_recent_markers = lru_cache(maxsize=4)(place_markers)
_recent_runs = lru_cache(maxsize=64)(runs_of)
"""Most rows of a composition are those of the one before."""


@lru_cache(maxsize=1024)
def _on_paper(pen: Pen, paper: str) -> Pen:
    return pen._replace(paper=paper)


class MapComposition:
    """From the bottom up: terrain, attack paths, names, hits and misses, sites, the view tabs."""

    def __init__(
        self,
        scenario: Scenario,
        projection: Projection,
        style: MapStyle,
        status: SiteStatus,
        attacks: Sequence[Attack] = (),
        tabs: Sequence[Area] = (),
    ) -> None:
        self.scenario, self.projection, self.style = scenario, projection, style
        self._status, self._attacks = status, tuple(attacks)
        self.terrain = terrain_for(projection, style, allegiances(scenario))
        self.tabs, tab_cells = self._lay_tabs(tabs)
        markers = _recent_markers(scenario, self.terrain, status, tuple(tab_cells))
        self._marker_of = {site: marker for marker in markers for site in marker.sites}

        flown = [self.trail(attack, self._attacks[:at]) for at, attack in enumerate(attacks)]
        self._paths = trails.path_cells(flown, style)
        self._signs = dict(item for e in flown for item in trails.outcome_cells(e, style).items())
        layout = LabelLayout(self.terrain, markers, [*tab_cells, *self._signs], self._paths)
        self.labels, self.markers = layout.labels, layout.markers
        self._names = {spot: cell for label in self.labels for spot, cell in label.cells.items()}
        self._signs |= {marker.spot: (marker.glyph, marker.pen) for marker in self.markers}
        self._signs |= tab_cells

        self.rows = [list(row) for row in self.terrain.rows]
        for (x, y), cell in self._on_terrain(self._paths | self._names | self._signs).items():
            self.rows[y][x] = cell
        self._lines = [_recent_runs(tuple(row)) for row in self.rows]

    def lines(self, over: Layer) -> list[Line]:
        """The picture, with a cursor or an attack in flight drawn over it."""
        changed: dict[int, list[Cell]] = {}
        for (x, y), cell in over.items():
            if self.projection.shows((x, y)):
                if y not in changed:
                    changed[y] = list(self.rows[y])
                changed[y][x] = cell
        return [runs_of(changed[y]) if y in changed else line for y, line in enumerate(self._lines)]

    def spot_of(self, site: str) -> Spot:
        """Where a site is drawn, or would be."""
        if marker := self._marker_of.get(site):
            return marker.spot
        return self.projection.spot(place_of(self.scenario.sites[site]))

    def sites_near(self, spot: Spot) -> list[str]:
        """What a click may have meant, likeliest first."""
        x, y = spot
        distances = {
            marker: distance
            for marker in self.markers
            if (distance := abs(marker.spot[0] - x) + 2 * abs(marker.spot[1] - y)) <= 3
        }
        for label in self.labels:
            if label.marker and spot in label.cells:
                distances[label.marker] = 0
        nearest_first = sorted(distances, key=distances.__getitem__)
        return [site for marker in nearest_first for site in marker.sites]

    def trail(self, attack: Attack, earlier: Sequence[Attack]) -> trails.Trail:
        target = self.spot_of(attack.site) if attack.site else self.projection.spot(attack.target)
        repeat = sum(each.side == attack.side and each.weapon == attack.weapon for each in earlier)
        return trails.trail_of(attack, self.terrain, target, repeat)

    def flight(self, trail: trails.Trail, progress: float) -> Layer:
        path, head = trails.flight_cells(trail, progress, self.style)
        covered = self._names.keys() | self._signs.keys()
        return self._on_terrain({at: cell for at, cell in path.items() if at not in covered} | head)

    def cursor(self, id_: str) -> Layer:
        """The chosen site's tag, in place of its usual name and of any names in the way."""
        tag, own = self._tag(id_), self._label_of(id_)
        bare: Layer = {
            spot: self._paths.get(spot) or self.terrain.rows[spot[1]][spot[0]]
            for label in self.labels
            if label is own or not tag.keys().isdisjoint(label.cells)
            for spot in label.cells
            if spot not in self._signs
        }
        return self._on_terrain(bare | tag)

    def under_cursor(self, id_: str, spot: Spot) -> bool:
        """A cluster does not count: a click on it opens the view in which its sites are apart."""
        marker = self._marker_of.get(id_)
        return spot in self._tag(id_) and not (marker and marker.cluster)

    def _label_of(self, id_: str) -> Label | None:
        marker = self._marker_of.get(id_)
        return next((label for label in self.labels if marker and label.marker is marker), None)

    def _tag(self, id_: str) -> Layer:
        site, condition = self.scenario.sites[id_], self._status.condition(id_)
        x, y = self.spot_of(id_)
        if not self.projection.shows((x, y)):
            return {}
        palette, plain = self.style.palette, self.style.ascii
        pen = Pen(palette.on_fire, palette.fire, bold=True, reverse=not palette.fire)
        pointer = Pen(palette.fire, bold=True)
        holds = holdings_label(self.scenario, id_, plain)
        note = f"{condition}% left" if condition < MAX_CONDITION else holds
        text = f" {short_name(site)} {note}".rstrip() + " "
        own = self._label_of(id_)
        leftward = own is not None and next(iter(own.cells))[0] < x
        start = x + 2
        if start + len(text) > self.projection.width or (leftward and len(text) < x):
            start = max(0, x - 1 - len(text))
        layer = lettering(text, (start, y), pen)
        layer[x - 1, y] = symbols.POINTERS[0].glyph(plain), pointer
        layer[x, y] = symbols.site_sign(self.scenario, site, condition).glyph(plain), pen
        layer[x + 1, y] = symbols.POINTERS[1].glyph(plain), pointer
        return layer

    def _on_terrain(self, layer: Layer) -> Layer:
        """The cells that are in the window, each on its own paper or else on the ground's."""
        paper = self.terrain.paper
        return {
            spot: (glyph, pen if pen.paper else _on_paper(pen, paper(spot)))
            for spot, (glyph, pen) in layer.items()
            if self.projection.shows(spot)
        }

    def _lay_tabs(self, areas: Sequence[Area]) -> tuple[dict[Spot, Area], Layer]:
        """Along the bottom left: every view if there is room, else the present one alone."""
        sea, here = self.style.palette.tones[GroundKind.SEA], self.projection.area
        roomy, following = self.projection.width >= _ROOM_FOR_TABS, next_area(here)
        views = [(area.name, area) for area in areas] if roomy else [(here.name, following)]
        tabs: dict[Spot, Area] = {}
        cells: Layer = {}
        for text, area in [("z", following), *views] if areas else ():
            current = text == here.name
            pen = Pen(sea.strong if current or text == "z" else sea.ink, sea.fill, current, current)
            tab = lettering(f" {text} ", (len(cells), self.projection.height - 1), pen)
            cells |= tab
            tabs |= dict.fromkeys(tab, area)
        return tabs, cells


composition_for = lru_cache(maxsize=4)(MapComposition)
"""Every step has a map of its own, and most show just what the step before did."""
