"""The sections of Conflict 2026's page in the Service Record."""

from collections.abc import Mapping, Sequence
from functools import partial

from rich.text import Text

from conflict_tui.conflict2026.career.progress import Career
from conflict_tui.conflict2026.record.career_page import checklist_lines, rank_lines
from conflict_tui.conflict2026.record.totals import Totals, totals_of
from conflict_tui.core.wording import counted
from conflict_tui.storage.records.game_record import GameRecord
from conflict_tui.storage.records.service_record import ServiceRecord
from conflict_tui.ui.look import colours
from conflict_tui.ui.record_page import (
    Lines,
    Section,
    bar_line,
    figures_line,
    match_up_lines,
    muted,
    recent_lines,
    results_lines,
)
from conflict_tui.ui.widgets.charts import area_chart


def sections(record: ServiceRecord) -> list[Section]:
    career = Career(record.counted)
    return [
        ("Rank", partial(rank_lines, career)),
        ("Paths won, by level", partial(checklist_lines, career)),
        ("Results", partial(results_lines, record)),
        ("Recent games", partial(recent_lines, record)),
        ("Sides and opponents", partial(match_up_lines, record)),
        *_totals(record, record.counted, "Your actions"),
        *(
            (f"Hot-seat: {title.lower()}", lines)
            for title, lines in _totals(record, record.hot_seat, "Both sides' actions")
        ),
    ]


def _totals(record: ServiceRecord, games: Sequence[GameRecord], actions: str) -> list[Section]:
    totals, sides = totals_of(games), sum(len(game.seats) for game in games)
    return [
        ("Victory paths", partial(_paths, record, totals)),
        ("Mean escalation", partial(_escalation, totals)),
        (actions, partial(_actions, record, totals)),
        ("Initiative", partial(_initiative, totals)),
        ("Crises", partial(_crises, record, totals)),
        ("Levels built", partial(_ranking, record, "buildings", totals.levels_built)),
        ("Specialists", partial(_ranking, record, "specialists", totals.specialists_drafted)),
        ("Influence at the end", partial(_influence, record, totals, sides)),
    ]


def _paths(record: ServiceRecord, totals: Totals, width: int) -> Lines:
    if totals.by_path:
        yield muted(figures_line("", width, "won", "lost", each=5))
    for path, results in sorted(totals.by_path.items(), key=lambda item: -item[1].victories):
        figures = (results.victories or "·", results.defeats or "·")
        yield figures_line(record.name_of("paths", path), width, *figures, each=5)


def _escalation(totals: Totals, width: int) -> Lines:
    escalation, height = totals.escalation, 4
    if not (weeks := escalation.mean_by_week):
        return
    top = max(1.0, *weeks)
    scale: Sequence[str] = (f"{top:.0f}", *[""] * (height - 2), "0")
    shares = [value / top for value in weeks]
    chart = area_chart(shares, width - 5, height, colours().warning, len(weeks) + 1)
    for label, row in zip(scale, chart, strict=True):
        yield Text.assemble(muted(f"{label:>4} "), row)
    yield muted(figures_line("     week 1", width, f"week {len(weeks)}", each=9))
    yield Text(f"Mean peak {escalation.mean_peak:.0f}, highest {escalation.peak}")


def _actions(record: ServiceRecord, totals: Totals, width: int) -> Lines:
    if totals.actions:
        yield muted(figures_line("", width, "uses", "hit", "odds", "dmg", each=5))
    for action, used in totals.actions.items():
        rates = (_percent(count, used.rolled) for count in (used.hits, used.expected_hits))
        name = record.name_of("actions", action)
        yield figures_line(name, width, used.uses, *rates, used.damage or "·", each=5)


def _initiative(totals: Totals, width: int) -> Lines:
    initiative = totals.initiative
    if initiative.weeks:
        label = f"Weeks won, of {initiative.weeks}"
        yield bar_line(label, initiative.won, initiative.weeks, width, colours().accent)
        yield figures_line("Mean bid", width, f"{initiative.budget_bid / initiative.weeks:.1f}")


def _crises(record: ServiceRecord, totals: Totals, width: int) -> Lines:
    own, others = totals.crises_suffered, totals.crises_of_opponents
    if own or others:
        yield muted(figures_line("", width, "yours", "theirs", each=7))
    for crisis in own | others:
        figures = (own.get(crisis, "·"), others.get(crisis, "·"))
        yield figures_line(record.name_of("crises", crisis), width, *figures, each=7)


def _ranking(record: ServiceRecord, kind: str, counts: Mapping[str, int], width: int) -> Lines:
    for thing, count in counts.items():
        yield bar_line(
            record.name_of(kind, thing), count, max(counts.values()), width, colours().info
        )


def _influence(record: ServiceRecord, totals: Totals, sides: int, width: int) -> Lines:
    if totals.influence:
        yield muted(figures_line("", width, "mean", " in control", each=7))
    for arena, total in totals.influence.items():
        mean = f"{total / sides:.1f}"
        held = counted(totals.arenas_controlled.get(arena, 0), "game")
        yield figures_line(record.name_of("actors", arena), width, mean, f"{held:>11}", each=7)


def _percent(part: float, whole: float) -> str:
    return f"{part / whole:.0%}" if whole else "–"
