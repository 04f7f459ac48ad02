"""The map at the size of the window, with its legend."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import zip_longest

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Static

from conflict_tui.conflict2026.map import symbols
from conflict_tui.conflict2026.map.cells import Pen, style_of
from conflict_tui.conflict2026.map.line_terrain import texture
from conflict_tui.conflict2026.map.markers import damage_pen
from conflict_tui.conflict2026.map.palette import GroundKind, MapStyle, map_style_for
from conflict_tui.conflict2026.map.trails import WEAPONS, sample_of
from conflict_tui.conflict2026.map.views import AREAS
from conflict_tui.conflict2026.map.widget import WarMap
from conflict_tui.conflict2026.rules.consequences import is_stocked
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Board
from conflict_tui.conflict2026.rules.tables import ISRAEL
from conflict_tui.conflict2026.scenarios.geography import CREDIT
from conflict_tui.conflict2026.text.glossary import glossary
from conflict_tui.conflict2026.text.orders import site_holdings
from conflict_tui.ui.look import colours, look
from conflict_tui.ui.look.theme import styles_beside
from conflict_tui.ui.screens.base import BaseScreen
from conflict_tui.ui.widgets.bars import KeyBar, TitleBar

_ROOM_FOR_LEGEND = 110
_COLUMN = 21
_SAMPLE = 5


class MapScreen(BaseScreen[None]):
    DEFAULT_CSS = styles_beside(__file__)
    HELP = f"""
        Move to a site, or click it, to see who owns it, what a hit on it damages and how much of
        it is left. A damaged site mends a little every week, and one at 0% cannot be struck.

        The paths are this week's attacks, in the colour of the side behind them. They are
        cleared when the next week begins.

        This is a game board: a site stands at the nearest town. Borders imply no position on any
        dispute. {CREDIT}
    """
    BINDINGS = [
        *(Binding(str(key), f"view({key - 1})", show=False) for key in range(1, len(AREAS) + 1)),
        Binding("z", "next_view", "Views", key_display=f"1-{len(AREAS)}", priority=True),
        Binding("g", "legend", "Legend"),
        Binding("t", "plain", "ASCII"),
        Binding("escape,m", "dismiss", "Back"),
    ]

    def __init__(self, scenario: Scenario, board: Board, events: Iterable[object] = ()) -> None:
        super().__init__()
        self.title = f"Week {board.week} · Map"
        self._scenario, self._board = scenario, board
        self._map = WarMap(scenario)
        self._map.show(board, events)
        self._map.browse()
        self._legend = Static(id="legend")
        self._caption = Static(Text(CREDIT, colours().faint), id="caption")
        self._legend_wanted: bool | None = None

    def glossary(self) -> Mapping[str, str]:
        return glossary(self._scenario)

    def compose(self) -> ComposeResult:
        yield TitleBar()
        self._lay_legend(*self.app.size)
        with Horizontal():
            yield self._map
            yield self._legend
        yield self._caption
        yield KeyBar()

    def on_resize(self, event: events.Resize) -> None:
        self._lay_legend(*event.size)

    def on_war_map_highlighted(self, message: WarMap.Highlighted) -> None:
        self._caption.update(self._describe(message.site))

    def action_view(self, number: int) -> None:
        self._map.zoom(AREAS[number])

    def action_next_view(self) -> None:
        self._map.action_zoom()

    def action_legend(self) -> None:
        self._legend_wanted = not self._legend.display
        self._lay_legend(*self.size)

    def action_plain(self) -> None:
        self._map.toggle_plain()
        self._lay_legend(*self.size)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "plain" or not map_style_for(look()).ascii

    def _lay_legend(self, width: int, height: int) -> None:
        """In one column if the window is tall enough, else in two."""
        wanted = self._legend_wanted
        self._legend.display = width >= _ROOM_FOR_LEGEND if wanted is None else wanted
        style, bold = map_style_for(look(), self._map.plain), f"bold {colours().text}"
        sites = [Text("Sites", bold), *_sites(self._scenario, style)]
        rest = [Text("Attacks", bold), *_attacks(style), Text(), Text("Sides", bold)]
        rest += _sides(self._scenario, style)
        lines = [*sites, Text(), *rest]
        if len(lines) > height - 3:
            pairs = zip_longest(sites, rest, fillvalue=Text())
            lines = [left + " " * (_COLUMN - left.cell_len) + right for left, right in pairs]
        self._legend.update(Text("\n").join(lines))

    def _describe(self, id_: str) -> Text:
        scenario, palette = self._scenario, colours()
        site = scenario.sites[id_]
        kind, actor = scenario.site_kinds[site.kind], scenario.actors.get(site.owner)
        side = actor.side if actor else site.owner
        if not side:
            harm = "nobody's target"
        elif actor and actor.territory.damages:
            harm = f"hits {scenario.name_of(actor.territory.damages)}"
        else:
            index = kind.index_for.get(side, kind.index)
            held = scenario.sides[side].indexes.get(index)
            harm = f"hits {scenario.name_of(index)}" if held else "a hit is political"
        profile = scenario.site_profiles[site.profile].name.lower()
        facts = [harm, scenario.name_of(site.owner), profile]
        if (contents := site_holdings(scenario, id_)) and is_stocked(self._board, id_):
            facts.insert(0, f"holds {contents}")
        return Text.assemble(
            (site.name, f"bold {palette.side(side)}"),
            (f" {self._board.condition(id_)}%", palette.text),
            (" · " + " · ".join(facts), palette.muted),
        )


def _entry(sample: str, pen: Pen, meaning: str) -> Text:
    return Text.assemble((sample, style_of(pen)), " ", (meaning, colours().muted))


def _sites(scenario: Scenario, style: MapStyle) -> Iterator[Text]:
    pen, city = Pen(colours().text, bold=True), symbols.KINDS["city"]
    rows = [(symbols.kind_sign(scenario, k), pen, e.name) for k, e in scenario.site_kinds.items()]
    rows.append((symbols.CLUSTER, pen, "Many sites"))
    if any(site.holds for site in scenario.sites.values()):
        rows.append((city, pen._replace(underline=True), "Holds something"))
    rows.append((city, damage_pen(style.palette, 75), "Damaged, % left"))
    rows.append((symbols.DESTROYED, damage_pen(style.palette, 0), "Destroyed"))
    return (_entry(sign.glyph(style.ascii), ink, meaning) for sign, ink, meaning in rows)


def _attacks(style: MapStyle) -> Iterator[Text]:
    pen = Pen(style.palette.trails[ISRAEL])
    for weapon in WEAPONS.values():
        yield _entry(sample_of(weapon, _SAMPLE, style), pen, weapon.name)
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
