"""What the map's signs and colours mean."""

from collections.abc import Iterator

from rich.text import Text

from conflict_tui.conflict2026.map import symbols
from conflict_tui.conflict2026.map.cells import Layer, Pen, style_of
from conflict_tui.conflict2026.map.line_terrain import texture
from conflict_tui.conflict2026.map.markers import damage_pen
from conflict_tui.conflict2026.map.palette import GroundKind, MapStyle
from conflict_tui.conflict2026.map.trails import WEAPONS, draw_dots, sample_dots
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.tables import ISRAEL
from conflict_tui.ui.look import colours

_SAMPLE = 5


def legend(scenario: Scenario, style: MapStyle) -> list[tuple[str, list[Text]]]:
    """Headings, each with its entries."""
    return [
        ("Sites", list(_sites(scenario, style))),
        ("Attacks", list(_attacks(style))),
        ("Sides", list(_sides(scenario, style))),
    ]


def _entry(sample: str, pen: Pen, meaning: str) -> Text:
    return Text.assemble((sample, style_of(pen)), " ", (meaning, colours().muted))


def _sites(scenario: Scenario, style: MapStyle) -> Iterator[Text]:
    pen = Pen(colours().text, bold=True)
    for id_, kind in scenario.site_kinds.items():
        yield _entry(symbols.kind_sign(scenario, id_).glyph(style.ascii), pen, kind.name)
    yield _entry(symbols.CLUSTER.glyph(style.ascii), pen, "Many sites")
    if any(site.holds for site in scenario.sites.values()):
        sign = symbols.KINDS["city"].glyph(style.ascii)
        yield _entry(sign, pen._replace(underline=True), "Holds something")
    yield _entry(
        symbols.KINDS["city"].glyph(style.ascii), damage_pen(style.palette, 75), "Damaged, % left"
    )
    yield _entry(symbols.DESTROYED.glyph(style.ascii), damage_pen(style.palette, 0), "Destroyed")


def _attacks(style: MapStyle) -> Iterator[Text]:
    pen = Pen(style.palette.trails[ISRAEL])
    for weapon in WEAPONS.values():
        layer: Layer = {}
        draw_dots(layer, sample_dots(weapon, _SAMPLE), weapon, pen, style)
        sample = "".join(layer.get((x, 0), " ")[0] for x in range(_SAMPLE))
        yield _entry(sample, pen, weapon.name)
    hit = _entry(symbols.HIT.glyph(style.ascii), Pen(style.palette.fire, bold=True), "Hit  ")
    yield hit + _entry(symbols.MISS.glyph(style.ascii), pen._replace(bold=True), "Miss")


def _sides(scenario: Scenario, style: MapStyle) -> Iterator[Text]:
    israel, iran = (scenario.sides[side].name for side in ("israel", "iran"))
    for ground, meaning in (
        (GroundKind.ISRAEL, israel),
        (GroundKind.ISRAEL_ALIGNED, f"{israel}-aligned"),
        (GroundKind.IRAN, iran),
        (GroundKind.IRAN_ALIGNED, f"{iran}-aligned"),
        (GroundKind.NEUTRAL, "Neutral"),
    ):
        tones = style.palette.tones[ground]
        if style.palette.technique == "lines":
            sample = "".join(texture(ground, style, x, 0) for x in range(_SAMPLE))
        else:
            sample = symbols.TOWN.glyph(style.ascii).center(3)
        yield _entry(sample, Pen(tones.ink, tones.fill), meaning)
