"""The week's actions other than strikes, with like ones told as one, and those that foiled."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from conflict_tui.conflict2026.newspaper.strike_stories import is_strike
from conflict_tui.conflict2026.newspaper.week_facts import BRIEF, SIGNIFICANT, WeekFacts
from conflict_tui.conflict2026.newspaper.writer import Item, Subject, as_written, subject
from conflict_tui.conflict2026.rules.events import ActionResolved, Change
from conflict_tui.conflict2026.rules.tables import ENEMY, Action
from conflict_tui.conflict2026.text import names
from conflict_tui.conflict2026.text.event_log import describe_event, event_details
from conflict_tui.core.wording import listed

Alike = Sequence[ActionResolved]

# Added to the weight of the order that did it. Stopping a package outweighs landing most.
_PACKAGE_FOILED, _ORDER_FOILED = 28.0, 4.0


def action_items(week: WeekFacts) -> list[Item]:
    """Actions that wear down the same index for the same side fold into the strongest."""
    items: dict[object, Item] = {}
    for place, alike in enumerate(_groups(week, brief=False)):
        item, move = _item(week, alike), week.main_move(alike)
        key = (move.side, move.gauge) if move and move.delta < 0 and alike[0].success else place
        if key in items:
            headline, body, *rest = items[key].lines
            also = subject("pressure", **item.lines[0].facts).line("also")
            item = evolve(items[key], lines=[headline, body, also, *rest])
        items[key] = item
    return list(items.values())


def brief_items(week: WeekFacts) -> Iterator[Item]:
    """The side actors' small actions, as one minor item with a sentence for each."""
    if groups := _groups(week, brief=True):
        lines = [_item(week, groups[0]).lines[0]]
        for alike in groups:
            story = names.action_story(week.scenario, alike[0].actor, alike[0].action)
            part = "brief" if names.glossed(week.scenario, story, "brief") else "body"
            lines.append(_about(week, alike, story).line(part, optional=True))
        yield Item(lines, minor=True)


def investment_items(week: WeekFacts) -> Iterator[Item]:
    """Both sides' building, as one minor item that names every building."""
    scenario, works = week.scenario, [each for result in week.results for each in _built(result)]
    if not works:
        return

    def named(side: str, new: bool) -> str:
        own = (c.what for c in works if c.side == side and (c.before == 0) == new)
        return listed(map(scenario.name_of, dict.fromkeys(own)))

    chief = max(works, key=lambda c: (scenario.buildings[c.what].advanced, c.after))
    builder, building = scenario.name_of(chief.side), scenario.name_of(chief.what)
    about = week.about(chief.side, "investment", building=building)
    lines = about.report("" if chief.before else "opened_", f"{builder} builds its {building}")[:1]
    for side in dict.fromkeys(change.side for change in works):
        opened, raised = named(side, new=True), named(side, new=False)
        about = week.about(side, "investment", building=raised or opened, opened=opened)
        part = "both_body" if opened and raised else "opened_body" if opened else "body"
        plain = f"{scenario.name_of(side)} built: {listed(filter(None, (opened, raised)))}."
        lines.append(about.line(part, plain))
    yield Item(lines, chief.side, minor=True)


def foil_items(week: WeekFacts) -> Iterator[Item]:
    """One story for each side that foiled something. It also reports the order that did it."""
    scenario = week.scenario
    for cause, called_off in week.foils:
        first, how = called_off[0], names.order_phrase(scenario, cause)
        blow, *more = dict.fromkeys(
            names.action_noun(scenario, e.actor, e.action) for e in called_off
        )
        lacking, target = first.obstacle.what if first.obstacle else "", cause.target or ""
        foil = week.about(
            cause.side,
            "foil",
            cause=how,
            action=names.action_noun(scenario, cause.actor, cause.action),
            target=names.name(scenario, target) if target in scenario.sites else "",
            blow=blow,
            nth=names.repeated(week.times_foiled[first.side, first.action]),
            stock=names.stock_noun(scenario, lacking) if lacking in scenario.resources else "",
            building=scenario.name_of(lacking) if lacking in scenario.buildings else "",
        )
        enemy, package = foil.facts["enemy"], first.action in scenario.lookups.packages[first.side]
        lines = [
            foil.line("headline" if package else "small_headline", f"{enemy} calls off its {blow}"),
            foil.line("body", f"{enemy} called off its {blow} after {how}."),
        ]
        if more:
            lines.append(Subject(foil.sources, {**foil.facts, "blow": listed(more)}).line("also"))
        if package:
            lines.append(foil.line("aftermath", optional=True))
        if (move := week.main_move([cause])) and move.is_heavy:
            lines.append(week.consequence(move))
        weight = week.weight(cause) + (_PACKAGE_FOILED if package else _ORDER_FOILED)
        yield Item(lines, cause.side, weight, "foil", cause.actor)


