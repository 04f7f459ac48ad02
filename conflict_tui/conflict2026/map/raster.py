"""Fills the countries into a grid of dots, two across and four down for each cell.

A grid is one `bytes`, row after row. Read as a single large integer, it can be compared with
its own neighbours by a few shifts, far faster than dot by dot.
"""

from collections.abc import Iterator
from functools import cache
from math import ceil

from attrs import frozen

from conflict_tui.conflict2026.map.views import Projection
from conflict_tui.conflict2026.scenarios.geography import Outline, load_geography

ACROSS, DOWN = 2, 4
SEA = 0

Dots = tuple[int, ...]
"""A cell's eight dots, in reading order."""

BRAILLE_BITS = (0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80)
"""For a cell's dots in reading order."""
_ANY = bytes([0] + [1] * 255)


@cache
def country_codes() -> dict[str, int]:
    names = dict.fromkeys(outline.country for outline in load_geography().outlines)
    return {name: code for code, name in enumerate(names, SEA + 1)}


@frozen(eq=False)
class Raster:
    dots: bytes
    width: int

    @classmethod
    def of_countries(cls, projection: Projection) -> "Raster":
        width, height = projection.width * ACROSS, projection.height * DOWN
        east = projection.west + projection.width / projection.columns_per_degree
        south = projection.north - projection.height / projection.rows_per_degree
        dots = bytearray(width * height)
        for outline in load_geography().outlines:
            if (
                outline.west < east
                and outline.east > projection.west
                and outline.south < projection.north
                and outline.north > south
            ):
                paint = bytes([country_codes()[outline.country]])
                for row, crossings in _crossings(outline, projection).items():
                    crossings.sort()
                    for start, end in zip(crossings[::2], crossings[1::2], strict=True):
                        start, end = max(start, 0), min(end, width)
                        if start < end:
                            dots[row * width + start : row * width + end] = paint * (end - start)
        return cls(bytes(dots), width)

    def recoded(self, table: bytes) -> "Raster":
        return Raster(self.dots.translate(table), self.width)

    def rows(self) -> list[bytes]:
        return [self.dots[at : at + self.width] for at in range(0, len(self.dots), self.width)]

    def cells(self) -> Iterator[Iterator[Dots]]:
        """Row by row, the dots of each cell."""
        rows = self.rows()
        for top in range(0, len(rows), DOWN):
            halves = [row[side::2] for row in rows[top : top + DOWN] for side in (0, 1)]
            yield zip(*halves, strict=True)

    def as_number(self) -> int:
        return int.from_bytes(self.dots)

    def from_number(self, number: int) -> "Raster":
        return Raster(number.to_bytes(len(self.dots)), self.width)

    def seams(self) -> int:
        """A 1 at each dot that differs from the one to its left or the one above."""
        sideways, upright = self._differences()
        return sideways | upright

    def edges(self) -> int:
        """A 1 on both sides of each seam."""
        sideways, upright = self._differences()
        return sideways | sideways << 8 | upright | upright << 8 * self.width

    def widened(self, marks: int, times: int) -> int:
        """`marks`, spread to their neighbours."""
        row = 8 * self.width
        has_left, has_above = self._with_neighbours()
        for _ in range(times):
            marks |= (
                marks >> 8 & has_left
                | (marks & has_left) << 8
                | marks >> row
                | (marks & has_above) << row
            )
        return marks

    def _differences(self) -> tuple[int, int]:
        number = self.as_number()
        has_left, has_above = self._with_neighbours()
        sideways = self.from_number(number ^ number >> 8).recoded(_ANY)
        upright = self.from_number(number ^ number >> 8 * self.width).recoded(_ANY)
        return sideways.as_number() & has_left, upright.as_number() & has_above

    def _with_neighbours(self) -> tuple[int, int]:
        size = len(self.dots)
        has_left = (b"\0" + b"\1" * (self.width - 1)) * (size // self.width)
        return int.from_bytes(has_left), int.from_bytes(b"\1" * (size - self.width))


def _crossings(outline: Outline, projection: Projection) -> dict[int, list[int]]:
    """For each row of dots, the columns at which it passes into or out of the outline."""
    across, down = projection.columns_per_degree * ACROSS, projection.rows_per_degree * DOWN
    west, north, height = projection.west, projection.north, projection.height * DOWN
    crossings: dict[int, list[int]] = {}
    for ring in outline.rings:
        ys = [(north - lat) * down - 0.5 for lat in ring[1::2]]
        rows = [ceil(y) for y in ys]
        for at in range(len(rows) - 1):
            if rows[at] != rows[at + 1]:
                # Always from the top, so that two neighbours round their border alike.
                top, bottom = (at, at + 1) if rows[at] < rows[at + 1] else (at + 1, at)
                x = (ring[2 * top] - west) * across - 0.5
                slope = (ring[2 * bottom] - ring[2 * top]) * across / (ys[bottom] - ys[top])
                for row in range(max(rows[top], 0), min(rows[bottom], height)):
                    crossings.setdefault(row, []).append(ceil(x + (row - ys[top]) * slope))
    return crossings


def commonest(dots: Dots) -> int:
    return dots[3] if dots.count(dots[3]) > 4 else max(dots, key=dots.count)


def braille(bits: int) -> str:
    return chr(0x2800 + bits)
