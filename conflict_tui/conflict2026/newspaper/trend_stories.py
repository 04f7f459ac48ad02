"""News that no one action makes: milestones, arenas changing hands, and a change of lead."""

from collections.abc import Iterator

from conflict_tui.conflict2026.newspaper.week_facts import SIGNIFICANT, GaugeMove, WeekFacts
from conflict_tui.conflict2026.newspaper.writer import Item, as_written, subject
from conflict_tui.conflict2026.rules.arenas import controller
from conflict_tui.conflict2026.rules.events import Drafted, WeekEnded
from conflict_tui.conflict2026.rules.state import Board
from conflict_tui.conflict2026.rules.tables import ENEMY, SIDES
from conflict_tui.conflict2026.rules.victory import closest_path, progress_now
from conflict_tui.conflict2026.text import names
from conflict_tui.conflict2026.text.changes import notable
from conflict_tui.conflict2026.text.counters import set_up_for
from conflict_tui.conflict2026.text.holdings import arena_reward

# An index at or below each level is a milestone: the prefix of its wordings, and its weight.
_MILESTONES = ((50, "low_", 8.0), (25, "critical_", 13.0))
# The progress that a side must have made, and its margin, before it is said to be ahead.
_CLEAR_PROGRESS, _CLEAR_MARGIN = 0.35, 0.08


def trend_items(week: WeekFacts) -> Iterator[Item]:
    """None in the last week, when the ending tells where it all led."""
    if not week.final:
        for trend in (_victory_streaks, _low_gauges, _change_of_lead, _arenas, _set_ups, _traits):
            yield from trend(week)


def _victory_streaks(week: WeekFacts) -> Iterator[Item]:
    """A sustained condition that has begun to hold, or has been broken."""
    for key, path in week.scenario.paths.items():
        about = week.about(path.side, f"path_{key}", "victory", path=path.name)
        if week.board.tracks[key].streak:
            yield Item(about.report("brink_"), path.side, 60, "tide")
        elif week.before.tracks[key].streak:
            yield Item(about.report("reprieve_"), path.side, 30, "tide")


def _set_ups(week: WeekFacts) -> Iterator[Item]:
    """A path's counter that has risen past half its cap, and will last. It never leads."""

    def total(board: Board, key: str) -> int:
        counters = (item for nation in board.nations.values() for item in nation.counters.items())
        return sum(count for name, count in counters if name.partition(":")[0] == key)

    for key, rule in week.scenario.counters.items():
        risen = total(week.board, key) > max(total(week.before, key), rule.cap // 2)
        if rule.path and rule.fade < rule.cap and risen:
            path, facts = week.scenario.paths[rule.path], {"counter": rule.name}
            about = week.about(path.side, f"counter_{key}", "counter", path=path.name, **facts)
            figures = as_written("; ".join(set_up_for(week.scenario, week.board, rule.path)) + ".")
            yield Item([*about.report(), figures], path.side, 0.9 * SIGNIFICANT, "set_up")


def _traits(week: WeekFacts) -> Iterator[Item]:
    """A veteran who has been seated, and a trait that did harm as the week ended."""
    scenario = week.scenario
    for event in week.events:
        if isinstance(event, Drafted) and (veteran := scenario.veterans.get(event.specialist)):
            if week.board.nations[event.side].specialists[event.specialist]:
                headline = week.about(event.side, "veteran", veteran=veteran.name).line("headline")
                yield Item([headline, as_written(f"“{veteran.summary}”")], event.side, 2, "veteran")
        elif isinstance(event, WeekEnded):
            for change in notable(scenario, event.changes):
                if change.kind == "indexes" and change.delta < 0:
                    side, trait = ENEMY[change.side], scenario.name_of(change.trait)
                    lines = week.about(side, f"trait_{change.trait}", "trait", trait=trait).report()
                    lines += week.level_left(GaugeMove(change.side, change.what, change.delta))
                    yield Item(lines, side, -1.5 * change.delta, "tide")


def _low_gauges(week: WeekFacts) -> Iterator[Item]:
    nations, actors = week.before.nations.items(), week.scenario.actors.items()
    gauges = [(side, *index) for side, nation in nations for index in nation.indexes.items()]
    gauges += [(actor.side, key, week.before.strengths[key]) for key, actor in actors if actor.side]
    for side, gauge, before in gauges:
        figure, level = gauge + side, week.level(side, gauge)
        lowest = week.milestones.setdefault(figure, before)
        week.milestones[figure] = min(lowest, level)
        for _, prefix, weight in [each for each in _MILESTONES if level <= each[0] < lowest][-1:]:
            about = week.about_gauge(side, gauge)
            lines = [*about.report(prefix), about.line("level")]
            yield Item(lines, side, weight, "tide", tells=figure)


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
        about = week.about(ahead, "tide", aim=aim or scenario.name_of(nearest[ahead]))
        prefix, weight = ("", 5) if known is None else ("turned_", 11)
        yield Item(about.report(prefix), ahead, weight, "tide")


def _arenas(week: WeekFacts) -> Iterator[Item]:
    scenario = week.scenario
    for arena in scenario.lookups.arenas:
        was, now = (controller(scenario, board, arena) for board in (week.before, week.board))
        if was != now and (side := now or was):
            target, venue = names.name(scenario, arena), names.gloss(scenario, "venues", arena)
            about = week.about(side, "arena", target=target, venue=venue)
            lines = about.report("" if now else "lost_")
            if now:
                worth = f"Control is worth {arena_reward(scenario, arena)}."
                lines.append(subject("prizes", **about.facts).line(arena, worth, optional=True))
            changes = week.milestones[arena] = week.milestones.get(arena, 0) + 1
            # Told as the side's own diplomacy, so that it crowds out the meeting that won it.
            yield Item(lines, side, 2 + 4 / changes, "political", actor=side)
