"""Places names on the map, the most important first, where they hide nothing else."""

from collections.abc import Iterable, Sequence

from attrs import evolve, frozen

from conflict_tui.conflict2026.map import symbols
from conflict_tui.conflict2026.map.cells import Layer, Pen, lettering, one_cell_each
from conflict_tui.conflict2026.map.markers import Marker
from conflict_tui.conflict2026.map.palette import GroundKind
from conflict_tui.conflict2026.map.raster import country_codes
from conflict_tui.conflict2026.map.terrain import Terrain
from conflict_tui.conflict2026.map.views import LEVANT, REGION, THEATRE, Place, Spot
from conflict_tui.conflict2026.scenarios.geography import load_geography

_LABELS_PER_DETAIL = 5
_LEADER = 3
_APART = 9
"""The columns between two sites from which they no longer share a leader line."""


@frozen(eq=False)
class Label:
    cells: Layer
    marker: Marker | None = None


class _LabelLayout:
    """The labels and markers placed so far, and the cells that they take."""

    def __init__(self, terrain: Terrain, taken: Iterable[Spot]) -> None:
        self.terrain = terrain
        self.taken = set(taken)
        self.labels: list[Label] = []
        self.markers: list[Marker] = []

    def mark(self, markers: Iterable[Marker]) -> None:
        for marker in markers:
            x, y = marker.spot
            if marker.essential or self.taken.isdisjoint(((x - 1, y), (x, y), (x + 1, y))):
                self.markers.append(marker)
        self.taken.update(marker.spot for marker in self.markers if marker.label)

    def has_room(self, start: Spot, length: int, before: int = 2, after: int = 2) -> bool:
        """With cells to spare at each end, so that a name is never read with the wrong sign."""
        x, y = start
        shows = self.terrain.projection.shows
        if not (shows(start) and shows((x + length - 1, y))):
            return False
        return not any(
            (column, y) in self.taken for column in range(x - before, x + length + after)
        )

    def add(self, cells: Layer, marker: Marker | None = None) -> None:
        self.taken.update(cells)
        if marker and not self.terrain.style.blocks:
            # Among lines and textures, a name needs a blank at each end to stand clear.
            (west, y), (east, _) = min(cells), max(cells)
            ends = [spot for spot in ((west - 1, y), (east + 1, y)) if spot not in self.taken]
            cells = cells | dict.fromkeys(ends, (" ", marker.label_pen))
        self.labels.append(Label(cells, marker))


def place_labels(
    terrain: Terrain,
    markers: Sequence[Marker],
    allegiance: bytes,
    reserved: Iterable[Spot],
    paths: Iterable[Spot],
) -> tuple[list[Label], list[Marker]]:
    """The names, and the markers that have not given way to a name or a path."""
    projection = terrain.projection
    layout = _LabelLayout(terrain, reserved)
    if projection.area is LEVANT:
        layout.mark(
            evolve(marker, essential=True) if marker.label else marker for marker in markers
        )
        named = [marker for marker in markers if marker.label]
        for run in _runs(named):
            _label_run(layout, run, named)
        _name_countries(layout, allegiance)
        return layout.labels, _uncovered(layout)
    allowance = int(projection.detail * _LABELS_PER_DETAIL) + 3
    if projection.area not in (THEATRE, REGION):
        allowance *= 2
    layout.mark(marker for marker in markers if marker.essential)
    on_paths = set(paths) - layout.taken
    for marker in [marker for marker in layout.markers if marker.prominent][:allowance]:
        _label_beside(layout, marker, on_paths)
    layout.taken |= on_paths
    allowance += _name_countries(layout, allegiance)
    layout.mark(marker for marker in markers if not marker.essential)
    for marker in layout.markers:
        if marker.label and not marker.prominent and len(layout.labels) < allowance:
            _label_beside(layout, marker, set())
    return layout.labels, _uncovered(layout)


def _uncovered(layout: _LabelLayout) -> list[Marker]:
    names = {spot for label in layout.labels for spot in label.cells}
    return [marker for marker in layout.markers if marker.label or marker.spot not in names]