def _groups(week: WeekFacts, *, brief: bool) -> list[Alike]:
    """One side's use of an action on several partners, or several side actors' on one side."""
    groups: dict[tuple[object, ...], list[ActionResolved]] = {}
    for result in sorted(week.other_results, key=week.weight, reverse=True):
        main = result.actor == result.side
        if is_strike(week, result) or _built(result) or not (main or result.success):
            continue
        at_actor = result.target in week.scenario.actors
        side = result.side if main or result.target else ""
        groups.setdefault((main, side, result.action, at_actor, result.success), []).append(result)
    return [
        alike
        for alike in sorted(groups.values(), key=week.merged_weight, reverse=True)
        if brief == (alike[0].actor != alike[0].side and week.merged_weight(alike) < BRIEF)
    ]


def _item(week: WeekFacts, alike: Alike) -> Item:
    scenario, first = week.scenario, alike[0]
    action, main = scenario.action_of(first.actor, first.action), first.actor == first.side
    own = names.action_story(scenario, first.actor, first.action)
    general = _general_story(action, first)
    # An action that can be aimed either way keeps its wordings for a side actor apart.
    at_partner = action.target == "actor_or_enemy" and general == "dealings"
    prefix = "failed_" if not first.success else "partner_" if at_partner else ""
    if not names.glossed(scenario, own, f"{prefix}headline"):
        own, prefix = general, prefix.removeprefix("partner_")

    lines = _about(week, alike, own, general).report(prefix, describe_event(scenario, first))
    if (move := week.main_move(alike)) and first.success:
        # An action's own story already says what good it did, but not how hard it hit.
        if move.delta < 0 or own == general:
            lines.append(week.consequence(move))
        lines += week.level_left(move)
    elif own == general and (details := event_details(scenario, first)) and first.success:
        lines.append(as_written(f"{'; '.join(details)}."))
    lines += week.loss_lines(alike, optional=True)
    lines.append(_about(week, alike, own).line("thread", optional=True))
    weight = max(week.merged_weight(alike), SIGNIFICANT if main and first.success else 0)
    side = first.side if main or first.target else None
    return Item(lines, side, weight, action.category, first.actor)


def _general_story(action: Action, result: ActionResolved) -> str:
    """The story for an action that has none of its own."""
    if result.target == ENEMY[result.side] or action.target == "site":
        return "pressure"
    if result.target in (None, result.actor) or action.target == "own_site":
        return "measure"
    return "aid" if action.target == "friend" else "dealings"


def _about(week: WeekFacts, alike: Alike, *stories: str) -> Subject:
    scenario, first, alone = week.scenario, alike[0], len(alike) == 1
    times = week.successes[first.actor, first.action] if alone and first.success else 0
    return week.about(
        first.side,
        *stories,
        actor=names.names(scenario, (result.actor for result in alike)),
        by=names.adjective(scenario, first.actor) if alone or first.actor == first.side else "",
        action=names.action_noun(scenario, first.actor, first.action),
        target=names.names(scenario, (result.target for result in alike if result.target)),
        venue=names.gloss(scenario, "venues", first.target) if alone else "",
        nth=names.repeated(times),
    )


def _built(result: ActionResolved) -> list[Change]:
    built = [change for change in result.changes if change.kind == "buildings"]
    return built if any(change.what == result.target for change in built) else []
