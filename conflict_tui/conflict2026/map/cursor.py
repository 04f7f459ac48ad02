"""Where the cursor goes on an arrow key, and which view suits a site or an attack."""

from collections.abc import Sequence

from conflict_tui.conflict2026.map.attacks import Attack
from conflict_tui.conflict2026.map.composition import MapComposition
from conflict_tui.conflict2026.map.markers import place_of
from conflict_tui.conflict2026.map.views import GULF, IRAN, LEVANT, REGION, THEATRE, Area
from conflict_tui.conflict2026.rules.tables import SIDES, Site

_ROWS_FOR_YEMEN = 17
_SIDEWAYS = 2.5
"""How much worse a step aside is than a step in the direction asked for."""


def overview(attacks: Sequence[Attack], height: int) -> Area:
    """The theatre, widened for an attack on Yemen, or one from there if the height allows."""
    ends = [attack.target for attack in attacks]
    if height >= _ROWS_FOR_YEMEN:
        ends += [attack.origin for attack in attacks]
    return REGION if any(REGION.holds(end) and not THEATRE.holds(end) for end in ends) else THEATRE


def is_local(attack: Attack) -> bool:
    """Whether it is too short to be followed anywhere but in the Levant view."""
    return LEVANT.holds(attack.origin) and LEVANT.holds(attack.target)


def close_up(site: Site, present: Area | None, *, stay: bool = False) -> Area:
    """A view with room for the site: the present one if it is close, or if asked to `stay`."""
    place = place_of(site)
    if LEVANT.holds(place):
        return LEVANT
    if present and present.holds(place) and (stay or present in (IRAN, GULF)):
        return present
    closest = (IRAN, GULF) if site.owner in SIDES else (GULF, IRAN)
    return next((area for area in (*closest, THEATRE) if area.holds(place)), REGION)


def toward(
    composition: MapComposition, choices: Sequence[str], start: str | None, across: int, down: int
) -> str | None:
    """The nearest choice in a direction, as drawn. Without a start, the first one in view."""
    if start is None:
        in_view = (site for marker in composition.markers for site in marker.sites)
        return next((site for site in in_view if site in choices), choices[0])
    x, y = composition.spot_of(start)
    best, least = None, float("inf")
    for site in choices:
        to_x, to_y = composition.spot_of(site)
        dx, dy = to_x - x, 2 * (to_y - y)
        ahead, aside = dx * across + dy * down, abs(dx * down + dy * across)
        if ahead > 0 and (cost := ahead + _SIDEWAYS * aside) < least:
            best, least = site, cost
    return best
