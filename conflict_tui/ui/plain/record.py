"""The Service Record in sentences, without its charts."""

from collections.abc import Iterator, Mapping

from conflict_tui.core.wording import capital, counted
from conflict_tui.games import MAIN_GAME
from conflict_tui.storage.records.service_record import ServiceRecord
from conflict_tui.ui.record_sections import Row


def record_sentences(records: Mapping[str, ServiceRecord]) -> Iterator[str]:
    for record in records.values():
        if record.game is MAIN_GAME or record.finished:
            games = counted(len(record.finished), "finished game")
            yield f"\n{capital(record.game.phrase)}: {games}."
        for section in record.game.parts.record_page(record) if record.finished else ():
            columns = list(section.columns)
            if said := [words for row in section.rows if (words := _words(row, columns))]:
                yield f"{section.title}. {'. '.join(said)}.".replace(".   ", ", ")
    yield from (f"Left out: {problem}" for problem in records[MAIN_GAME.id].unreadable)


def _words(row: Row, columns: list[str]) -> str:
    """Nothing for a row of blanks."""
    figures = [
        (name if figure else f"{name} with the advisor")
        if isinstance(figure, bool)
        else f"{name} {figure}"
        for name, figure in zip(columns or [""], row.figures, strict=False)
        if figure is not None
    ]
    if not figures:
        return "" if row.figures else row.label
    return f"{row.label}: {', '.join(figure.strip() for figure in figures)}"
