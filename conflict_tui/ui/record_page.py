"""A game's Service Record as columns of text, and the sections that every game has."""

from collections.abc import Callable, Iterator

from rich.text import Text

from conflict_tui.core.wording import counted
from conflict_tui.storage.files.problems import one_line
from conflict_tui.storage.records.service_record import RecentGame, Results, ServiceRecord, marks_of
from conflict_tui.storage.saves.header import moment
from conflict_tui.ui.look import colours
from conflict_tui.ui.widgets.meter import meter

Lines = Iterator[Text]
Section = tuple[str, Callable[[int], Lines]]
"""A heading, and its lines at a given width."""

_NARROWEST, _WIDEST, _GAP = 36, 52, 3
_RECENT_SHOWN = 8
_RESULTS = {
    "victory": "Victory",
    "defeat": "Defeat",
    "ceasefire": "Ceasefire",
    "draw": "Draw",
    "resigned": "Resigned",
    "opponent_resigned": "Opponent resigned",
    "timed_out": "Lost on time",
    "hot_seat": "Hot-seat",
}


def record_page(record: ServiceRecord, width: int) -> Text:
    """The game's sections, each in the column that is shortest so far."""
    palette, game = colours(), record.game.phrase
    sections = record.game.parts.record_page(record)
    count = max(1, min(4, (width + _GAP) // (_NARROWEST + _GAP)))
    inner = max(_NARROWEST, min(_WIDEST, (width + _GAP) // count - _GAP))
    columns: list[list[Text]] = [[] for _ in range(count)]
    for title, lines_of in sections if record.summary.games else ():
        if lines := list(lines_of(inner)):
            rule = "─" * (inner - len(title) - 1)
            heading = Text.assemble((title, f"bold {palette.accent}"), (f" {rule}", palette.line))
            min(columns, key=len).extend((heading, *lines, Text()))
    rows = [
        Text(" " * _GAP).join(fitted(c[row] if row < len(c) else "", inner) for c in columns)
        for row in range(max(map(len, columns)))
    ]
    if not record.summary.games:
        rows = [Text(f"No finished games of {game} yet. Each one is entered here as it ends.")]
    rows += (Text(f"Left out: {problem}", palette.warning) for problem in record.unreadable)
    for row in rows:
        row.rstrip()
    return Text("\n").join(rows)


def fitted(text: str | Text, width: int) -> Text:
    line = Text(one_line(text)) if isinstance(text, str) else text.copy()
    line.truncate(max(1, width), overflow="ellipsis", pad=True)
    return line


def figures_line(label: str, width: int, *cells: object, each: int = 6) -> Text:
    figures = "".join(f" {cell!s:>{each - 1}}" for cell in cells)
    return Text.assemble(fitted(label, width - len(figures)), figures)


def muted(line: Text | str) -> Text:
    return Text.assemble(line, style=colours().muted)


def bar_line(label: str, value: int, most: int, width: int, colour: str) -> Text:
    length, figure = max(8, width - 30), f" {value:>3}"
    bar = meter(value, length, colour, most=most)
    return Text.assemble(fitted(label, width - length - len(figure) - 1), " ", bar, figure)


def results_lines(record: ServiceRecord, width: int) -> Lines:
    palette, results, hot_seat = colours(), record.summary.results, record.summary.hot_seat
    undecided = f"{record.game.undecided.title()}s"
    yield Text(f"{counted(record.summary.games, 'game')} finished", "bold")
    yield bar_line("Victories", results.won, results.games, width, palette.good)
    yield bar_line("Defeats", results.lost, results.games, width, palette.bad)
    yield bar_line(
        undecided, results.ceasefires + results.draws, results.games, width, palette.info
    )
    for label, games in (
        ("Won by resignation", results.opponent_resigned),
        ("Lost by resigning", results.resigned),
    ):
        if games:
            yield muted(figures_line(label, width, games))
    if hot_seat.games:
        wins = ", ".join(f"{record.name_of('sides', s)} {n}" for s, n in hot_seat.wins.items())
        yield muted(
            figures_line(f"Hot-seat ({wins})" if wins else "Hot-seat", width, hot_seat.games)
        )
    if record.summary.practice:
        yield muted(figures_line("Practice", width, record.summary.practice))


def match_up_lines(record: ServiceRecord, width: int) -> Lines:
    rows: dict[str, Results] = {
        **{f"As {record.name_of('sides', side)}": r for side, r in record.summary.by_side.items()},
        **{f"Against {_opponent(level)}": r for level, r in record.summary.by_opponent.items()},
    }
    if rows:
        yield muted(figures_line("", width, "games", "won", "lost"))
    for label, results in rows.items():
        yield figures_line(label, width, results.games, results.won, results.lost)


def _opponent(level: str) -> str:
    return {"human": "a person", "bot": "a bot", "mixed": "a mix"}.get(level, level)


def recent_lines(record: ServiceRecord, width: int) -> Lines:
    palette = colours()
    result_colours = {"victory": palette.good, "defeat": palette.bad, "ceasefire": palette.info}
    for game in record.summary.recent[:_RECENT_SHOWN]:
        time = moment(game.finished)
        day = f"{time.astimezone().day} {time.astimezone():%b}" if time else ""
        how = record.name_of("paths", game.path) if game.path else ""
        if game.ending in ("conquest", "stalemate"):
            how = f"by {game.ending}"
        result = (_RESULTS[game.result], f"bold {result_colours.get(game.result, palette.text)}")
        yield Text.assemble(result, " ", one_line(how))
        about = f"  {_who_played(record, game)}, {record.game.period} {game.periods}"
        yield muted(figures_line(about, width, day, each=7))
        if marks := marks_of(game):
            yield muted(fitted(f"  {', '.join(marks)}", width))


def _who_played(record: ServiceRecord, game: RecentGame) -> str:
    if game.practice:
        return "Practice"
    if game.mode == "hot_seat":
        winners = " and ".join(record.name_of("sides", side) for side in game.winners)
        return f"{winners or 'Nobody'} won"
    rivals = "/".join(dict.fromkeys(map(_opponent, game.opponents.values())))
    return f"{record.name_of('sides', game.seats[0])} v {rivals}"
