"""What the player's armies did over all counted games."""

from conflict_tui.storage.records import ArmyLog
from conflict_tui.storage.service_record import ServiceRecord


def totals_of(record: ServiceRecord) -> ArmyLog:
    armies = [log for r in record.counted for seat, log in r.armies.items() if seat in r.seats]
    return ArmyLog(
        captures=sum(log.captures for log in armies),
        losses=sum(log.losses for log in armies),
        homes_taken=sum(log.homes_taken for log in armies),
        ships_mined=sum(log.ships_mined for log in armies),
    )
