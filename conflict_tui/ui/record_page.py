"""A game's Service Record as columns of text."""

import textwrap
from collections.abc import Iterator, Sequence

from rich.text import Text

from conflict_tui.storage.files.problems import one_line
from conflict_tui.storage.records.service_record import ServiceRecord
from conflict_tui.ui.look import colours
from conflict_tui.ui.record_sections import Section
from conflict_tui.ui.widgets.charts import area_chart, meter

_NARROWEST, _WIDEST, _GAP = 36, 52, 3
_CHART_HEIGHT = 4


def record_page(record: ServiceRecord, width: int) -> Text:
    """The game's sections, each in the column that is shortest so far."""
    palette, game = colours(), record.game.phrase
    sections = record.game.parts.record_page(record)
    count = max(1, min(4, (width + _GAP) // (_NARROWEST + _GAP)))
    inner = max(_NARROWEST, min(_WIDEST, (width + _GAP) // count - _GAP))
    columns: list[list[Text]] = [[] for _ in range(count)]
    for section in sections if record.summary.games else ():
        if section.rows:
            title = section.title
            rule = "─" * (inner - len(title) - 1)
            heading = Text.assemble((title, f"bold {palette.accent}"), (f" {rule}", palette.line))
            min(columns, key=len).extend((heading, *_lines(section, inner), Text()))
    rows = [
        Text(" " * _GAP).join(_fitted(c[row] if row < len(c) else "", inner) for c in columns)
        for row in range(max(map(len, columns)))
    ]
    if not record.summary.games:
        rows = [Text(f"No finished games of {game} yet. Each one is entered here as it ends.")]
    rows += (Text(f"Left out: {problem}", palette.warning) for problem in record.unreadable)
    for row in rows:
        row.rstrip()
    return Text("\n").join(rows)


def _lines(section: Section, width: int) -> Iterator[Text]:
    palette, headings = colours(), list(section.columns.values())
    if section.by_week:
        yield from _chart(section.by_week, width)
    if headings:
        yield _figures("", palette.muted, headings, headings, width, palette.muted)
    for row in section.rows:
        colour, label = getattr(palette, row.tone), one_line(row.label)
        if not row.figures:
            indent = " " * (len(label) - len(label.lstrip()))
            yield from (
                Text(s, colour) for s in textwrap.wrap(label, width, subsequent_indent=indent)
            )
        elif row.most and isinstance(value := row.figures[0], int):
            bar = meter(value, max(8, width - 30), colour, most=row.most) + f" {value:>3,}"
            yield Text.assemble(_fitted(label, width - bar.cell_len - 1), " ", bar)
        else:
            yield _figures(label, colour, row.figures, headings or [""], width)
    if any(figure is False for row in section.rows for figure in row.figures):
        yield Text("a: won only with the advisor", palette.muted)


def _figures(
    label: str,
    colour: str,
    figures: Sequence[object],
    headings: list[str],
    width: int,
    style: str = "",
) -> Text:
    line, palette = Text(style=style), colours()
    for figure, heading in zip(figures, headings, strict=True):
        text, tone = str(figure), ""
        if figure is None:
            text, tone = "·", palette.faint
        elif isinstance(figure, bool):
            text, tone = ("✓", palette.good) if figure else ("a", palette.info)
        line.append(f" {text:>{len(heading)}}", tone)
    return Text.assemble(_fitted(Text(label, colour), width - line.cell_len), line)


def _chart(weeks: Sequence[float], width: int) -> Iterator[Text]:
    palette, top = colours(), max(1.0, *weeks)
    shares = [value / top for value in weeks]
    chart = area_chart(shares, width - 5, _CHART_HEIGHT, palette.warning, len(weeks) + 1)
    for label, row in zip((f"{top:.0f}", *[""] * (_CHART_HEIGHT - 2), "0"), chart, strict=True):
        yield Text.assemble((f"{label:>4} ", palette.muted), row)
    yield Text("     week 1" + f"week {len(weeks)}".rjust(width - 11), palette.muted)


def _fitted(text: str | Text, width: int) -> Text:
    line = Text(text) if isinstance(text, str) else text.copy()
    line.truncate(max(1, width), overflow="ellipsis", pad=True)
    return line
