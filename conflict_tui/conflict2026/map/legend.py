"""What the map's signs and colours mean."""

from collections.abc import Iterator

from rich.text import Text

from conflict_tui.conflict2026.map import symbols
from conflict_tui.conflict2026.map.cells import Layer, Pen, style_of
from conflict_tui.conflict2026.map.lines import texture
from conflict_tui.conflict2026.map.markers import damage_pen
from conflict_tui.conflict2026.map.palette import LandColours, MapColours
from conflict_tui.conflict2026.map.trails import WEAPONS, draw_dots, sample_dots
from conflict_tui.conflict2026.rules.scenario import ISRAEL, Scenario
from conflict_tui.ui.look import colours

_SAMPLE = 5


def legend(scenario: Scenario, inks: MapColours) -> list[tuple[str, list[Text]]]:
    """Headings, each with its entries."""
    return [
        ("Sites", list(_sites(scenario, inks))),
        ("Attacks", list(_attacks(inks))),
        ("Sides", list(_sides(scenario, inks))),
    ]


def _entry(sample: str, pen: Pen, meaning: str) -> Text:
    return Text.assemble((sample, style_of(pen)), " ", (meaning, colours().muted))


def _sites(scenario: Scenario, inks: MapColours) -> Iterator[Text]:
    pen = Pen(colours().text, bold=True)
    for id_, kind in scenario.site_kinds.items():
        yield _entry(symbols.kind_sign(scenario, id_).glyph(inks.ascii), pen, kind.name)
    yield _entry(symbols.CLUSTER.glyph(inks.ascii), pen, "Many sites")
    yield _entry(
        symbols.KINDS["city"].glyph(inks.ascii), damage_pen(inks.palette, 75), "Damaged, % left"
    )
    yield _entry(symbols.DESTROYED.glyph(inks.ascii), damage_pen(inks.palette, 0), "Destroyed")


def _attacks(inks: MapColours) -> Iterator[Text]:
    pen = Pen(inks.palette.trails[ISRAEL])
    for weapon in WEAPONS.values():
        layer: Layer = {}
        draw_dots(layer, sample_dots(weapon, _SAMPLE), weapon, pen, inks)
        sample = "".join(layer.get((x, 0), " ")[0] for x in range(_SAMPLE))
        yield _entry(sample, pen, weapon.name)
    hit = _entry(symbols.HIT.glyph(inks.ascii), Pen(inks.palette.fire, bold=True), "Hit  ")
    yield hit + _entry(symbols.MISS.glyph(inks.ascii), pen._replace(bold=True), "Miss")


def _sides(scenario: Scenario, inks: MapColours) -> Iterator[Text]:
    israel, iran = (scenario.sides[side].name for side in ("israel", "iran"))
    for ground, meaning in (
        (LandColours.ISRAEL, israel),
        (LandColours.ISRAEL_ALIGNED, f"{israel}-aligned"),
        (LandColours.IRAN, iran),
        (LandColours.IRAN_ALIGNED, f"{iran}-aligned"),
        (LandColours.NEUTRAL, "Neutral"),
    ):
        tones = inks.palette.tones[ground]
        if inks.palette.technique == "lines":
            sample = "".join(texture(ground, inks, x, 0) for x in range(_SAMPLE))
        else:
            sample = symbols.TOWN.glyph(inks.ascii).center(3)
        yield _entry(sample, Pen(tones.ink, tones.fill), meaning)
