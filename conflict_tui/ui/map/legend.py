"""What the map's signs and colours mean."""

from collections.abc import Iterator

from rich.text import Text

from conflict_tui.rules.scenario import ISRAEL, Scenario
from conflict_tui.ui.look import colours
from conflict_tui.ui.map import signs
from conflict_tui.ui.map.cells import Layer, Pen, style_of
from conflict_tui.ui.map.lines import texture
from conflict_tui.ui.map.markers import damage_pen
from conflict_tui.ui.map.palette import Ground, Inks
from conflict_tui.ui.map.trails import WEAPONS, draw_dots, sample_dots

_SAMPLE = 5


def legend(scenario: Scenario, inks: Inks) -> list[tuple[str, list[Text]]]:
    """Headings, each with its entries."""
    return [
        ("Sites", list(_sites(scenario, inks))),
        ("Attacks", list(_attacks(inks))),
        ("Sides", list(_sides(scenario, inks))),
    ]


def _entry(sample: str, pen: Pen, meaning: str) -> Text:
    return Text.assemble((sample, style_of(pen)), " ", (meaning, colours().muted))


def _sites(scenario: Scenario, inks: Inks) -> Iterator[Text]:
    pen = Pen(colours().text, bold=True)
    for id_, kind in scenario.site_kinds.items():
        yield _entry(signs.kind_sign(scenario, id_).glyph(inks.ascii), pen, kind.name)
    yield _entry(signs.CLUSTER.glyph(inks.ascii), pen, "Many sites")
    yield _entry(
        signs.KINDS["city"].glyph(inks.ascii), damage_pen(inks.palette, 75), "Damaged, % left"
    )
    yield _entry(signs.DESTROYED.glyph(inks.ascii), damage_pen(inks.palette, 0), "Destroyed")


def _attacks(inks: Inks) -> Iterator[Text]:
    pen = Pen(inks.palette.trails[ISRAEL])
    for weapon in WEAPONS.values():
        layer: Layer = {}
        draw_dots(layer, sample_dots(weapon, _SAMPLE), weapon, pen, inks)
        sample = "".join(layer.get((x, 0), " ")[0] for x in range(_SAMPLE))
        yield _entry(sample, pen, weapon.name)
    hit = _entry(signs.HIT.glyph(inks.ascii), Pen(inks.palette.fire, bold=True), "Hit  ")
    yield hit + _entry(signs.MISS.glyph(inks.ascii), pen._replace(bold=True), "Miss")


def _sides(scenario: Scenario, inks: Inks) -> Iterator[Text]:
    israel, iran = (scenario.sides[side].name for side in ("israel", "iran"))
    for ground, meaning in (
        (Ground.ISRAEL, israel),
        (Ground.ISRAEL_ALIGNED, f"{israel}-aligned"),
        (Ground.IRAN, iran),
        (Ground.IRAN_ALIGNED, f"{iran}-aligned"),
        (Ground.NEUTRAL, "Neutral"),
    ):
        tones = inks.palette.tones[ground]
        if inks.palette.technique == "lines":
            sample = "".join(texture(ground, inks, x, 0) for x in range(_SAMPLE))
        else:
            sample = signs.TOWN.glyph(inks.ascii).center(3)
        yield _entry(sample, Pen(tones.ink, tones.fill), meaning)
