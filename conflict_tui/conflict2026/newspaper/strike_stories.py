"""The week's attacks on sites, grouped into a side's own, its cyber attacks, and its allies'."""

from collections.abc import Iterator, Sequence

from conflict_tui.conflict2026.newspaper.week_facts import SIGNIFICANT, WeekFacts
from conflict_tui.conflict2026.newspaper.writer import Item, Line, Subject, subject
from conflict_tui.conflict2026.rules.events import ActionResolved
from conflict_tui.conflict2026.text import names
from conflict_tui.conflict2026.text.event_log import describe_event
from conflict_tui.conflict2026.text.placeholders import Facts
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


def _story(week: WeekFacts, strike: ActionResolved) -> str:
    is_cyber = week.scenario.action_of(strike.actor, strike.action).weapon == "cyber"
    return "cyber" if is_cyber else "strike"


def _item(week: WeekFacts, strikes: Sequence[ActionResolved], dice: Roller) -> Item:
    scenario, first = week.scenario, strikes[0]
    story, facts = _story(week, first), _facts(week, strikes[:1], dice)
    own = names.action_story(scenario, first.actor, first.action)
    plain = describe_event(scenario, first)
    if first.success:
        lines = list(_hit(week, strikes, facts, own, plain))
    else:
        lines = subject(own, story, **facts).report("failed_", plain)

    # The rest of the group's attacks: a sentence for each attacker's hits, and one for all misses.
    hits: dict[tuple[str, str], list[ActionResolved]] = {}
    for strike in strikes:
        if strike.success and (strike.actor, strike.target) != (first.actor, first.target):
            hits.setdefault((strike.actor, _story(week, strike)), []).append(strike)
    for (_, kind), alike in hits.items():
        lines.append(subject(kind, **_facts(week, alike, dice)).line("also_hit"))
    told = {first.target, *(strike.target for strike in strikes if strike.success)}
    if missed := [strike for strike in strikes if strike.target not in told]:
        about = subject("strike", **_facts(week, missed, dice))
        lines.append(about.line("also_missed", optional=True))

    lines += week.loss_lines(strikes, optional=False)
    lines.append(subject(story, **facts).line("thread", optional=True))
    weight = max(week.merged_weight(strikes), SIGNIFICANT if first.actor == first.side else 0)
    return Item(lines, first.side, weight, story, first.actor)


def _hit(
    week: WeekFacts, strikes: Sequence[ActionResolved], facts: Facts, own: str, plain: str
) -> Iterator[Line]:
    """The headline and the sentences for a group's strongest hit."""
    scenario, first = week.scenario, strikes[0]
    site, story, gauge = _site(first), _story(week, first), scenario.lookups.gauge
    waves = [s for s in strikes if s.success and (s.actor, s.order) == (first.actor, first.order)]
    facts = {**facts, "waves": names.number(len(waves)) if len(waves) > 1 else ""}
    kind = scenario.sites[site].kind
    place = (f"site_{kind}",) if story == "strike" else ()
    # A city is never "knocked out": it has sober wordings of its own, and its harm is always told.
    populated, part = scenario.site_kinds[kind].populated, "headline"
    sober = Subject(((own,), place, (story,)), facts)
    about = sober if populated else Subject(((own,), (*place, story)), facts)
    if not populated and not week.board.condition(site) and week.weeks_ruined[site] == 1:
        part = "ruin_headline"
    elif not populated and sum(wave.damage for wave in waves) >= _HEAVY_HIT:
        part = "heavy_headline"
    yield about.line(part, plain)
    yield about.line("body")
    yield sober.line("scene", optional=not populated)
    if move := week.main_move((s for s in strikes if gauge[_site(s)] == gauge[site]), gauge[site]):
        yield week.consequence(move)
        yield from week.level_left(move)


def _facts(week: WeekFacts, strikes: Sequence[ActionResolved], dice: Roller) -> Facts:
    """The placeholders' values for one attacker's strikes, taken together."""
    scenario, first = week.scenario, strikes[0]
    owner = scenario.sites[_site(first)].owner
    abroad = owner in scenario.actors and scenario.actors[owner].kind == "country"
    earlier = (each for each in week.last_results if each.side != first.side and each.success)
    suffered = (each for each in earlier if is_strike(week, each))
    avenged = max(suffered, key=week.weight, default=None) if first.actor == first.side else None
    weapons = {scenario.action_of(each.actor, each.action).weapon for each in strikes}
    nouns = names.glossed(scenario, "weapons", weapons.pop() if len(weapons) == 1 else "none")
    return names.side_facts(scenario, first.side) | {
        "actor": names.name(scenario, first.actor),
        "by": names.adjective(scenario, first.actor),
        "action": names.action_noun(scenario, first.actor, first.action),
        "weapons": dice.choice(nouns or ("forces",)),
        "target": names.names(scenario, map(_site, strikes)),
        "host": names.name(scenario, owner) if abroad else "",
        "again": names.repeated(week.weeks_hit[first.target]) if first.success else "",
        "avenged": names.name(scenario, _site(avenged)) if avenged else "",
    }