def _label_beside(layout: _LabelLayout, marker: Marker, paths: set[Spot]) -> None:
    (x, y), length = marker.spot, len(marker.label)
    east, west = (x + 2, y, 1, 2), (x - length - 1, y, 2, 1)
    places = [west, east] if marker.cluster else [east, west]
    if marker.prominent:
        places += [(x - length // 2, y - 1, 2, 2), (x - length // 2, y + 1, 2, 2)]
        places += [(column, row, 1, 1) for column, row, _, _ in places]
    free = [place[:2] for place in places if layout.has_room(place[:2], length, *place[2:])]
    if free:
        start = min(free, key=lambda at: (at[0] + length // 2, at[1]) in paths)
        cells = lettering(marker.label, start, marker.label_pen)
        if start[1] == y:
            cells[x + 1 if start[0] > x else x - 1, y] = (" ", marker.label_pen)
        layout.add(cells, marker)


def _runs(markers: Iterable[Marker]) -> list[list[Marker]]:
    """Markers that stand close together in one row, from west to east."""
    runs: list[list[Marker]] = []
    for marker in sorted(markers, key=lambda marker: marker.spot[::-1]):
        if runs and _adjoin(runs[-1][-1], marker):
            runs[-1].append(marker)
        else:
            runs.append([marker])
    return runs


def _adjoin(west: Marker, east: Marker) -> bool:
    """A leader line runs clear of Israel, so all of its sites in one row must share it."""
    close = east.spot[0] - west.spot[0] < _APART
    return west.spot[1] == east.spot[1] and (
        close or west.ground is east.ground is GroundKind.ISRAEL
    )


def _label_run(layout: _LabelLayout, run: list[Marker], ranked: list[Marker]) -> None:
    """Where sites crowd a narrow country, their names stand to its two sides, in their order."""
    first = run[0].spot
    seaward = first[0] <= layout.terrain.projection.width // 2 or _sea_is_near(
        layout.terrain, first
    )
    even = (len(run) + seaward) // 2
    shown = list(run)
    while shown:
        for cut in sorted(range(len(shown) + 1), key=lambda cut: abs(cut - even)):
            sides = ((shown[:cut], first, -1), (shown[cut:], run[-1].spot, 1))
            leads = [(*side, _leader_length(layout, *side)) for side in sides if side[0]]
            if all(gap for *_, gap in leads):
                for lead in leads:
                    _lead_out(layout, *lead)
                return
        shown.remove(max(shown, key=ranked.index))


def _sea_is_near(terrain: Terrain, spot: Spot) -> bool:
    x, y = spot
    return GroundKind.SEA in terrain.grounds[y][max(0, x - 4) : x]


def _leader_length(layout: _LabelLayout, group: list[Marker], outermost: Spot, step: int) -> int:
    """Clear of Israel if there is room for the names there, else shorter; 0 if there is none."""
    x, y = outermost
    terrain, length = layout.terrain, _length(group)
    reach = _LEADER
    while terrain.projection.shows(spot := (x + step * reach, y)):
        if terrain.ground(spot) != GroundKind.ISRAEL:
            break
        reach += 1
    for gap in (reach, _LEADER, 1):
        start = x + gap + 1 if step > 0 else x - gap - length
        if layout.has_room((start, y), length, *((1, 2) if step > 0 else (2, 1))):
            return gap
    return 0


def _length(group: list[Marker]) -> int:
    return len(", ".join(marker.label for marker in group))


def _lead_out(
    layout: _LabelLayout, group: list[Marker], outermost: Spot, step: int, gap: int
) -> None:
    x, y = outermost
    start = x + gap + 1 if step > 0 else x - gap - _length(group)
    leader = symbols.LEADER.glyph(layout.terrain.style.ascii), Pen(group[0].label_pen.ink)
    cells: Layer = {
        (x + step * along, y): leader
        for along in range(1, gap)
        if (x + step * along, y) not in layout.taken
    }
    layout.add(cells | {(x + step * gap, y): (" ", leader[1])})
    for marker in group:
        text = marker.label if marker is group[-1] else f"{marker.label}, "
        layout.add(lettering(text, (start, y), marker.label_pen), marker)
        start += len(text)


def _name_countries(layout: _LabelLayout, allegiance: bytes) -> int:
    """Returns how many names found room. Each must lie mostly on the ground that it names."""
    terrain, before = layout.terrain, len(layout.labels)
    clusters = {marker.label for marker in layout.markers if marker.cluster}
    for name in load_geography().names:
        if name.text in clusters:
            continue
        code = country_codes().get(name.country)
        ground = GroundKind.SEA if code is None else allegiance[code]
        tones = terrain.style.palette.tones[ground]
        is_side = ground in (GroundKind.ISRAEL, GroundKind.IRAN)
        text = one_cell_each(name.text)
        starts = (
            (x - len(text) // 2 + across, y + down)
            for x, y in (terrain.projection.spot(Place(*at)) for at in name.at)
            for down in (0, -1, 1)
            for across in (0, -2, 2)
        )
        for x, y in starts:
            if not layout.has_room((x, y), len(text)):
                continue
            if terrain.grounds[y][x : x + len(text)].count(ground) >= 0.8 * len(text):
                pen = Pen(tones.ink, bold=True) if is_side else Pen(tones.faint)
                layout.add(lettering(text, (x, y), pen))
                break
    return len(layout.labels) - before
