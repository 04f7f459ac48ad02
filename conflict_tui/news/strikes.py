"""The week's attacks on sites: one item for each side's own, and one for its allies'."""

from collections.abc import Iterator, Sequence

from conflict_tui.core.dice import Roller
from conflict_tui.news import names
from conflict_tui.news.happenings import describe_event
from conflict_tui.news.placeholders import Name
from conflict_tui.news.stories import SIGNIFICANT, Item, Line, Sources, only
from conflict_tui.news.week import HEAVY_DAMAGE, Week, chief_change, merged_weight, weight_of
from conflict_tui.rules.events import ActionResolved


def is_strike(week: Week, result: ActionResolved) -> bool:
    return result.target in week.scenario.sites


def strike_items(week: Week, dice: Roller) -> Iterator[Item]:
    fronts: dict[tuple[str, bool, bool], list[ActionResolved]] = {}
    for result in week.results:
        if is_strike(week, result):
            front = (result.side, result.actor == result.side, _weapon(week, result) == "cyber")
            fronts.setdefault(front, []).append(result)
    for strikes in fronts.values():
        strikes.sort(key=lambda strike: (not strike.success, -weight_of(strike)))
        yield _item(week, strikes, dice)


def _weapon(week: Week, strike: ActionResolved) -> str:
    return week.scenario.action_of(strike.actor, strike.action).weapon


def _item(week: Week, strikes: Sequence[ActionResolved], dice: Roller) -> Item:
    scenario, first = week.scenario, strikes[0]
    site_id = first.target or ""
    same_site = [s for s in strikes if s.target == site_id and s.success]
    facts = _facts(week, first, dice)
    facts["waves"] = names.number(len(same_site)) if len(same_site) > 1 else ""
    general = "cyber" if _weapon(week, first) == "cyber" else "strike"
    own = (names.action_story(scenario, first.actor, first.action),)
    scene = (f"site_{scenario.sites[site_id].kind}",) if general == "strike" else ()
    sources: Sources = (own, (*scene, general))
    plain = describe_event(scenario, first)

    if not first.success:
        headline = Line(sources, "failed_headline", facts, plain)
        sentences = [Line(sources, "failed_body", facts)]
    else:
        ruined = not week.board.condition(site_id)
        populated = scenario.site_kinds[scenario.sites[site_id].kind].populated
        heavy = sum(strike.damage for strike in same_site) >= HEAVY_DAMAGE
        # A city is never "knocked out" or "wrecked": it has wordings of its own for every hit.
        if populated and scene:
            sources, part = (own, scene, (general,)), "headline"
        elif populated:
            part = "headline"
        else:
            part = "ruin_headline" if ruined else "heavy_headline" if heavy else "headline"
        headline = Line(sources, part, facts, plain)
        sentences = [Line(sources, "body", facts), Line(sources, "scene", facts)]
        if change := chief_change(strikes):
            sentences += week.toll(change, optional=True)
    sentences += _others(week, strikes, general, dice)
    sentences.append(Line(only(general), "thread", facts, optional=True))
    weight = max(merged_weight(strikes), SIGNIFICANT if first.actor == first.side else 0)
    return Item(weight, general, first.actor, first.side, headline, tuple(sentences))


def _facts(week: Week, strike: ActionResolved, dice: Roller) -> dict[str, str | Name]:
    scenario, site = week.scenario, strike.target or ""
    owner = scenario.sites[site].owner
    answered = [
        earlier
        for earlier in week.last_results
        if earlier.side != strike.side and earlier.success and is_strike(week, earlier)
    ]
    avenged = max(answered, key=weight_of, default=None) if strike.actor == strike.side else None
    host = owner in scenario.actors and scenario.actors[owner].kind == "country"
    return {
        **names.side_facts(scenario, strike.side),
        "actor": names.name(scenario, strike.actor),
        "by": names.adjective(scenario, strike.actor),
        "action": names.action_noun(scenario, strike.actor, strike.action),
        "weapons": dice.choice(
            names.glossed(scenario, "weapons", _weapon(week, strike)) or ("forces",)
        ),
        "target": names.name(scenario, site),
        "host": names.name(scenario, owner) if host else "",
        "again": names.repeated(week.weeks_hit[site]) if strike.success else "",
        "avenged": names.name(scenario, avenged.target) if avenged and avenged.target else "",
    }


def _others(
    week: Week, strikes: Sequence[ActionResolved], story: str, dice: Roller
) -> Iterator[Line]:
    """The rest of the front's attacks: a sentence for each attacker's hits, one for all misses."""
    first = strikes[0]
    hits = [s for s in strikes if s.success and (s.actor, s.target) != (first.actor, first.target)]
    for actor in dict.fromkeys(strike.actor for strike in hits):
        own = [strike for strike in hits if strike.actor == actor]
        targets = names.names(week.scenario, (strike.target or "" for strike in own))
        yield Line(only(story), "also_hit", {**_facts(week, own[0], dice), "target": targets})
    told = {first.target, *(strike.target for strike in hits)}
    if missed := [strike.target or "" for strike in strikes if strike.target not in told]:
        facts = {**_facts(week, first, dice), "target": names.names(week.scenario, missed)}
        yield Line(only(story), "also_missed", facts, optional=True)
