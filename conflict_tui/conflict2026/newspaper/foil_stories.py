"""An order called off because the opponent had just taken its stock or idled its building."""

from collections.abc import Iterator, Sequence

from conflict_tui.conflict2026.newspaper.stories import Item, Line, only
from conflict_tui.conflict2026.newspaper.week_facts import FoiledOrders, WeekFacts
from conflict_tui.conflict2026.rules.events import ActionResolved
from conflict_tui.conflict2026.rules.tables import IDLE
from conflict_tui.conflict2026.text import names
from conflict_tui.conflict2026.text.wording import listed

# Added to the weight of the order that did it. Stopping a package outweighs landing most.
_PACKAGE_WEIGHT, _ORDER_WEIGHT = 28.0, 4.0


def foil_items(week: WeekFacts) -> Iterator[Item]:
    """One story for each side that foiled something. It also reports the order that did it."""
    for foil in week.foils:
        yield _item(week, foil)


def _item(week: WeekFacts, foil: FoiledOrders) -> Item:
    scenario, cause, (first, *others) = week.scenario, foil.cause, foil.called_off
    lacking = first.obstacle.what if first.obstacle else ""
    facts = {
        **names.side_facts(scenario, cause.side),
        "cause": names.order_phrase(scenario, cause),
        "action": names.action_noun(scenario, cause.actor, cause.action),
        "target": names.name(scenario, cause.target or "")
        if cause.target in scenario.sites
        else "",
        "blow": names.action_noun(scenario, first.actor, first.action),
        "nth": names.repeated(week.times_foiled[first.side, first.action]),
        "stock": names.stock_noun(scenario, lacking) if lacking in scenario.resources else "",
        "building": scenario.name_of(lacking) if lacking in scenario.buildings else "",
    }
    sources, package = only("foil"), first.action in scenario.lookups.packages[first.side]
    called_off = f"{facts['enemy']} calls off its {facts['blow']}"
    headline = Line(sources, "headline" if package else "small_headline", facts, called_off)
    plain = f"{facts['enemy']} called off its {facts['blow']} after {facts['cause']}."
    sentences = [Line(sources, "body", facts, plain)]
    nouns = (names.action_noun(scenario, each.actor, each.action) for each in others)
    if more := listed(noun for noun in dict.fromkeys(nouns) if noun != facts["blow"]):
        sentences.append(Line(sources, "also", {**facts, "blow": more}))
    if package:
        sentences.append(Line(sources, "aftermath", facts, optional=True))
    if (move := week.main_move([cause])) and move.is_heavy:
        sentences.append(week.consequence(move))
    weight = week.weight(cause) + (_PACKAGE_WEIGHT if package else _ORDER_WEIGHT)
    return Item(weight, "foil", cause.actor, cause.side, headline, tuple(sentences))


def loss_lines(week: WeekFacts, results: Sequence[ActionResolved], optional: bool) -> list[Line]:
    """What one side's orders took from the enemy: a sentence for stock, and one for buildings."""
    scenario, side = week.scenario, results[0].side
    changes = [change for result in results for change in result.changes if change.side != side]
    lost = (change.what for change in changes if change.kind == "stock" and change.delta < 0)
    idled = (change.what.removeprefix(IDLE) for change in changes if change.what.startswith(IDLE))
    stock = listed(names.stock_noun(scenario, each) for each in dict.fromkeys(lost))
    buildings = listed(map(scenario.name_of, dict.fromkeys(idled)))
    facts = {**names.side_facts(scenario, side), "stock": stock, "building": buildings}
    told = {
        "stock": stock and f"{facts['enemy']} lost {stock}.",
        "idled": buildings and f"{facts['enemy']} lost a week's work at its {buildings}.",
    }
    return [
        Line(only("loss"), part, facts, plain, optional) for part, plain in told.items() if plain
    ]
