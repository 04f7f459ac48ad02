"""The board game's totals, and its page in the Service Record."""

from collections.abc import Iterator, Sequence

from conflict_tui.storage.records.game_record import ArmyLog, GameRecord
from conflict_tui.storage.records.service_record import ServiceRecord, added_up
from conflict_tui.ui.record_sections import Row, Section, common_sections


def sections(record: ServiceRecord) -> list[Section]:
    return [
        *common_sections(record, "Colours"),
        Section("On the board", list(_fighting(record.counted))),
        Section("Hot-seat: on the board", list(_fighting(record.hot_seat))),
    ]


def _fighting(games: Sequence[GameRecord]) -> Iterator[Row]:
    totals = totals_of(games)
    if games:
        yield Row("Pieces captured", [totals.captures])
        yield Row("Pieces lost", [totals.losses])
        yield Row("Enemy ships sent onto mines", [totals.ships_mined])
        yield Row("Homes taken", [totals.homes_taken])


def totals_of(games: Sequence[GameRecord]) -> ArmyLog:
    return added_up(
        ArmyLog, [log for r in games for seat, log in r.armies.items() if seat in r.seats]
    )
