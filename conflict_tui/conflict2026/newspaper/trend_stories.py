"""News that no one action makes: milestones, arenas changing hands, and a change of lead."""

from collections.abc import Iterator

from attrs import evolve

from conflict_tui.conflict2026.newspaper.stories import Item, Line, Sources, only, report
from conflict_tui.conflict2026.newspaper.week_facts import GaugeMove, WeekFacts
from conflict_tui.conflict2026.newspaper.weights import SIGNIFICANT
from conflict_tui.conflict2026.rules.arenas import controller
from conflict_tui.conflict2026.rules.events import Drafted, WeekEnded
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES
from conflict_tui.conflict2026.rules.victory import closest_path, progress_now
from conflict_tui.conflict2026.text import names
from conflict_tui.conflict2026.text.changes import notable
from conflict_tui.conflict2026.text.counters import set_up_for
from conflict_tui.conflict2026.text.holdings import arena_reward
from conflict_tui.conflict2026.text.placeholders import Facts

# An index at or below each level is a milestone: the prefix of its wordings, and its weight.
_MILESTONES = ((50, "low_", 8.0), (25, "critical_", 13.0))
# The progress that a side must have made, and its margin, before it is said to be ahead.
_CLEAR_PROGRESS, _CLEAR_MARGIN = 0.35, 0.08


def trend_items(week: WeekFacts) -> Iterator[Item]:
    """None in the last week, when the ending tells where it all led."""
    if not week.final:
        for trend in (_victory_streaks, _low_gauges, _change_of_lead, _arenas, _set_ups, _traits):
            yield from trend(week)


def _item(weight: float, topic: str, side: str | None, lines: tuple[Line, ...]) -> Item:
    return Item(weight, topic, "", side, lines[0], lines[1:])


def _victory_streaks(week: WeekFacts) -> Iterator[Item]:
    """A sustained condition that has begun to hold, or has been broken."""
    for key, path in week.scenario.paths.items():
        was, now = week.before.tracks[key].streak, week.board.tracks[key].streak
        if was or now:
            facts = {**names.side_facts(week.scenario, path.side), "path": path.name}
            lines = report(only(f"path_{key}", "victory"), "brink_" if now else "reprieve_", facts)
            yield _item(60 if now else 30, "tide", path.side, lines)


def _set_ups(week: WeekFacts) -> Iterator[Item]:
    """A path's counter that has risen past half its cap, and will last. It never leads."""
    scenario = week.scenario
    for key, rule in scenario.counters.items():
        before, now = (
            sum(
                n
                for each in board.nations.values()
                for k, n in each.counters.items()
                if k.partition(":")[0] == key
            )
            for board in (week.before, week.board)
        )
        if rule.path and rule.fade < rule.cap and now > max(before, rule.cap // 2):
            path = scenario.paths[rule.path]
            facts = {
                **names.side_facts(scenario, path.side),
                "counter": rule.name,
                "path": path.name,
            }
            figures = "; ".join(set_up_for(scenario, week.board, rule.path))
            lines = report(only(f"counter_{key}", "counter"), "", facts)
            yield _item(
                0.9 * SIGNIFICANT,
                "set_up",
                path.side,
                (*lines, Line((), "", {}, f"{figures}.")),
            )


def _traits(week: WeekFacts) -> Iterator[Item]:
    """A veteran who has been seated, and a trait that did harm as the week ended."""
    scenario = week.scenario
    for event in week.events:
        if isinstance(event, Drafted) and (veteran := scenario.veterans.get(event.specialist)):
            if week.board.nations[event.side].specialists[event.specialist]:
                facts = {**names.side_facts(scenario, event.side), "veteran": veteran.name}
                body = Line((), "", {}, f"“{veteran.summary}”")
                yield _item(
                    2, "veteran", event.side, (Line(only("veteran"), "headline", facts), body)
                )
        elif isinstance(event, WeekEnded):
            for change in notable(scenario, event.changes):
                if change.kind == "indexes" and change.delta < 0:
                    facts = {
                        **names.side_facts(scenario, ENEMY[change.side]),
                        "trait": scenario.name_of(change.trait),
                    }
                    move = GaugeMove(change.side, change.what, change.delta)
                    sources = only(f"trait_{change.trait}", "trait")
                    lines = (*report(sources, "", facts), *week.level_left(move))
                    yield _item(-1.5 * change.delta, "tide", ENEMY[change.side], lines)


def _low_gauges(week: WeekFacts) -> Iterator[Item]:
    gauges = [
        (side, index, nation.indexes[index])
        for side, nation in week.before.nations.items()
        for index in nation.indexes
    ]
    gauges += [
        (actor.side, key, week.before.strengths[key])
        for key, actor in week.scenario.actors.items()
        if actor.side
    ]
    for side, gauge, before in gauges:
        figure, level = gauge + side, week.level(side, gauge)
        lowest = week.milestones.setdefault(figure, before)
        week.milestones[figure] = min(lowest, level)
        if reached := [milestone for milestone in _MILESTONES if level <= milestone[0] < lowest]:
            _, prefix, weight = reached[-1]
            sources, facts = week.gauge_sources(gauge), week.gauge_facts(side, gauge)
            lines = (*report(sources, prefix, facts), Line(sources, "level", facts))
            yield evolve(_item(weight, "tide", side, lines), tells=figure)


def _change_of_lead(week: WeekFacts) -> Iterator[Item]:
    scenario, board = week.scenario, week.board
    nearest = {side: key for side in SIDES if (key := closest_path(scenario, board, side))}
    made = dict.fromkeys(SIDES, 0.0)
    for side, key in nearest.items():
        made[side] = progress_now(scenario, board, key)
    behind, ahead = sorted(SIDES, key=made.__getitem__)
    if made[ahead] < _CLEAR_PROGRESS or made[ahead] - made[behind] < _CLEAR_MARGIN:
        return
    known = week.milestones.get("ahead")
    week.milestones["ahead"] = SIDES.index(ahead)
    if known != SIDES.index(ahead):
        aim = names.gloss(scenario, f"path_{nearest[ahead]}", "noun")
        facts = {
            **names.side_facts(scenario, ahead),
            "aim": aim or scenario.name_of(nearest[ahead]),
        }
        turned = known is not None
        lines = report(only("tide"), "turned_" if turned else "", facts)
        yield _item(11 if turned else 5, "tide", ahead, lines)


def _arenas(week: WeekFacts) -> Iterator[Item]:
    scenario = week.scenario
    for arena in scenario.lookups.arenas:
        was, now = (controller(scenario, board, arena) for board in (week.before, week.board))
        if was != now and (side := now or was):
            facts: Facts = {
                **names.side_facts(scenario, side),
                "target": names.name(scenario, arena),
                "venue": names.gloss(scenario, "venues", arena),
            }
            lines: tuple[Line, ...] = report(only("arena"), "" if now else "lost_", facts)
            prize: Sources = only("prizes")
            if now:
                worth = f"Control is worth {arena_reward(scenario, arena)}."
                lines = (*lines, Line(prize, arena, facts, worth, optional=True))
            changes = week.milestones[arena] = week.milestones.get(arena, 0) + 1
            # Told as the side's own diplomacy, so that it crowds out the meeting that won it.
            yield evolve(_item(2 + 4 / changes, "political", side, lines), actor=side)
