"""What bears on a week's decisions, in words: launches, foils, escalation, offers and requests."""

from collections.abc import Iterable, Iterator

from conflict_tui.conflict2026.rules.consequences import Consequences
from conflict_tui.conflict2026.rules.effects import Adjustment, all_adjustments
from conflict_tui.conflict2026.rules.escalation import band_at, entry_price, next_band
from conflict_tui.conflict2026.rules.exposure import Exposure
from conflict_tui.conflict2026.rules.preemption import Foil, Launch
from conflict_tui.conflict2026.rules.requests import request_result
from conflict_tui.conflict2026.rules.scenario import Scenario
from conflict_tui.conflict2026.rules.state import Asked
from conflict_tui.conflict2026.rules.tables import ENEMY
from conflict_tui.conflict2026.text.orders import (
    describe_adjustment,
    describe_adjustments,
    growth_to_come,
    order_title,
)
from conflict_tui.conflict2026.text.wording import (
    amounts,
    counted,
    gauge_name,
    in_sentence,
    listed,
    shortened,
    span,
)

_WORTH_TELLING = 3
"""A package that does less damage than this is launched for what else it does."""


def site_tag(scenario: Scenario, site: str, *, names: bool = True) -> str:
    """What it holds while undamaged: "1 M, building", or without `names`, for the map, "1 M ⌂"."""
    holds = scenario.sites[site].holds
    stock = {what: n for what, n in holds.items() if what in scenario.resources}
    buildings = ["building" if names else "⌂" for what in holds if what not in stock]
    return (", " if names else " ").join(
        [amounts(scenario, stock, short=True), *buildings] if stock else buildings
    )


def price(scenario: Scenario, adjustments: Iterable[Adjustment], side: str) -> str:
    """With indexes by their last word, so that it fits a line: "Standing −3, Economy −3"."""
    return _shorter(scenario, describe_adjustments(scenario, adjustments, side))


def _shorter(scenario: Scenario, words: str) -> str:
    for term in scenario.indexes.values():
        words = words.replace(term.name, shortened(term.name))
    return words


def launch_warning(
    scenario: Scenario, launch: Launch, outcome: Consequences, foils: Iterable[Foil]
) -> tuple[str, ...]:
    """To follow its side's name, with the least that would stop it, in ever fewer words."""
    name, when = scenario.name_of(launch.order.action), "now" if launch.this_week else "next week"
    blows = (f"{span(d.amounts)} off {gauge_name(scenario, d.gauge)}" for d in outcome.damages)
    words = f"can pay for {name} {when}"
    more = growth_to_come(scenario, outcome)
    worth_telling = more or outcome.mean_damage >= _WORTH_TELLING
    found = [f"{words} ({listed(blows)}{more})" if worth_telling else words]
    takes = {foil.what for foil in foils if foil.enough} & scenario.resources.keys()
    if stock := [(spare, what) for what, spare in launch.margins.items() if what in takes]:
        spare, what = min(stock)
        found.insert(0, f"{found[0]}. To foil it, take {spare + 1} {scenario.name_of(what)}")
    brief = _shorter(scenario, found[-1])
    return (*found, brief, brief.replace(more, " or more") if more else brief, words)


def margins(scenario: Scenario, launch: Launch) -> str:
    """All of them: "To spare: 1 Munitions, no Operations, no extra level of the War Room"."""
    parts = []
    for what, spare in launch.margins.items():
        name = scenario.name_of(what)
        if what in scenario.resources:
            parts.append(f"{spare or 'no'} {name}")
        else:
            parts.append(f"{counted(spare, 'level') if spare else 'no extra level'} of the {name}")
    return f"To spare: {', '.join(parts)}" if parts else "It needs nothing that can be taken"


def foil_effect(scenario: Scenario, foil: Foil) -> str:
    name = scenario.name_of(foil.what)
    if foil.what in scenario.resources:
        return f"takes {foil.amount} {name}"
    return f"idles the {name}" if foil.what in scenario.buildings else f"shuts {name}"


