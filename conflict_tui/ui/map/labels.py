"""Places names on the map, the most important first, where they hide nothing else."""

from collections.abc import Iterable, Sequence

from attrs import frozen

from conflict_tui.storage.geography import load_geography
from conflict_tui.ui.map import signs
from conflict_tui.ui.map.cells import Layer, Pen, lettering, one_cell_each
from conflict_tui.ui.map.markers import Marker
from conflict_tui.ui.map.palette import Ground
from conflict_tui.ui.map.raster import country_codes
from conflict_tui.ui.map.terrain import Terrain
from conflict_tui.ui.map.views import LEVANT, Place, Spot

_CELLS_PER_LABEL = 70
_LEADER = 3


@frozen(eq=False)
class Label:
    cells: Layer
    marker: Marker | None = None


class _Page:
    """The cells that are spoken for."""

    def __init__(self, terrain: Terrain, taken: Iterable[Spot]) -> None:
        self.terrain = terrain
        self.taken = set(taken)
        self.labels: list[Label] = []

    def has_room(self, start: Spot, length: int) -> bool:
        """With a cell to spare at each end, so that two names never read as one."""
        x, y = start
        shows = self.terrain.projection.shows
        if not (shows(start) and shows((x + length - 1, y))):
            return False
        return not any((column, y) in self.taken for column in range(x - 1, x + length + 1))

    def add(self, cells: Layer, marker: Marker | None = None) -> None:
        self.taken.update(cells)
        self.labels.append(Label(cells, marker))


def place_labels(
    terrain: Terrain, markers: Sequence[Marker], allegiance: bytes, reserved: Iterable[Spot]
) -> list[Label]:
    projection = terrain.projection
    page = _Page(terrain, [*reserved, *(marker.spot for marker in markers if marker.label)])
    named = [marker for marker in markers if marker.label]
    if projection.area is LEVANT:
        for row in sorted({marker.spot[1] for marker in named}):
            _label_row(page, [marker for marker in named if marker.spot[1] == row])
        _name_countries(page, allegiance)
        return page.labels
    allowance = projection.width * projection.height // _CELLS_PER_LABEL + 2
    for marker in named:
        if marker.prominent and len(page.labels) < allowance:
            _label_beside(page, marker)
    allowance += _name_countries(page, allegiance)
    for marker in named:
        if not marker.prominent and len(page.labels) < allowance:
            _label_beside(page, marker)
    return page.labels


def _label_beside(page: _Page, marker: Marker) -> None:
    (x, y), length = marker.spot, len(marker.label)
    starts = [(x + 2, y), (x - length - 1, y)]
    if marker.cluster:
        starts.reverse()
    if marker.prominent:
        starts += [(x - length // 2, y - 1), (x - length // 2, y + 1)]
    for start in starts:
        if page.has_room(start, length):
            cells = lettering(marker.label, start, marker.label_pen)
            if start[1] == y:
                cells[x + 1 if start[0] > x else x - 1, y] = (" ", marker.label_pen)
            page.add(cells, marker)
            return


def _label_row(page: _Page, row: list[Marker]) -> None:
    """Where sites crowd a narrow country, a row's names stand to its two sides, in its order."""
    by_column = sorted(row, key=lambda marker: marker.spot[0])
    middle = page.terrain.projection.width // 2
    if len(row) == 1:
        cut = int(row[0].spot[0] <= middle or _sea_is_near(page.terrain, row[0].spot))
    else:
        cut = (len(row) + 1) // 2
    for group, step in ((by_column[:cut], -1), (by_column[cut:], 1)):
        while group and not _lead_out(page, group, by_column[0 if step < 0 else -1].spot, step):
            group.remove(max(group, key=row.index))


def _sea_is_near(terrain: Terrain, spot: Spot) -> bool:
    x, y = spot
    return Ground.SEA in terrain.grounds[y][max(0, x - 4) : x]


def _lead_out(page: _Page, group: list[Marker], outermost: Spot, step: int) -> bool:
    x, y = outermost
    terrain = page.terrain
    length = sum(len(marker.label) + 2 for marker in group) - 2
    reach = _LEADER
    while terrain.projection.shows((x + step * reach, y)):
        if terrain.ground((x + step * reach, y)) != Ground.ISRAEL:
            break
        reach += 1
    for gap in (reach, _LEADER, 1):
        start = x + gap + 1 if step > 0 else x - gap - length
        if page.has_room((start, y), length):
            break
    else:
        return False
    leader = signs.LEADER.glyph(terrain.inks.ascii), Pen(group[0].label_pen.ink)
    cells: Layer = {(x + step * along, y): leader for along in range(1, gap)}
    page.add(cells | {(x + step * gap, y): (" ", leader[1])})
    for marker in group:
        text = marker.label if marker is group[-1] else f"{marker.label}, "
        page.add(lettering(text, (start, y), marker.label_pen), marker)
        start += len(text)
    return True


def _name_countries(page: _Page, allegiance: bytes) -> int:
    """Returns how many names found room. Each must lie mostly on the ground that it names."""
    terrain, before = page.terrain, len(page.labels)
    for name in load_geography().names:
        code = country_codes().get(name.country)
        ground = Ground.SEA if code is None else allegiance[code]
        tones = terrain.inks.palette.tones[ground]
        is_side = ground in (Ground.ISRAEL, Ground.IRAN)
        text = one_cell_each(name.text)
        starts = (
            (x - len(text) // 2 + across, y + down)
            for x, y in (terrain.projection.spot(Place(*at)) for at in name.at)
            for down in (0, -1, 1)
            for across in (0, -2, 2)
        )
        for x, y in starts:
            if not page.has_room((x, y), len(text)):
                continue
            if terrain.grounds[y][x : x + len(text)].count(ground) >= 0.8 * len(text):
                pen = Pen(tones.ink, bold=True) if is_side else Pen(tones.faint)
                page.add(lettering(text, (x, y), pen))
                break
    return len(page.labels) - before
