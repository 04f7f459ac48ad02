"""The Service Record as tables and charts, for its screen and for `conflict record`."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from rich.text import Text

from conflict_tui.conflict2026.text.wording import counted
from conflict_tui.storage.career import Career, RecentGame, Results, Service
from conflict_tui.storage.problems import one_line
from conflict_tui.storage.save_header import moment
from conflict_tui.ui.look import colours
from conflict_tui.ui.widgets.charts import area_chart
from conflict_tui.ui.widgets.meter import meter

Lines = Iterator[Text]
Section = tuple[str, Callable[[int], Lines]]
"""A heading, and its lines at a given width."""

_NARROWEST, _WIDEST, _GAP = 36, 52, 3
_OUTCOMES_SHOWN = 8
_RESULTS = {
    "victory": "Victory",
    "defeat": "Defeat",
    "ceasefire": "Ceasefire",
    "draw": "Draw",
    "resigned": "Resigned",
    "opponent_resigned": "Opponent resigned",
    "hot_seat": "Hot-seat",
}


def war_page(career: Career, width: int) -> Text:
    service = career.service
    sections: list[Section] = [
        ("Results", lambda w: _results(career, service, w, "Ceasefires")),
        ("Recent games", lambda w: _recent(career, service, w, "week")),
        ("Sides and opponents", lambda w: _match_ups(career, service, w)),
        ("Victory paths", lambda w: _paths(career, w)),
        ("Mean escalation", lambda w: _escalation(career, w)),
        ("Your actions", lambda w: _actions(career, w)),
        ("Initiative", lambda w: _initiative(career, w)),
        ("Crises", lambda w: _crises(career, w)),
        ("Levels built", lambda w: _ranking(career, "buildings", career.levels_built, w)),
        ("Specialists", lambda w: _ranking(career, "specialists", career.specialists_drafted, w)),
        ("Influence at the end", lambda w: _influence(career, w)),
    ]
    return _page(career, service, sections, width, "Conflict 2026")


def classic_page(career: Career, width: int) -> Text:
    service = career.classic
    sections: list[Section] = [
        ("Results", lambda w: _results(career, service, w, "Draws")),
        ("Recent games", lambda w: _recent(career, service, w, "round")),
        ("Colours and opponents", lambda w: _match_ups(career, service, w)),
        ("On the board", lambda w: _fighting(career, w)),
    ]
    return _page(career, service, sections, width, "the board game")


def _page(career: Career, service: Service, sections: list[Section], width: int, game: str) -> Text:
    """Each section goes into the column that is shortest so far."""
    palette = colours()
    count = max(1, min(4, (width + _GAP) // (_NARROWEST + _GAP)))
    inner = max(_NARROWEST, min(_WIDEST, (width + _GAP) // count - _GAP))
    columns: list[list[Text]] = [[] for _ in range(count)]
    for title, lines_of in sections if service.games else ():
        if lines := list(lines_of(inner)):
            rule = "─" * (inner - len(title) - 1)
            heading = Text.assemble((title, f"bold {palette.accent}"), (f" {rule}", palette.line))
            min(columns, key=len).extend((heading, *lines, Text()))
    rows = [
        Text(" " * _GAP).join(_fit(c[row] if row < len(c) else "", inner) for c in columns)
        for row in range(max(map(len, columns)))
    ]
    if not service.games:
        rows = [Text(f"No finished games of {game} yet. Each one is entered here as it ends.")]
    rows += (Text(f"Left out: {problem}", palette.warning) for problem in career.unreadable)
    for row in rows:
        row.rstrip()
    return Text("\n").join(rows)


def _fit(text: str | Text, width: int) -> Text:
    line = Text(one_line(text)) if isinstance(text, str) else text.copy()
    line.truncate(max(1, width), overflow="ellipsis", pad=True)
    return line


def _line(label: str, width: int, *cells: object, each: int = 6) -> Text:
    figures = "".join(f" {cell!s:>{each - 1}}" for cell in cells)
    return Text.assemble(_fit(label, width - len(figures)), figures)


def _muted(line: Text | str) -> Text:
    return Text.assemble(line, style=colours().muted)


def _bar(label: str, value: int, most: int, width: int, colour: str) -> Text:
    length, figure = max(8, width - 30), f" {value:>3}"
    bar = meter(value, length, colour, most=most)
    return Text.assemble(_fit(label, width - length - len(figure) - 1), " ", bar, figure)


def _percent(part: float, whole: float) -> str:
    return f"{part / whole:.0%}" if whole else "–"


def _results(career: Career, service: Service, width: int, undecided: str) -> Lines:
    palette, results, shared = colours(), service.results, service.hot_seat
    yield Text(f"{counted(service.games, 'game')} finished", "bold")
    yield _bar("Victories", results.victories, results.games, width, palette.good)
    yield _bar("Defeats", results.defeats, results.games, width, palette.bad)
    yield _bar(undecided, results.ceasefires + results.draws, results.games, width, palette.info)
    for label, games in (
        ("You resigned", results.resigned),
        ("Opponent resigned", results.opponent_resigned),
    ):
        if games:
            yield _bar(label, games, results.games, width, palette.muted)
    if shared.games:
        wins = ", ".join(f"{career.name_of('sides', s)} {n}" for s, n in shared.wins.items())
        yield _muted(_line(f"Hot-seat ({wins})" if wins else "Hot-seat", width, shared.games))
    if service.practice:
        yield _muted(_line("Practice", width, service.practice))


def _match_ups(career: Career, service: Service, width: int) -> Lines:
    rows: dict[str, Results] = {
        **{f"As {career.name_of('sides', side)}": r for side, r in service.by_side.items()},
        **{f"Against {_opponent(level)}": r for level, r in service.by_opponent.items()},
    }
    if rows:
        yield _muted(_line("", width, "games", "won", "lost"))
    for label, results in rows.items():
        yield _line(label, width, results.games, results.victories, results.defeats)


def _opponent(level: str) -> str:
    return {"human": "a person", "bot": "a bot", "mixed": "a mix"}.get(level, level)


def _recent(career: Career, service: Service, width: int, period: str) -> Lines:
    palette = colours()
    inks = {"victory": palette.good, "defeat": palette.bad, "ceasefire": palette.info}
    for outcome in service.recent[:_OUTCOMES_SHOWN]:
        time = moment(outcome.finished)
        day = f"{time.astimezone().day} {time.astimezone():%b}" if time else ""
        how = career.name_of("paths", outcome.path) if outcome.path else ""
        if outcome.ending in ("conquest", "stalemate"):
            how = f"by {outcome.ending}"
        result = (_RESULTS[outcome.result], f"bold {inks.get(outcome.result, palette.text)}")
        yield Text.assemble(result, " ", one_line(how))
        story = f"  {_story(career, outcome)}, {period} {outcome.periods}"
        yield _muted(_line(story, width, day, each=7))


def _story(career: Career, outcome: RecentGame) -> str:
    if outcome.practice:
        return "Practice"
    if outcome.mode == "hot_seat":
        winners = " and ".join(career.name_of("sides", side) for side in outcome.winners)
        return f"{winners or 'Nobody'} won"
    rivals = "/".join(dict.fromkeys(map(_opponent, outcome.opponents.values())))
    return f"{career.name_of('sides', outcome.seats[0])} v {rivals}"


def _paths(career: Career, width: int) -> Lines:
    if career.by_path:
        yield _muted(_line("", width, "won", "lost", each=5))
    for path, results in sorted(career.by_path.items(), key=lambda item: -item[1].victories):
        figures = (results.victories or "·", results.defeats or "·")
        yield _line(career.name_of("paths", path), width, *figures, each=5)


def _escalation(career: Career, width: int) -> Lines:
    escalation, height = career.escalation, 4
    if not (weeks := escalation.mean_by_week):
        return
    top = max(1.0, *weeks)
    scale: Sequence[str] = (f"{top:.0f}", *[""] * (height - 2), "0")
    shares = [value / top for value in weeks]
    chart = area_chart(shares, width - 5, height, colours().warning, len(weeks) + 1)
    for label, row in zip(scale, chart, strict=True):
        yield Text.assemble(_muted(f"{label:>4} "), row)
    yield _muted(_line("     week 1", width, f"week {len(weeks)}", each=9))
    yield Text(f"Mean peak {escalation.mean_peak:.0f}, highest {escalation.peak}")


def _actions(career: Career, width: int) -> Lines:
    if career.actions:
        yield _muted(_line("", width, "uses", "hit", "odds", "dmg", each=5))
    for action, totals in career.actions.items():
        rates = (_percent(count, totals.rolled) for count in (totals.hits, totals.expected_hits))
        name = career.name_of("actions", action)
        yield _line(name, width, totals.uses, *rates, totals.damage or "·", each=5)


def _initiative(career: Career, width: int) -> Lines:
    initiative = career.initiative
    if initiative.weeks:
        label = f"Weeks won, of {initiative.weeks}"
        yield _bar(label, initiative.won, initiative.weeks, width, colours().accent)
        yield _line("Mean bid", width, f"{initiative.budget_bid / initiative.weeks:.1f}")


def _crises(career: Career, width: int) -> Lines:
    own, others = career.crises_suffered, career.crises_of_opponents
    if own or others:
        yield _muted(_line("", width, "yours", "theirs", each=7))
    for crisis in own | others:
        figures = (own.get(crisis, "·"), others.get(crisis, "·"))
        yield _line(career.name_of("crises", crisis), width, *figures, each=7)


def _ranking(career: Career, table: str, counts: Mapping[str, int], width: int) -> Lines:
    for thing, count in counts.items():
        yield _bar(career.name_of(table, thing), count, max(counts.values()), width, colours().info)


def _influence(career: Career, width: int) -> Lines:
    if career.influence:
        yield _muted(_line("", width, "mean", " in control", each=7))
    for arena, total in career.influence.items():
        mean = f"{total / career.service.results.games:.1f}"
        held = counted(career.arenas_controlled.get(arena, 0), "game")
        yield _line(career.name_of("actors", arena), width, mean, f"{held:>11}", each=7)


def _fighting(career: Career, width: int) -> Lines:
    totals = career.classic_totals
    if career.classic.results.games:
        yield _line("Pieces captured", width, totals.captures)
        yield _line("Pieces lost", width, totals.losses)
        yield _line("Enemy ships sent onto mines", width, totals.ships_mined)
        yield _line("Homes taken", width, totals.homes_taken)