def describe_foil(scenario: Scenario, side: str, foil: Foil) -> str:
    """`side` is the one that could give the order."""
    title = order_title(scenario, side, foil.order)
    return f"{title} ({foil.chance}%) {foil_effect(scenario, foil)}"


def safe_margin(scenario: Scenario, exposure: Exposure | None) -> str:
    """What would keep a package from being foiled. Nothing if no one order could foil it."""
    if not (exposure and exposure.danger):
        return ""
    taken = {f.what: f.amount for f in sorted(exposure.foils, key=lambda f: f.amount) if f.enough}
    if taken.keys() <= scenario.resources.keys():
        return f"safe with {amounts(scenario, taken)} to spare"
    weak = listed(map(scenario.name_of, taken), "or")
    return f"through your {weak}, unless it is the week's first action"


def band_name(scenario: Scenario, escalation: int) -> str:
    """Nothing in a scenario without bands."""
    band = band_at(scenario, escalation)
    return scenario.bands[band].name if band else ""


def describe_escalation(scenario: Scenario, escalation: int, side: str) -> Iterator[str]:
    """The present band, and what it would cost `side` to enter the next."""
    if band := band_at(scenario, escalation):
        here = scenario.bands[band]
        yield f"Escalation is {escalation}: {here.name}. {here.summary}".rstrip()
    else:
        yield f"Escalation is {escalation}."
    if band := next_band(scenario, escalation):
        above, toll = scenario.bands[band], entry_price(scenario, side, band)
        cost = f" The side whose order enters it pays: {price(scenario, toll, side)}."
        yield f"{above.name} begins at {above.starts_at}.{cost if toll else ''}"


def ceasefire_offer(scenario: Scenario, side: str, you: str | None) -> str:
    """`side` is the one whose offer stands."""
    other = ENEMY[side]
    opening = "Your offer stands" if side == you else f"{scenario.name_of(side)} offers a ceasefire"
    if not (toll := all_adjustments(scenario, scenario.rules.offer_breach, other)):
        return f"{opening}. A matching offer would end the war."
    whose = "an attack costs you" if other == you else f"an attack costs {scenario.name_of(other)}"
    return f"{opening}: {whose} {price(scenario, toll, other)}."


def request_headline(scenario: Scenario, asked: Asked, you: str | None) -> str:
    """Who asks whom for what: "Qatar to you: Leave energy sites alone"."""
    request = scenario.requests[asked.request]
    whom = "you" if asked.side == you else scenario.name_of(asked.side)
    return f"{scenario.name_of(request.actor)} to {whom}: {request.name}"


def request_outcome(scenario: Scenario, asked: Asked, *, heeded: bool, brief: bool = False) -> str:
    """In `brief`, relations and influence do not name the actor that asked."""
    actor = scenario.requests[asked.request].actor
    told = (
        describe_adjustment(scenario, each, asked.side, target=actor if brief else None)
        for each in request_result(scenario, asked, heeded=heeded)
    )
    words = ", ".join(filter(None, told)) or "nothing"
    return _shorter(scenario, words) if brief else words


def describe_request(scenario: Scenario, asked: Asked, you: str | None) -> Iterator[str]:
    yield f"{request_headline(scenario, asked, you)}. {scenario.requests[asked.request].summary}"
    yield (
        f"If heeded: {request_outcome(scenario, asked, heeded=True)}. "
        f"If refused: {request_outcome(scenario, asked, heeded=False)}."
    )


def request_verdict(scenario: Scenario, asked: Asked, *, heeded: bool) -> str:
    """After the plans: "Israel heeds Qatar: Leave energy sites alone"."""
    request, verb = scenario.requests[asked.request], "heeds" if heeded else "refuses"
    actor = in_sentence(scenario, request.actor)
    return f"{scenario.name_of(asked.side)} {verb} {actor}: {request.name}"
