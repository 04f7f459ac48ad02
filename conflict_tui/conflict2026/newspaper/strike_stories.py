"""The week's attacks on sites, grouped into a side's own, its cyber attacks, and its allies'."""

from collections.abc import Iterator, Sequence

from conflict_tui.conflict2026.newspaper.foil_stories import loss_lines
from conflict_tui.conflict2026.newspaper.stories import Item, Line, only
from conflict_tui.conflict2026.newspaper.week_facts import WeekFacts
from conflict_tui.conflict2026.newspaper.weights import SIGNIFICANT, merged_weight
from conflict_tui.conflict2026.rules.events import ActionResolved
from conflict_tui.conflict2026.text import names
from conflict_tui.conflict2026.text.event_log import describe_event
from conflict_tui.conflict2026.text.placeholders import Facts, Name
from conflict_tui.core.dice import Roller

_HEAVY_HIT = 6


def is_strike(week: WeekFacts, result: ActionResolved) -> bool:
    action = week.scenario.action_of(result.actor, result.action)
    return result.target in week.scenario.sites and action.strikes


def strike_items(week: WeekFacts, dice: Roller) -> Iterator[Item]:
    """A cyber attack on what the same side is also bombing is part of the same story.

    Side actors' attacks are not news if they all missed.
    """
    strikes = [result for result in week.other_results if is_strike(week, result)]
    gauge = week.scenario.lookups.gauge
    bombed = {(s.actor, gauge[_site(s)]) for s in strikes if _story(week, s) == "strike"}
    groups: dict[tuple[str, bool, bool], list[ActionResolved]] = {}
    for strike in sorted(strikes, key=lambda each: (not each.success, -week.weight(each))):
        apart = (strike.actor, gauge[_site(strike)]) not in bombed
        groups.setdefault((strike.side, strike.actor == strike.side, apart), []).append(strike)
    for group in groups.values():
        if group[0].success or group[0].actor == group[0].side:
            yield _item(week, group, dice)


def _site(strike: ActionResolved) -> str:
    return strike.target or ""


def _weapon(week: WeekFacts, strike: ActionResolved) -> str:
    return week.scenario.action_of(strike.actor, strike.action).weapon


def _story(week: WeekFacts, strike: ActionResolved) -> str:
    return "cyber" if _weapon(week, strike) == "cyber" else "strike"


def _item(week: WeekFacts, strikes: Sequence[ActionResolved], dice: Roller) -> Item:
    first = strikes[0]
    story, facts = _story(week, first), _facts(week, strikes[:1], dice)
    if first.success:
        headline, *sentences = _hit(week, strikes, facts)
    else:
        sources = only(names.action_story(week.scenario, first.actor, first.action), story)
        headline = Line(sources, "failed_headline", facts, describe_event(week.scenario, first))
        sentences = [Line(sources, "failed_body", facts)]
    sentences += _others(week, strikes, dice)
    sentences += loss_lines(week, strikes, optional=False)
    sentences.append(Line(only(story), "thread", facts, optional=True))
    weight = max(
        merged_weight(week.scenario, strikes), SIGNIFICANT if first.actor == first.side else 0
    )
    return Item(weight, story, first.actor, first.side, headline, tuple(sentences))


def _hit(week: WeekFacts, strikes: Sequence[ActionResolved], facts: Facts) -> Iterator[Line]:
    """The headline and the sentences for a group's strongest hit."""
    scenario, first = week.scenario, strikes[0]
    site, story, gauge = _site(first), _story(week, first), scenario.lookups.gauge
    same = (first.actor, first.action, site)
    waves = [s for s in strikes if s.success and (s.actor, s.action, s.target) == same]
    facts = {**facts, "waves": names.number(len(waves)) if len(waves) > 1 else ""}
    own = (names.action_story(scenario, first.actor, first.action),)
    kind = scenario.sites[site].kind
    place = (f"site_{kind}",) if story == "strike" else ()

    # A city is never "knocked out": it has sober wordings of its own, and its harm is always told.
    populated, part = scenario.site_kinds[kind].populated, "headline"
    sources = (own, place, (story,)) if populated else (own, (*place, story))
    if not populated and not week.board.condition(site) and week.weeks_ruined[site] == 1:
        part = "ruin_headline"
    elif not populated and sum(wave.damage for wave in waves) >= _HEAVY_HIT:
        part = "heavy_headline"
    yield Line(sources, part, facts, describe_event(scenario, first))
    yield Line(sources, "body", facts)
    yield Line((own, place, (story,)), "scene", facts, optional=not populated)
    if move := week.main_move((s for s in strikes if gauge[_site(s)] == gauge[site]), gauge[site]):
        yield week.consequence(move)
        yield from week.level_left(move)


def _facts(
    week: WeekFacts, strikes: Sequence[ActionResolved], dice: Roller
) -> dict[str, str | Name]:
    """The placeholders' values for one attacker's strikes, taken together."""
    scenario, first = week.scenario, strikes[0]
    owner = scenario.actors.get(scenario.sites[_site(first)].owner)
    suffered = [
        earlier
        for earlier in week.last_results
        if earlier.side != first.side and earlier.success and is_strike(week, earlier)
    ]
    avenged = max(suffered, key=week.weight, default=None) if first.actor == first.side else None
    weapons = {_weapon(week, strike) for strike in strikes}
    nouns = names.glossed(scenario, "weapons", weapons.pop() if len(weapons) == 1 else "none")
    abroad = owner is not None and owner.kind == "country"
    return {
        **names.side_facts(scenario, first.side),
        "actor": names.name(scenario, first.actor),
        "by": names.adjective(scenario, first.actor),
        "action": names.action_noun(scenario, first.actor, first.action),
        "weapons": dice.choice(nouns or ("forces",)),
        "target": names.names(scenario, map(_site, strikes)),
        "host": names.name(scenario, scenario.sites[_site(first)].owner) if abroad else "",
        "again": names.repeated(week.weeks_hit[first.target]) if first.success else "",
        "avenged": names.name(scenario, _site(avenged)) if avenged else "",
    }


def _others(week: WeekFacts, strikes: Sequence[ActionResolved], dice: Roller) -> Iterator[Line]:
    """The rest of the group's attacks: a sentence for each attacker's hits, one for all misses."""
    first = strikes[0]
    hits: dict[tuple[str, str], list[ActionResolved]] = {}
    for strike in strikes:
        if strike.success and (strike.actor, strike.target) != (first.actor, first.target):
            hits.setdefault((strike.actor, _story(week, strike)), []).append(strike)
    for (_, story), own in hits.items():
        yield Line(only(story), "also_hit", _facts(week, own, dice))
    told = {first.target, *(strike.target for strike in strikes if strike.success)}
    if missed := [strike for strike in strikes if strike.target not in told]:
        yield Line(only("strike"), "also_missed", _facts(week, missed, dice), optional=True)
