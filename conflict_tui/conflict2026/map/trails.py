"""The path of an attack: its shape for each weapon, in flight and once it has landed."""

from collections.abc import Iterable, Sequence
from math import hypot, sin

from attrs import evolve, frozen

from conflict_tui.conflict2026.map import symbols
from conflict_tui.conflict2026.map.attacks import Attack
from conflict_tui.conflict2026.map.cells import Layer, Pen
from conflict_tui.conflict2026.map.palette import GroundKind, MapStyle
from conflict_tui.conflict2026.map.raster import ACROSS, BRAILLE_BITS, DOWN, braille
from conflict_tui.conflict2026.map.symbols import Sign
from conflict_tui.conflict2026.map.terrain import Terrain
from conflict_tui.conflict2026.map.views import Spot

Dot = tuple[int, int]
Point = tuple[float, float]

IMPACT = 0.25
"""The last share of an animation, which shows the hit or the miss."""
_FALLS_SHORT = 7
"""By how many dots a miss ends before its target."""
_GLOW = 8
"""How many dots behind the head are lit."""


@frozen
class Weapon:
    name: str
    seconds: float
    heads: tuple[Sign, Sign]
    """Flying east, and flying west."""
    marks: Sign
    """Repeats along a path that is drawn in whole cells; a space is a gap."""
    pattern: str = "#"
    """The same for a path in dots."""
    arc: float = 0.0
    """How far the path bows, as a share of its length."""
    weave: float = 0.0
    """How many dots it swings to either side."""


WEAPONS = {
    "air": Weapon(
        "Air strike", 1.0, (Sign("►", ">"), Sign("◄", "<")), Sign("> ", "> "), "######  ", 0.14
    ),
    "missile": Weapon("Missile", 0.9, (Sign("●", "@"),) * 2, Sign("•", "^"), arc=0.42),
    "drone": Weapon("Drone", 1.3, (Sign("∴", "%"),) * 2, Sign("∘", '"'), "# ", -0.16, 1.4),
    "cyber": Weapon("Cyber", 0.8, (Sign("▒", "$"),) * 2, Sign("0 1 ", "0 1 "), "## "),
    "naval": Weapon("Naval", 1.1, (Sign("▼", "V"),) * 2, Sign("≈", "w"), weave=1.4),
}


@frozen(eq=False)
class Trail:
    attack: Attack
    dots: tuple[Dot, ...]
    """Those that are in the window, in the order flown."""
    target: Spot

    @property
    def weapon(self) -> Weapon:
        return WEAPONS[self.attack.weapon]


