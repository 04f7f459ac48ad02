"""The week's actions other than strikes, with like ones told as one."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from conflict_tui.news import names
from conflict_tui.news.happenings import describe_event, event_details
from conflict_tui.news.placeholders import Name
from conflict_tui.news.stories import SIGNIFICANT, Item, Line, only
from conflict_tui.news.strikes import is_strike
from conflict_tui.news.week import Week, chief_change, merged_weight, report, weight_of
from conflict_tui.news.wording import listed
from conflict_tui.rules.events import ActionResolved, Change
from conflict_tui.rules.scenario import ENEMY, Action


def deed_items(week: Week) -> list[Item]:
    """Actions that wear down the same index for the same side fold into the strongest."""
    items: list[Item] = []
    pressing: dict[tuple[str, str], int] = {}
    for alike in sorted(_groups(week), key=merged_weight, reverse=True):
        item, change = _item(week, alike), chief_change(alike)
        harmed = (change.side, change.what) if change and change.delta < 0 else None
        if harmed is None or harmed not in pressing or not alike[0].success:
            if harmed and alike[0].success:
                pressing[harmed] = len(items)
            items.append(item)
            continue
        chief = items[pressing[harmed]]
        also = Line(only("pressure"), "also", item.headline.facts)
        sentences = (chief.sentences[0], also, *chief.sentences[1:])
        items[pressing[harmed]] = evolve(chief, sentences=sentences)
    return items


def _groups(week: Week) -> list[list[ActionResolved]]:
    """One side's use of an action on several partners, or several side actors' on one side."""
    groups: dict[tuple[object, ...], list[ActionResolved]] = {}
    for result in sorted(week.results, key=weight_of, reverse=True):
        main = result.actor == result.side
        if is_strike(week, result) or _built(result) or not (main or result.success):
            continue
        at_actor = result.target in week.scenario.actors
        side = result.side if main or result.target else ""
        groups.setdefault((main, side, result.action, at_actor, result.success), []).append(result)
    return list(groups.values())


def _item(week: Week, alike: Sequence[ActionResolved]) -> Item:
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

    sentences, change = [body], chief_change(alike)
    if change and first.success:
        # An action's own story already says what good it did, but not how hard it hit.
        said = own != general and change.delta > 0
        sentences += week.toll(change)[said:]
    elif own == general and (details := event_details(scenario, first)) and first.success:
        sentences.append(Line((), "", facts, plain=f"{'; '.join(details)}."))
    sentences.append(Line(only(own), "thread", facts, optional=True))
    weight = max(merged_weight(alike), SIGNIFICANT if main and first.success else 0)
    side = first.side if main or first.target else None
    return Item(weight, action.category, first.actor, side, headline, tuple(sentences))


def _general_story(action: Action, result: ActionResolved) -> str:
    """The story for an action that has none of its own."""
    if result.target == ENEMY[result.side]:
        return "pressure"
    if result.target is None or result.target == result.actor:
        return "measure"
    return "aid" if action.target == "friend" else "dealings"


def _facts(week: Week, alike: Sequence[ActionResolved]) -> dict[str, str | Name]:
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


def investment_items(week: Week) -> Iterator[Item]:
    """Both sides' building, as one minor item that names every building."""
    works = [change for result in week.results for change in _built(result)]
    if not works:
        return
    scenario, sources = week.scenario, only("investment")

    def facts(side: str, buildings: Sequence[str]) -> dict[str, str | Name]:
        named = listed(map(scenario.name_of, dict.fromkeys(buildings)))
        return {**names.side_facts(scenario, side), "building": named}

    sentences = []
    for side in scenario.sides:
        for part, opened in (("opened_body", True), ("body", False)):
            if own := [c.what for c in works if c.side == side and (c.before == 0) == opened]:
                told = facts(side, own)
                sentences.append(Line(sources, part, told, f"{told['side']}: {told['building']}."))
    chief = max(works, key=lambda c: (scenario.buildings[c.what].advanced, c.after))
    part, told = "headline" if chief.before else "opened_headline", facts(chief.side, [chief.what])
    headline = Line(sources, part, told, f"{told['side']} builds its {told['building']}")
    yield Item(0, "investment", chief.side, chief.side, headline, tuple(sentences), minor=True)
