"""The week's actions other than strikes, with like ones told as one."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import filterfalse

from attrs import evolve

from conflict_tui.conflict2026.newspaper.foil_stories import loss_lines
from conflict_tui.conflict2026.newspaper.stories import Item, Line, only, report
from conflict_tui.conflict2026.newspaper.strike_stories import is_strike
from conflict_tui.conflict2026.newspaper.week_facts import WeekFacts
from conflict_tui.conflict2026.newspaper.weights import BRIEF, SIGNIFICANT, merged_weight
from conflict_tui.conflict2026.rules.events import ActionResolved, Change
from conflict_tui.conflict2026.rules.tables import ENEMY, Action
from conflict_tui.conflict2026.text import names
from conflict_tui.conflict2026.text.event_log import describe_event, event_details
from conflict_tui.conflict2026.text.placeholders import Name
from conflict_tui.conflict2026.text.wording import listed


def action_items(week: WeekFacts) -> list[Item]:
    """Actions that wear down the same index for the same side fold into the strongest."""
    items: list[Item] = []
    place_by_gauge: dict[tuple[str, str], int] = {}
    for alike in filterfalse(partial(_is_brief, week), _groups(week)):
        item, move = _item(week, alike), week.main_move(alike)
        place = len(items)
        if move and move.delta < 0 and alike[0].success:
            place = place_by_gauge.setdefault((move.side, move.gauge), place)
        if place == len(items):
            items.append(item)
        else:
            body, *rest = items[place].sentences
            also = Line(only("pressure"), "also", item.headline.facts)
            items[place] = evolve(items[place], sentences=(body, also, *rest))
    return items


def _groups(week: WeekFacts) -> list[list[ActionResolved]]:
    """One side's use of an action on several partners, or several side actors' on one side."""
    groups: dict[tuple[object, ...], list[ActionResolved]] = {}
    for result in sorted(week.other_results, key=week.weight, reverse=True):
        main = result.actor == result.side
        if is_strike(week, result) or _built(result) or not (main or result.success):
            continue
        at_actor = result.target in week.scenario.actors
        side = result.side if main or result.target else ""
        groups.setdefault((main, side, result.action, at_actor, result.success), []).append(result)
    return sorted(groups.values(), key=partial(merged_weight, week.scenario), reverse=True)


def _is_brief(week: WeekFacts, alike: Sequence[ActionResolved]) -> bool:
    return alike[0].actor != alike[0].side and merged_weight(week.scenario, alike) < BRIEF


def brief_items(week: WeekFacts) -> Iterator[Item]:
    """The side actors' small actions, as one minor item with a sentence for each."""
    if groups := list(filter(partial(_is_brief, week), _groups(week))):
        sentences = []
        for alike in groups:
            story = names.action_story(week.scenario, alike[0].actor, alike[0].action)
            part = "brief" if names.glossed(week.scenario, story, "brief") else "body"
            sentences.append(Line(only(story), part, _facts(week, alike), optional=True))
        headline = _item(week, groups[0]).headline
        yield Item(0, "brief", "", None, headline, tuple(sentences), minor=True)


def _item(week: WeekFacts, alike: Sequence[ActionResolved]) -> Item:
    scenario, first = week.scenario, alike[0]
    action, main = scenario.action_of(first.actor, first.action), first.actor == first.side
    own = names.action_story(scenario, first.actor, first.action)
    facts, general = _facts(week, alike), _general_story(action, first)
    # An action that can be aimed either way keeps its wordings for a side actor apart.
    at_partner = action.target == "actor_or_enemy" and general == "dealings"
    prefix = "failed_" if not first.success else "partner_" if at_partner else ""
    if not names.glossed(scenario, own, f"{prefix}headline"):
        own, prefix = general, prefix.removeprefix("partner_")
    headline, body = report(only(own, general), prefix, facts, describe_event(scenario, first))

    sentences, move = [body], week.main_move(alike)
    if move and first.success:
        # An action's own story already says what good it did, but not how hard it hit.
        if move.delta < 0 or own == general:
            sentences.append(week.consequence(move))
        sentences += week.level_left(move)
    elif own == general and (details := event_details(scenario, first)) and first.success:
        sentences.append(Line((), "", facts, plain=f"{'; '.join(details)}."))
    sentences += loss_lines(week, alike, optional=True)
    sentences.append(Line(only(own), "thread", facts, optional=True))
    weight = max(merged_weight(week.scenario, alike), SIGNIFICANT if main and first.success else 0)
    side = first.side if main or first.target else None
    return Item(weight, action.category, first.actor, side, headline, tuple(sentences))


def _general_story(action: Action, result: ActionResolved) -> str:
    """The story for an action that has none of its own."""
    if result.target == ENEMY[result.side] or action.target == "site":
        return "pressure"
    if result.target in (None, result.actor) or action.target == "own_site":
        return "measure"
    return "aid" if action.target == "friend" else "dealings"


def _facts(week: WeekFacts, alike: Sequence[ActionResolved]) -> dict[str, str | Name]:
    scenario, first = week.scenario, alike[0]
    alone = len(alike) == 1
    times = week.successes[first.actor, first.action] if alone and first.success else 0
    return {
        **names.side_facts(scenario, first.side),
        "actor": names.names(scenario, (result.actor for result in alike)),
        "by": names.adjective(scenario, first.actor) if alone or first.actor == first.side else "",
        "action": names.action_noun(scenario, first.actor, first.action),
        "target": names.names(scenario, (result.target for result in alike if result.target)),
        "venue": names.gloss(scenario, "venues", first.target) if alone else "",
        "nth": names.repeated(times),
    }


def _built(result: ActionResolved) -> list[Change]:
    if not any(
        change.kind == "buildings" and change.what == result.target for change in result.changes
    ):
        return []
    return [change for change in result.changes if change.kind == "buildings"]


def investment_items(week: WeekFacts) -> Iterator[Item]:
    """Both sides' building, as one minor item that names every building."""
    works = [change for result in week.results for change in _built(result)]
    if not works:
        return
    scenario, sources = week.scenario, only("investment")

    def named(side: str, new: bool) -> str:
        own = (c.what for c in works if c.side == side and (c.before == 0) == new)
        return listed(map(scenario.name_of, dict.fromkeys(own)))

    sentences = []
    for side in dict.fromkeys(change.side for change in works):
        opened, raised = named(side, new=True), named(side, new=False)
        facts = {**names.side_facts(scenario, side), "building": raised or opened, "opened": opened}
        part = "both_body" if opened and raised else "opened_body" if opened else "body"
        plain = f"{facts['side']} built: {listed(filter(None, (opened, raised)))}."
        sentences.append(Line(sources, part, facts, plain))
    chief = max(works, key=lambda c: (scenario.buildings[c.what].advanced, c.after))
    facts = {**names.side_facts(scenario, chief.side), "building": scenario.name_of(chief.what)}
    part = "headline" if chief.before else "opened_headline"
    headline = Line(sources, part, facts, f"{facts['side']} builds its {facts['building']}")
    yield Item(0, "investment", chief.side, chief.side, headline, tuple(sentences), minor=True)
