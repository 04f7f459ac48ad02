"""The sections of the board game's page in the Service Record."""

from collections.abc import Sequence
from functools import partial

from conflict_tui.classic.record.totals import totals_of
from conflict_tui.storage.records.game_record import GameRecord
from conflict_tui.storage.records.service_record import ServiceRecord
from conflict_tui.ui.record_page import (
    Lines,
    Section,
    figures_line,
    match_up_lines,
    recent_lines,
    results_lines,
)


def sections(record: ServiceRecord) -> list[Section]:
    return [
        ("Results", partial(results_lines, record)),
        ("Recent games", partial(recent_lines, record)),
        ("Colours and opponents", partial(match_up_lines, record)),
        ("On the board", partial(_fighting, record.counted)),
        ("Hot-seat: on the board", partial(_fighting, record.hot_seat)),
    ]


def _fighting(games: Sequence[GameRecord], width: int) -> Lines:
    totals = totals_of(games)
    if games:
        yield figures_line("Pieces captured", width, totals.captures)
        yield figures_line("Pieces lost", width, totals.losses)
        yield figures_line("Enemy ships sent onto mines", width, totals.ships_mined)
        yield figures_line("Homes taken", width, totals.homes_taken)
