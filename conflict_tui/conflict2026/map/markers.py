"""Gives each site a cell of its own, as far as there is room."""

from collections.abc import Iterable, Mapping

from attrs import field, frozen

from conflict_tui.conflict2026.map import symbols
from conflict_tui.conflict2026.map.cells import Pen, one_cell_each
from conflict_tui.conflict2026.map.palette import GroundKind, MapPalette, MapStyle, ground_of
from conflict_tui.conflict2026.map.terrain import Terrain
from conflict_tui.conflict2026.map.views import LEVANT, Place, Spot
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import MAX_CONDITION, Site
from conflict_tui.conflict2026.text.outlook import site_tag
from conflict_tui.core.frozen import EMPTY
from conflict_tui.ui.terminal.glyphs import Glyphs

_NUDGES = [(x, y) for y in (0, -1, 1) for x in (0, -1, 1, -2, 2, -3, 3)]
_SITES_PER_DETAIL = 11
"""An overview leaves out its lesser sites rather than crowd them."""


@frozen
class SiteStatus:
    """What the game adds to the scenario's sites."""

    conditions: Mapping[str, int] = field(hash=False)
    """Of the damaged ones."""
    offered: frozenset[str] = frozenset()
    set_up: Mapping[str, str] = field(default=EMPTY, hash=False)
    """What stands at a site: "Leads 2"."""

    def condition(self, site: str) -> int:
        return self.conditions.get(site, MAX_CONDITION)

    def not_offered(self, site: str) -> bool:
        return bool(self.offered) and site not in self.offered


@frozen
class Marker:
    sites: tuple[str, ...]
    """Several for a cluster, the most important first."""
    ground: GroundKind
    spot: Spot
    glyph: str
    pen: Pen
    label: str
    label_pen: Pen
    prominent: bool
    """Named before the countries are."""
    essential: bool
    """Never gives way to a name."""
    cluster: bool = False


def place_of(site: Site) -> Place:
    return Place(site.lat, site.lon)


def short_name(site: Site) -> str:
    return one_cell_each(site.label or site.name)


def holdings_label(scenario: Scenario, site: str, ascii_only: bool) -> str:
    label = one_cell_each(site_tag(scenario, site, names=False))
    return label.translate(Glyphs("ascii")) if ascii_only else label


def damage_pen(palette: MapPalette, condition: int) -> Pen:
    paper = palette.fire if 2 * condition > MAX_CONDITION else palette.ruin
    return Pen(palette.on_fire, paper, bold=True, underline=not paper)


def place_markers(
    scenario: Scenario, terrain: Terrain, status: SiteStatus, reserved: Iterable[Spot]
) -> list[Marker]:
    """In order of importance: targets, then those with counters or damage, then by rank."""
    projection, sites = terrain.projection, scenario.sites
    markers: dict[Spot, Marker | None] = dict.fromkeys(reserved)

    def rank(id_: str) -> tuple[bool, bool, bool, int]:
        bare, whole = id_ not in status.set_up, id_ not in status.conditions
        return status.not_offered(id_), bare, whole, -sites[id_].rank

    def free_cell(id_: str, tight: bool) -> Spot | None:
        """The one nearest to a site, on its owner's ground if that is close."""
        site = sites[id_]
        true_x, true_y = projection.point(place_of(site))
        home_x, home_y = projection.spot(place_of(site))
        at_sea = site.kind == "commercial_vessel"
        home = GroundKind.SEA if at_sea else ground_of(scenario, site.owner)
        best, best_cost = None, 99.0 if tight else 2.6
        for across, down in _NUDGES:
            x, y = spot = home_x + across, home_y + down
            if spot in markers or not projection.shows(spot):
                continue
            cost = abs(x + 0.5 - true_x) + 2 * abs(y + 0.5 - true_y)
            cost += terrain.ground(spot) != home
            if (x - 1, y) in markers or (x + 1, y) in markers:
                cost += 1.2 if tight else 99
            if cost < best_cost:
                best, best_cost = spot, cost
        return best

    shown = (id_ for id_ in sites if projection.shows(projection.spot(place_of(sites[id_]))))
    ranked, close_up = sorted(shown, key=rank), projection.area is LEVANT
    allowance = len(markers) + int(projection.detail * _SITES_PER_DETAIL) + 6
    crowded = [id_ for id_ in ranked if not close_up and LEVANT.holds(place_of(sites[id_]))]
    for owner in dict.fromkeys(sites[id_].owner for id_ in crowded):
        members = [id_ for id_ in crowded if sites[id_].owner == owner]
        if len(members) > 2 and (spot := free_cell(members[0], tight=True)):
            markers[spot] = _cluster(scenario, terrain.style, status, members, spot)
    for id_ in (id_ for id_ in ranked if id_ not in crowded):
        wanted = (
            close_up or id_ in status.offered or id_ in status.conditions or id_ in status.set_up
        )
        if (wanted or len(markers) < allowance) and (spot := free_cell(id_, tight=wanted)):
            markers[spot] = _marker(scenario, terrain.style, status, id_, spot)
    return [marker for marker in markers.values() if marker]


def _marker(
    scenario: Scenario, style: MapStyle, status: SiteStatus, id_: str, spot: Spot
) -> Marker:
    site, condition = scenario.sites[id_], status.condition(id_)
    palette, ground = style.palette, ground_of(scenario, site.owner)
    tones = palette.tones[ground]
    sign, label = symbols.site_sign(scenario, site, condition), short_name(site)
    major = site.rank >= symbols.MAJOR
    pen = Pen(tones.strong, bold=True)
    label_pen = Pen(tones.strong, bold=True) if major else Pen(tones.ink)
    if condition < MAX_CONDITION:
        label = f"{label} {condition}% left"
        pen, label_pen = damage_pen(palette, condition), Pen(palette.fire, bold=True)
    elif status.not_offered(id_):
        sign, label, pen = symbols.NOT_A_TARGET, "", Pen(tones.faint)
    elif id_ in status.offered:
        label = f"{label} {holdings_label(scenario, id_, style.ascii)}".rstrip()
    elif not major:
        pen = Pen(tones.ink)
    if site.holds and label and condition == MAX_CONDITION:
        pen = pen._replace(underline=True)
    if set_up := status.set_up.get(id_):
        label = f"{short_name(site)}: {one_cell_each(set_up)}"
        label_pen = Pen(palette.fire, bold=True)
    prominent = bool(label) and (major or bool(set_up) or condition < MAX_CONDITION)
    essential = prominent or id_ in status.offered
    glyph = sign.glyph(style.ascii)
    return Marker((id_,), ground, spot, glyph, pen, label, label_pen, prominent, essential)


def _cluster(
    scenario: Scenario, style: MapStyle, status: SiteStatus, members: list[str], spot: Spot
) -> Marker:
    owner = scenario.sites[members[0]].owner
    ground = ground_of(scenario, owner)
    tones = style.palette.tones[ground]
    pen = Pen(tones.faint) if status.not_offered(members[0]) else Pen(tones.strong, bold=True)
    name = one_cell_each(scenario.name_of(owner).upper())
    glyph = symbols.CLUSTER.glyph(style.ascii)
    damaged = [status.conditions[id_] for id_ in members if id_ in status.conditions]
    sign = damage_pen(style.palette, min(damaged)) if damaged else pen
    return Marker(tuple(members), ground, spot, glyph, sign, name, pen, True, True, cluster=True)
