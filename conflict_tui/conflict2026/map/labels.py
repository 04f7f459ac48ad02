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


class LabelLayout:
    """The names, and the markers that have not given way to a name or a path."""

    def __init__(
        self,
        terrain: Terrain,
        markers: Sequence[Marker],
        reserved: Iterable[Spot],
        paths: Iterable[Spot],
    ) -> None:
        self._terrain, self._taken = terrain, set(reserved)
        self.labels: list[Label] = []
        self.markers: list[Marker] = []
        if terrain.projection.area is LEVANT:
            self._lay_out_crowded(markers)
        else:
            self._lay_out(markers, paths)
        names = {spot for label in self.labels for spot in label.cells}
        self.markers = [each for each in self.markers if each.label or each.spot not in names]

    def _lay_out(self, markers: Sequence[Marker], paths: Iterable[Spot]) -> None:
        projection = self._terrain.projection
        allowance = int(projection.detail * _LABELS_PER_DETAIL) + 3
        if projection.area not in (THEATRE, REGION):
            allowance *= 2
        self._mark(marker for marker in markers if marker.essential)
        on_paths = set(paths) - self._taken
        for marker in [marker for marker in self.markers if marker.prominent][:allowance]:
            self._label_beside(marker, on_paths)
        self._taken |= on_paths
        allowance += self._name_countries()
        self._mark(marker for marker in markers if not marker.essential)
        for marker in self.markers:
            if marker.label and not marker.prominent and len(self.labels) < allowance:
                self._label_beside(marker, set())

    def _lay_out_crowded(self, markers: Sequence[Marker]) -> None:
        """The markers that stand close together in one row share their leader lines."""
        self._mark(evolve(marker, essential=True) if marker.label else marker for marker in markers)
        named = [marker for marker in markers if marker.label]
        runs: list[list[Marker]] = []
        for marker in sorted(named, key=lambda marker: marker.spot[::-1]):
            if not (runs and _adjoin(runs[-1][-1], marker)):
                runs.append([])
            runs[-1].append(marker)
        for run in runs:
            self._label_run(run, named)
        self._name_countries()

    def _mark(self, markers: Iterable[Marker]) -> None:
        for marker in markers:
            x, y = marker.spot
            if marker.essential or self._taken.isdisjoint(((x - 1, y), (x, y), (x + 1, y))):
                self.markers.append(marker)
        self._taken.update(marker.spot for marker in self.markers if marker.label)

    def _has_room(self, start: Spot, length: int, before: int = 2, after: int = 2) -> bool:
        """With cells to spare at each end, so that a name is never read with the wrong sign."""
        x, y = start
        shows = self._terrain.projection.shows
        if not (shows(start) and shows((x + length - 1, y))):
            return False
        return self._taken.isdisjoint((at, y) for at in range(x - before, x + length + after))

    def _add(self, cells: Layer, marker: Marker | None = None) -> None:
        self._taken.update(cells)
        if marker and not self._terrain.style.blocks:
            # Among lines and textures, a name needs a blank at each end to stand clear.
            (west, y), (east, _) = min(cells), max(cells)
            ends = filter(self._terrain.projection.shows, ((west - 1, y), (east + 1, y)))
            cells = cells | {at: (" ", marker.label_pen) for at in ends if at not in self._taken}
        self.labels.append(Label(cells, marker))

    def _label_beside(self, marker: Marker, paths: set[Spot]) -> None:
        (x, y), length = marker.spot, len(marker.label)
        east, west = (x + 2, y, 1, 2), (x - length - 1, y, 2, 1)
        places = [west, east] if marker.cluster else [east, west]
        if marker.prominent:
            places += [(x - length // 2, y - 1, 2, 2), (x - length // 2, y + 1, 2, 2)]
            places += [(column, row, 1, 1) for column, row, _, _ in places]
        free = [place[:2] for place in places if self._has_room(place[:2], length, *place[2:])]
        if free:
            start = min(free, key=lambda at: (at[0] + length // 2, at[1]) in paths)
            cells = lettering(marker.label, start, marker.label_pen)
            if start[1] == y:
                cells[x + 1 if start[0] > x else x - 1, y] = (" ", marker.label_pen)
            self._add(cells, marker)

    def _label_run(self, run: list[Marker], ranked: list[Marker]) -> None:
        """Where sites crowd a narrow country, their names stand to its two sides, in order."""
        x, y = first = run[0].spot
        near_sea = GroundKind.SEA in self._terrain.grounds[y][max(0, x - 4) : x]
        seaward = near_sea or x <= self._terrain.projection.width // 2
        even = (len(run) + seaward) // 2
        shown = list(run)
        while shown:
            for cut in sorted(range(len(shown) + 1), key=lambda cut: abs(cut - even)):
                sides = ((shown[:cut], first, -1), (shown[cut:], run[-1].spot, 1))
                leads = [(*side, self._leader_length(*side)) for side in sides if side[0]]
                if all(gap for *_, gap in leads):
                    for lead in leads:
                        self._lead_out(*lead)
                    return
            shown.remove(max(shown, key=ranked.index))

    def _leader_length(self, group: list[Marker], outermost: Spot, step: int) -> int:
        """Clear of Israel if the names have room there, else shorter; 0 if they have none."""
        x, y = outermost
        terrain, length = self._terrain, _length(group)
        reach = _LEADER
        while terrain.projection.shows(spot := (x + step * reach, y)):
            if terrain.ground(spot) != GroundKind.ISRAEL:
                break
            reach += 1
        for gap in (reach, _LEADER, 1):
            start = x + gap + 1 if step > 0 else x - gap - length
            if self._has_room((start, y), length, *((1, 2) if step > 0 else (2, 1))):
                return gap
        return 0

    def _lead_out(self, group: list[Marker], outermost: Spot, step: int, gap: int) -> None:
        x, y = outermost
        start = x + gap + 1 if step > 0 else x - gap - _length(group)
        leader = symbols.LEADER.glyph(self._terrain.style.ascii), Pen(group[0].label_pen.ink)
        cells: Layer = {
            (x + step * along, y): leader
            for along in range(1, gap)
            if (x + step * along, y) not in self._taken
        }
        self._add(cells | {(x + step * gap, y): (" ", leader[1])})
        for marker in group:
            text = marker.label if marker is group[-1] else f"{marker.label}, "
            self._add(lettering(text, (start, y), marker.label_pen), marker)
            start += len(text)

    def _name_countries(self) -> int:
        """Returns how many names found room. Each must lie mostly on the ground that it names."""
        terrain, before = self._terrain, len(self.labels)
        clusters = {marker.label for marker in self.markers if marker.cluster}
        for name in load_geography().names:
            if name.text in clusters:
                continue
            code = country_codes().get(name.country)
            ground = GroundKind.SEA if code is None else terrain.allegiance[code]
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
                if not self._has_room((x, y), len(text)):
                    continue
                if terrain.grounds[y][x : x + len(text)].count(ground) >= 0.8 * len(text):
                    pen = Pen(tones.ink, bold=True) if is_side else Pen(tones.faint)
                    self._add(lettering(text, (x, y), pen))
                    break
        return len(self.labels) - before


def _adjoin(west: Marker, east: Marker) -> bool:
    """A leader line runs clear of Israel, so all of its sites in one row must share it."""
    close = east.spot[0] - west.spot[0] < _APART
    return west.spot[1] == east.spot[1] and (
        close or west.ground is east.ground is GroundKind.ISRAEL
    )


def _length(group: list[Marker]) -> int:
    return len(", ".join(marker.label for marker in group))