def trail_of(attack: Attack, terrain: Terrain, target: Spot, repeat: int) -> Trail:
    """`repeat` counts the like attacks before it, whose paths it must not cover."""
    projection, weapon = terrain.projection, WEAPONS[attack.weapon]
    x, y = projection.point(attack.origin)
    start = x * ACROSS, y * DOWN
    end = (target[0] + 0.5) * ACROSS, (target[1] + 0.5) * DOWN
    reach = 1.2 * hypot(projection.width * ACROSS, projection.height * DOWN)
    if (length := hypot(end[0] - start[0], end[1] - start[1])) > reach:
        # From far outside the window only the approach is seen, so only that is worked out.
        start = (
            end[0] + (start[0] - end[0]) * reach / length,
            end[1] + (start[1] - end[1]) * reach / length,
        )
    if attack.weapon == "cyber":
        dots = _circuit(start, end, repeat)
    else:
        dots = _curve(start, end, weapon, repeat)
    if not attack.hit:
        dots = dots[: max(len(dots) // 2, len(dots) - _FALLS_SHORT)]
    seen = [dot for dot in dots if projection.shows(_cell(dot))]
    if attack.weapon == "naval":
        seen = [dot for dot in seen if terrain.ground(_cell(dot)) == GroundKind.SEA]
    return Trail(attack, tuple(seen), target)


def _curve(start: Point, end: Point, weapon: Weapon, repeat: int) -> list[Dot]:
    """A quadratic curve that bows upward, or downward for a negative arc."""
    across, down = end[0] - start[0], end[1] - start[1]
    length = hypot(across, down) or 1.0
    normal_x, normal_y = (down, -across) if across >= 0 else (-down, across)
    arc = weapon.arc + 0.07 * repeat
    bend_x = (start[0] + end[0]) / 2 + normal_x * arc
    # The top of the curve stays in the window if both of its ends are.
    bend_y = max((start[1] + end[1]) / 2 + normal_y * arc, 4 - abs(start[1] * end[1]) ** 0.5)
    steps = int(length * 2) + 2
    dots: list[Dot] = []
    for step in range(steps + 1):
        t = step / steps
        swing = weapon.weave * sin(t * length / 1.9) / length
        x = (1 - t) ** 2 * start[0] + 2 * t * (1 - t) * bend_x + t * t * end[0] + normal_x * swing
        y = (1 - t) ** 2 * start[1] + 2 * t * (1 - t) * bend_y + t * t * end[1] + normal_y * swing
        dot = int(x // 1), int(y // 1)
        if len(dots) > 1 and max(abs(dot[0] - dots[-2][0]), abs(dot[1] - dots[-2][1])) < 2:
            dots.pop()  # A corner dot would thicken the line.
        if not dots or dot != dots[-1]:
            dots.append(dot)
    return dots


def _circuit(start: Point, end: Point, repeat: int) -> list[Dot]:
    """Straight runs and right angles, like a trace on a circuit board."""
    x, y, last_x, last_y = int(start[0]), int(start[1]), int(end[0]), int(end[1])
    turn = x + (last_x - x) * (3 + repeat % 4) // 7
    dots = [(x, y)]
    for goal_x, goal_y in ((turn, y), (turn, last_y), (last_x, last_y)):
        while (x, y) != (goal_x, goal_y):
            x, y = x + (x < goal_x) - (x > goal_x), y + (y < goal_y) - (y > goal_y)
            dots.append((x, y))
    return dots


def sample_of(weapon: Weapon, cells: int, style: MapStyle) -> str:
    """A level stretch of a weapon's path, for the legend."""
    last, layer = cells * ACROSS - 1, Layer()
    if weapon is WEAPONS["cyber"]:
        dots = _circuit((0, DOWN - 1), (last, 0), 0)
    else:
        dots = _curve((0, 2.5), (last, 2.5), evolve(weapon, arc=0), 0)
    _draw_dots(layer, dots, weapon, Pen(), style)
    return "".join(layer.get((x, 0), " ")[0] for x in range(cells))


def _cell(dot: Dot) -> Spot:
    return dot[0] // ACROSS, dot[1] // DOWN


def path_cells(trails: Iterable[Trail], style: MapStyle) -> Layer:
    layer: Layer = {}
    for trail in trails:
        pen = Pen(style.palette.trails[trail.attack.side])
        _draw_dots(layer, trail.dots, trail.weapon, pen, style)
    return layer


def _draw_dots(
    layer: Layer, dots: Sequence[Dot], weapon: Weapon, pen: Pen, style: MapStyle, first: int = 0
) -> None:
    """In braille over blocks. Over lines, braille would pass for a border, so marks are used."""
    for step in range(first, len(dots)):
        x, y = dots[step]
        spot = _cell((x, y))
        if not style.blocks:
            marks = weapon.marks.glyph(style.ascii)
            mark = marks[sum(spot) % len(marks)]
            if mark != " ":
                westward = mark == ">" and dots[-1][0] < dots[0][0]
                layer[spot] = "<" if westward else mark, pen._replace(bold=True)
        elif weapon.pattern[step % len(weapon.pattern)] != " ":
            bits = ord(layer[spot][0]) & 0xFF if spot in layer else 0
            layer[spot] = braille(bits | BRAILLE_BITS[y % DOWN * ACROSS + x % ACROSS]), pen


def outcome_cells(trail: Trail, style: MapStyle) -> Layer:
    """A burst beside the target for a hit; for a miss, a cross where the path gave out."""
    palette = style.palette
    spots = [spot for spot in map(_cell, trail.dots[-12:]) if spot != trail.target]
    x, y = spots[-1] if spots else (trail.target[0] - 1, trail.target[1])
    if max(abs(x - trail.target[0]), abs(y - trail.target[1])) > _FALLS_SHORT:
        return {}  # It ended outside the window.
    missed = symbols.MISS, palette.trails[trail.attack.side]
    sign, ink = (symbols.HIT, palette.fire) if trail.attack.hit else missed
    return {(x, y): (sign.glyph(style.ascii), Pen(ink, bold=True))}


def flight_cells(trail: Trail, progress: float, style: MapStyle) -> tuple[Layer, Layer]:
    """The path so far, which goes under the names, and its head or impact, which goes over."""
    palette, weapon = style.palette, trail.weapon
    flown = trail.dots[: round(len(trail.dots) * min(1.0, progress / (1 - IMPACT)))]
    path = path_cells([evolve(trail, dots=flown)], style)
    if progress >= 1 - IMPACT:
        return path, _impact(trail, (progress - 1 + IMPACT) / IMPACT, style)
    if not flown:
        return path, {}
    bright = Pen(palette.tones[GroundKind.NEUTRAL].strong, bold=True)
    _draw_dots(path, flown, weapon, bright, style, first=max(0, len(flown) - _GLOW))
    head = weapon.heads[trail.attack.target.lon < trail.attack.origin.lon]
    return path, {_cell(flown[-1]): (head.glyph(style.ascii), bright)}


def _impact(trail: Trail, progress: float, style: MapStyle) -> Layer:
    palette, layer = style.palette, outcome_cells(trail, style)
    if not trail.attack.hit:
        for (x, y), (_, pen) in list(layer.items()):
            layer |= {(x - 1, y): ("(", pen), (x + 1, y): (")", pen)}
        return layer
    x, y = trail.target
    radius = 1 + int(progress * 1.99)
    spark = Pen(palette.fire if radius == 1 else palette.ruin, bold=True)
    for across, down, ray in ((1, 0, "-"), (0, 1, "|"), (1, 1, "\\"), (1, -1, "/")):
        for way in (radius, -radius):
            spot = x + across * way * (1 if down else 2), y + down * (1 if way > 0 else -1)
            layer[spot] = ray, spark
    layer[x, y] = symbols.HIT.glyph(style.ascii), Pen(palette.on_fire, palette.fire, bold=True)
    return layer
