"""The stock scenario, attacks on it, and a page that holds nothing but a map."""

from contextlib import asynccontextmanager

from conflict_tui.conflict2026.map.attacks import attacks_in
from conflict_tui.conflict2026.map.composition import MapComposition
from conflict_tui.conflict2026.map.markers import SiteStatus
from conflict_tui.conflict2026.map.palette import map_style_for
from conflict_tui.conflict2026.map.views import AREAS, THEATRE, Projection
from conflict_tui.conflict2026.map.widget import WarMap
from conflict_tui.conflict2026.rules.events import ActionResolved, Change
from conflict_tui.conflict2026.rules.setup import set_up
from conflict_tui.conflict2026.scenarios.loading import load_scenario
from conflict_tui.ui.look import Look
from conflict_tui.ui.look.palettes import PALETTES
from conflict_tui.ui.screens.base import BaseScreen
from tests.tools.headless import running

SCENARIO = load_scenario()
NATANZ = "natanz_enrichment_complex"


def opening_board():
    return set_up(SCENARIO)


def strike(actor, action, target, hit=True, week=1, left=None):
    side = actor if actor in SCENARIO.sides else SCENARIO.actors[actor].side
    changes = () if left is None else (Change("sites", "", target, 100, left),)
    return ActionResolved(week, actor, side, action, target, 50, hit, changes=changes)


def owned_by(*owners):
    return [id_ for id_, site in SCENARIO.sites.items() if site.owner in owners]


def sheet(
    area=THEATRE, size=(100, 30), events=(), damage=None, offered=(), scenario=SCENARIO, **look
):
    theme = PALETTES[look.pop("theme", "dark")]
    return MapComposition(
        scenario,
        Projection.fit(area, *size),
        map_style_for(Look(theme, **look)),
        SiteStatus(damage or {}, frozenset(offered)),
        attacks_in(scenario, events, 1),
        AREAS if offered else (),
    )


def text_of(drawn):
    return "\n".join("".join(letter for letter, _ in row) for row in drawn.rows)


class MapPage(BaseScreen[None]):
    def __init__(self):
        super().__init__()
        self.map = WarMap(SCENARIO)
        self.heard = []

    def compose(self):
        yield self.map

    def on_war_map_highlighted(self, message):
        self.heard.append(("highlighted", message.site))

    def on_war_map_picked(self, message):
        self.heard.append(("picked", message.site))


@asynccontextmanager
async def map_page(folder, offered=(), **options):
    page = MapPage()
    page.map.offer(offered)
    async with running(folder, lambda app: app.show(page), **options) as game:
        await game.reaches(MapPage)
        yield game, page
